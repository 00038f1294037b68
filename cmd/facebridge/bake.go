package main

import (
	"io"

	"github.com/spf13/cobra"

	"facebridge/internal/source"
	"facebridge/internal/take"
)

func bakeCommand() *cobra.Command {
	var (
		cast   cast
		input  source.Options
		out    output
		seed   uint64
		format string
	)
	cmd := &cobra.Command{
		Use:   "bake INPUT",
		Short: "Write the character's reaction to a video, picture or table as a table of weights",
		Example: `  facebridge bake clip.mp4 -o reaction.csv
  facebridge bake demo --rate 30 -o demo.csv`,
		Args: arguments(1),
		RunE: func(_ *cobra.Command, args []string) error {
			pipeline, err := cast.pipeline(seed)
			if err != nil {
				return err
			}
			ctx, stop := interruptible()
			defer stop()
			return out.write(func(w io.Writer) error {
				table, err := take.NewWriter(w, format)
				if err != nil {
					return err
				}
				return pipeline.Bake(source.Performance(ctx, args[0], input), cast.rate, table)
			}, args[0], cast.teamFile, cast.characterFile, cast.scenarioFile, string(cast.calibration))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	out.flag(flags)
	cast.flags(flags)
	flags.Uint64Var(&seed, "seed", 1, "seed `N` of the blinks and small movements")
	flags.StringVar(&format, "format", "csv", "`FORMAT` of the table: csv or livelinkface")
	faceFlags(flags, &input)
	return cmd
}
