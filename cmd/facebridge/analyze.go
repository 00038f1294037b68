package main

import (
	"io"

	"github.com/spf13/cobra"

	"facebridge/internal/face/table"
	"facebridge/internal/input"
)

func analyzeCommand(call *invocation) *cobra.Command {
	var settings input.ReadOptions
	var out output
	var calibration string
	var shapes bool
	cmd := &cobra.Command{
		Use:     "analyze INPUT",
		Short:   "Write the player's emotions in a video or picture as a table",
		Example: "  facebridge analyze clip.mp4 -o clip.csv",
		Args:    arguments(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := out.checkIsTable(); err != nil {
				return err
			}
			ctx := call.interruptible()
			samples := input.CalibratedSamples(ctx, args[0], calibration, settings)
			if calibration == "" {
				samples = input.SamplesWithCorrections(ctx, args[0], settings)
			}
			layout := table.Layout{Shapes: shapes, Corrections: true}
			return call.writeTo(out, func(w io.Writer) error { return layout.Write(w, samples) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	out.flag(flags)
	flags.BoolVar(&shapes, "shapes", false, "add a column for each of the face's 52 ARKit shapes")
	calibrationFlag(flags, &calibration, "none, with the corrections of auto in columns of their own")
	call.analysisFlags(flags, &settings)
	return cmd
}
