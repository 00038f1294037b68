package main

import (
	"errors"

	"github.com/spf13/cobra"

	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
	"facebridge/internal/speech/voice"
)

func packCommand(call *invocation) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "pack CHARACTER -o FILE.zip",
		Short:   "Put a character, and all that it names, in one file",
		Example: "  facebridge pack examples/portrait -o portrait.zip\n  facebridge run --character portrait.zip",
		Args:    arguments(1),
		RunE:    func(_ *cobra.Command, args []string) error { return call.pack(args[0], out) },
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "write the pack to `FILE`, which ends in .zip")
	return cmd
}

func (call *invocation) pack(name, out string) error {
	if !character.IsPack(out) {
		return errors.New("a pack is a zip file: give -o a name that ends in .zip")
	}
	files, path, err := character.Find(userfile.Disk, name)
	if err != nil {
		return err
	}
	bundle, c, err := character.Pack(files, path)
	if err != nil {
		return err
	}
	if err := userfile.Write(out, bundle.WritePack); err != nil {
		return err
	}
	for _, warning := range c.Warnings {
		call.warn(warning)
	}
	if name := c.Voice.Name; name != "" && name != voice.None && name != voice.Default {
		call.console.Log.Info().Msg("the pack holds no voice: where it runs, install it with facebridge voices add " + name)
	}
	return nil
}
