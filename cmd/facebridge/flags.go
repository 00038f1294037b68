package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/pflag"

	"facebridge/ferclient"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/speaker"
)

// parsed is a flag that a function reads.
type parsed struct {
	kind, shown string
	parse       func(string) error
}

func (p parsed) Type() string          { return p.kind }
func (p parsed) String() string        { return p.shown }
func (p parsed) Set(text string) error { return p.parse(strings.TrimSpace(text)) }

// number is a flag for a number in a range. Its default is what dst holds.
func number(dst *float64, least, most float64) parsed {
	return parsed{"N", strconv.FormatFloat(*dst, 'g', -1, 64), func(text string) (err error) {
		*dst, err = strconv.ParseFloat(text, 64)
		if err != nil || !(*dst >= least && *dst <= most) {
			return fmt.Errorf("give a number from %g to %g", least, most)
		}
		return nil
	}}
}

// duration is a flag for a time with a unit, or in seconds.
func duration(dst *time.Duration) parsed {
	return parsed{"TIME", "", func(text string) (err error) {
		*dst, err = time.ParseDuration(text)
		if err != nil {
			*dst, err = time.ParseDuration(text + "s")
		}
		if err != nil || *dst < 0 {
			return errors.New("give a time such as 90s, 5m or 2h")
		}
		return nil
	}}
}

// analysisFlags adds the settings that apply to every input, and has damage in a video logged.
func (call *invocation) analysisFlags(flags *pflag.FlagSet, o *input.ReadOptions) {
	o.Warn = call.warn
	flags.Var(number(&o.FPS, 0.1, 1000), "fps", "the frame rate of a table or log without times")
	flags.Var(parsed{"DEGREES", "", func(text string) error {
		o.Capture.Rotate = 90 * slices.Index([]string{"0", "90", "180", "270"}, text)
		if o.Capture.Rotate < 0 {
			return errors.New("use 0, 90, 180 or 270")
		}
		return nil
	}}, "rotate", "turn the picture clockwise by 90, 180 or 270")
	flags.Var(parsed{"X,Y,W,H", "", func(text string) error {
		r := &o.Faces.Region
		if _, err := fmt.Sscanf(strings.ReplaceAll(text, " ", "")+"\n", "%f,%f,%f,%f\n", &r.X, &r.Y, &r.Width, &r.Height); err != nil || *r == (ferclient.Region{}) {
			return errors.New("give left, top, width and height as shares of the picture, such as 0.25,0,0.5,1")
		}
		return nil
	}}, "region", "take players only in this part of the picture, in shares from the top left")
	flags.Var(duration(&o.Faces.Release), "release", "let a player go after this long gone, or turned away while another waits (default 3s)")
	flags.BoolVar(&o.Faces.AllowStill, "allow-still", false, "take a face that never moves as the player, as in a rendered still")
	flags.StringVar(&o.Faces.Classifier, "classifier", "", "use the expression net that this manifest `FILE` describes")
	o.LandmarkerMissing = sync.OnceFunc(func() { call.warn(input.NoLandmarker) })
	flags.BoolVar(&o.Faces.NoLandmarks, "no-landmarks", false, "read faces with the expression net alone, for a weak machine: no shapes, head pose or gestures")
}

// pipelineFlags adds the choice of team and character, and all else that a pipeline is made from.
func pipelineFlags(flags *pflag.FlagSet, files *pipeline.Files, rate *float64) {
	flags.StringVar(&files.Team, "team", "", "team `FILE` (default: the character's, or else the bundled team, trained on a synthetic corpus)")
	characterFlags(flags, files, rate)
	calibrationFlag(flags, &files.Calibration, "auto for cameras and videos")
	flags.StringVar(&files.Scenario, "scenario", "", "follow this scenario `FILE` in place of the character's")
	flags.StringVar(&files.Learned, "learned", "", "load what the character has learned from `FILE`, and save it there")
}

func characterFlags(flags *pflag.FlagSet, files *pipeline.Files, rate *float64) {
	*rate = 60
	flags.StringVar(&files.Character, "character", "", "character `FILE`, or a pack")
	flags.StringVar(&files.Style, "style", "", "move like the actor of this style `FILE`, whatever the character names, or none (default: the character's, or else the one beside the team)")
	flags.Var(number(rate, 1, 1000), "rate", "ticks a second")
}

func calibrationFlag(flags *pflag.FlagSet, name *string, usual string) {
	flags.StringVar(name, "calibration", "", "the player's profile `FILE`, auto to learn each player's resting face, or none (default "+usual+")")
}

func targetsFlag(flags *pflag.FlagSet, targets *[]string) {
	flags.StringArrayVar(targets, "osc", []string{"osc://127.0.0.1:9000"}, "send to `TARGET`: osc://, vmc://, vrm://, facecap:// or livelink://, then HOST:PORT; repeat for several")
}

func soundFlags(flags *pflag.FlagSet, o *speaker.Options) {
	flags.StringVar(&o.Device, "sound-device", "", "play the lines on the device with this in its `NAME`, or off to leave them to the receiver (default: the system's)")
	flags.Var(parsed{"TIME", "", func(text string) error {
		size, early := strings.CutPrefix(text, "-")
		if duration(&o.Offset).Set(size) != nil || o.Offset > speaker.MaxOffset {
			return fmt.Errorf("give a time from -%[1]v to %[1]v, such as 80ms", speaker.MaxOffset)
		}
		if early {
			o.Offset = -o.Offset
		}
		return nil
	}}, "sound-offset", "play the sound this much later than the face is sent, or earlier if negative")
}
