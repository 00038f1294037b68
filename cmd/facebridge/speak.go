package main

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"facebridge/internal/daemon"
	"facebridge/internal/studio"
)

func speakCommand(call *invocation) *cobra.Command {
	var to studio.Client
	var line studio.Line
	cmd := &cobra.Command{
		Use:   "speak TEXT",
		Short: "Have a running character say a text, and wait until it has",
		Example: `  facebridge speak "Good morning."
  facebridge speak --emotion sad "Must you go?"
  my-chatbot | facebridge speak -`,
		Args: arguments(1),
		RunE: func(_ *cobra.Command, args []string) error {
			var text io.Reader = strings.NewReader(args[0])
			if args[0] == "-" {
				text = os.Stdin
			}
			warning, err := to.Speak(call.interruptible(), line, text)
			if warning != "" {
				call.warn(warning)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&to.Address, "to", daemon.DefaultPageAddress, "the daemon's HTTP `ADDR`; on a network, the address that it prints, with the token")
	flags.StringVar(&to.Certificate, "tls-cert", "", "trust the daemon's certificate in this `FILE`")
	flags.StringVar(&line.Emotion, "emotion", "", "show this `EMOTION` meanwhile")
	flags.BoolVar(&line.Interrupts, "interrupt", false, "cut short the line that is being spoken")
	return cmd
}
