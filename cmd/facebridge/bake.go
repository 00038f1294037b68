package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/sound"
	"facebridge/internal/speech/voice"
)

type bakeSettings struct {
	*invocation
	files    pipeline.Files
	rate     float64
	input    input.ReadOptions
	out      output
	soundOut soundOutput
	seed     uint64
	format   string
	events   string
	hour     int
}

func bakeCommand(call *invocation) *cobra.Command {
	s := bakeSettings{invocation: call}
	cmd := &cobra.Command{
		Use:   "bake INPUT",
		Short: "Write the character's reaction to a video, picture or table as a table of weights",
		Example: `  facebridge bake clip.mp4 -o reaction.csv
  facebridge bake demo --rate 30 -o demo.csv`,
		Args: arguments(1),
		RunE: func(cmd *cobra.Command, args []string) error { return s.bake(args[0], cmd.Flags().Changed("hour")) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	s.out.flag(flags)
	s.soundOut.flag(flags, "also write the sound of the character's lines to this WAV `FILE`")
	pipelineFlags(flags, &s.files, &s.rate)
	flags.StringVar(&s.events, "events", "", "play the events of this CSV `FILE` to the character's mind")
	flags.Uint64Var(&s.seed, "seed", 1, "seed `N` of the blinks, small movements and a learner's tries")
	flags.IntVar(&s.hour, "hour", pipeline.Noon, "the `HOUR` of the day at which the input starts, 0 to 23, for a mind that asks; a recording has its own")
	flags.StringVar(&s.format, "format", "csv", "`FORMAT` of the table: csv or livelinkface")
	s.analysisFlags(flags, &s.input)
	return cmd
}

func (s *bakeSettings) bake(name string, hourGiven bool) error {
	if s.hour < 0 || s.hour > 23 {
		return fmt.Errorf("--hour is %d: it must be 0 to 23", s.hour)
	}
	if err := s.out.checkIsTable(); err != nil {
		return err
	}
	s.files.Calibration = cmp.Or(s.files.Calibration, input.DefaultCalibration(name))
	loaded, err := s.files.Load(s.seed)
	if err != nil {
		return err
	}
	if loaded.Learned != nil {
		defer loaded.Learned.Close()
	}
	reader := voice.NewReader(func(err error) { s.warn(err.Error()) })
	reader.WaitForEach()
	loaded.Performer.SetReader(reader)
	loaded.Performer.SetHours(func(t time.Duration) int { return (s.hour + int(t.Hours())) % 24 })
	if recording, isRecording := input.ParseRecording(name); isRecording && !hourGiven {
		loaded.Performer.SetHours(func(t time.Duration) int { return recording.Start.Add(t).Local().Hour() })
	}
	script, err := pipeline.LoadScript(s.events, name, s.warn)
	if err != nil {
		return err
	}
	s.input.Faces.KeepPlayer = !loaded.Performer.Character().Company
	ctx := s.interruptible()
	in := pipeline.BakeInput{Samples: input.SamplesToWatch(ctx, name, s.input), Scripted: input.IsScripted(name), Script: script}
	var warnings []string
	err = s.writeTo(s.out, func(table io.Writer) error {
		return s.soundOut.write(func(wav io.Writer) (err error) {
			warnings, err = s.write(ctx, loaded, in, table, wav)
			return err
		})
	})
	if err != nil {
		return err
	}
	for _, warning := range slices.Concat(loaded.Performer.Character().Warnings, warnings) {
		s.warn(warning)
	}
	for _, flaw := range loaded.Flaws {
		s.warn(flaw.Error())
	}
	if loaded.Learned == nil {
		return nil
	}
	return loaded.Learned.Save()
}

// write bakes the table and, unless wav is nil, the sound track of the same length.
func (s *bakeSettings) write(ctx context.Context, loaded *pipeline.Loaded, in pipeline.BakeInput, table, wav io.Writer) (warnings []string, err error) {
	rows, err := pipeline.NewBakeWriter(stoppingWriter{ctx, table}, s.format)
	if err != nil {
		return nil, err
	}
	var lines sound.Track
	warnings, err = loaded.Bake(in, s.rate, pipeline.WithVoice(rows, lines.Add))
	warnings = append(loaded.ReaderWarnings(loaded.Perceiver.Perception().Reader()), warnings...)
	if err != nil || wav == nil {
		return warnings, err
	}
	if lines.Silent() {
		warnings = append(warnings, "the character spoke no line that has a sound, so the sound track is silent")
	}
	return warnings, lines.Write(stoppingWriter{ctx, wav})
}
