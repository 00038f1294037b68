package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"facebridge/internal/daemon"
)

// invocation is one run of a command: where its results and its log go, and what is to be undone at its end.
type invocation struct {
	stdout   io.Writer
	console  *daemon.Console
	cleanups []func()
	faults   []error // that the command's error sums up
}

func (call *invocation) warn(warning string) { call.console.Log.Warn().Msg(warning) }

// interruptible returns a context that Ctrl-C, SIGTERM or the closing of the terminal ends.
// A second Ctrl-C or SIGTERM ends the program at once.
func (call *invocation) interruptible() context.Context {
	ctx := context.Background()
	if !signal.Ignored(syscall.SIGHUP) { // nohup has asked for it to be ignored
		// A closing terminal and its shell each send one, so this stays caught for good.
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	call.cleanups = append(call.cleanups, stop)
	return ctx
}

// outliveTheLog keeps the program running if whatever reads its log goes away, which would otherwise
// kill it in the middle of an expression. The signal is caught and not ignored, because children would inherit that.
func outliveTheLog() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
