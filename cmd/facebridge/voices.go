package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"facebridge/internal/speech/voice"
)

func voicesCommand(call *invocation) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "voices",
		Short: "List the installed voices",
		Args:  arguments(0),
		RunE:  func(*cobra.Command, []string) error { return call.listVoices() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "add NAME",
		Short:   "Download one of Piper's voices from the model hub",
		Example: "  facebridge voices add en_GB-cori-high\n  facebridge voices add de     # names the German ones",
		Args:    arguments(1),
		RunE:    func(_ *cobra.Command, args []string) error { return call.addVoice(args[0]) },
	})
	return cmd
}

func (call *invocation) listVoices() error {
	installed := voice.List()
	if len(installed) == 0 {
		call.console.Log.Info().Msg("no voice is installed: run facebridge voices add " + voice.Default)
	}
	w := tabwriter.NewWriter(call.stdout, 0, 0, 2, ' ', 0)
	for _, v := range installed {
		language, err := v.Language()
		if err != nil {
			language = err.Error()
		}
		fmt.Fprintf(w, "%s\t%s\t%s\n", v.Name, language, v.File)
	}
	return w.Flush()
}

func (call *invocation) addVoice(name string) error {
	ctx := call.interruptible()
	listed, err := voice.LookUp(ctx, name)
	if err != nil {
		return err
	}
	card, err := listed.Card(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(call.stdout, "%s\n\n", card)

	progress := call.console.Progress("downloading " + listed.Name + ", in megabytes")
	var arrived int
	file, err := listed.Install(ctx, func(bytes int) {
		arrived += bytes
		progress.Show(arrived/1e6, int(listed.Bytes()/1e6)+1, "")
	})
	progress.Finish()
	if err != nil {
		return err
	}
	fmt.Fprintf(call.stdout, "Installed %s, under the licence above. To use it, add to a character file:\n\n[voice]\nname = %q\n", file, listed.Name)
	if missing := (voice.Choice{Name: listed.Name}).Missing(); missing != nil {
		call.warn(missing.Error())
	}
	return nil
}
