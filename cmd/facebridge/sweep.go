package main

import (
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"facebridge/internal/daemon"
	"facebridge/internal/pipeline"
)

func sweepCommand(call *invocation) *cobra.Command {
	var (
		files   pipeline.Files
		rate    float64
		targets []string
		out     output
		loop    bool
		each    = time.Second
	)
	cmd := &cobra.Command{
		Use:   "sweep [NAME...]",
		Short: "Move each shape in turn, with no camera, to check a rig",
		Example: `  facebridge sweep
  facebridge sweep brow pose --loop --osc vmc://127.0.0.1`,
		RunE: func(_ *cobra.Command, only []string) error {
			if err := out.checkIsTable(); err != nil {
				return err
			}
			if each <= 0 || each > time.Minute {
				return errors.New("--each must be more than 0 and at most a minute")
			}
			loaded, err := files.Load(0)
			if err != nil {
				return err
			}
			sweep, err := pipeline.NewSweep(loaded.Performer, only)
			if err != nil {
				return err
			}
			sweep.Each, sweep.Rate = each, rate
			ctx := call.interruptible()
			if out == "" {
				outliveTheLog()
				return daemon.SendSweep(ctx, sweep, targets, loop, call.console.Log)
			}
			return call.writeTo(out, func(w io.Writer) error {
				table, err := pipeline.NewBakeWriter(stoppingWriter{ctx, w}, "csv")
				if err != nil {
					return err
				}
				return sweep.Play(0, table.Send)
			})
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	targetsFlag(flags, &targets)
	characterFlags(flags, &files, &rate)
	flags.Var(duration(&each), "each", "how long each move takes (default 1s)")
	flags.BoolVar(&loop, "loop", false, "start again at the end")
	flags.StringVarP((*string)(&out), "output", "o", "", "write a baked table to `FILE` instead of sending")
	return cmd
}
