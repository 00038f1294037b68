package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"facebridge/ferclient"
	"facebridge/internal/bridge"
	"facebridge/internal/character"
	"facebridge/internal/console"
	"facebridge/internal/source"
	"facebridge/internal/studio"
	"facebridge/internal/workshop"
	"facebridge/osc"
)

const defaultListen = ":9100"

type runSettings struct {
	cast
	source   string
	input    source.Options
	targets  targets
	listen   string
	allow    []string
	studio   studioFlags
	duration time.Duration
}

func runCommand() *cobra.Command {
	var s runSettings
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Watch the player and send the character over OSC",
		Example: `  facebridge run
  facebridge run --source clip.mp4 --loop --osc 127.0.0.1:9000
  facebridge run --source camera:C920 --size 1280x720 --region 0.25,0,0.5,1`,
		Args: arguments(0),
		RunE: func(*cobra.Command, []string) error { return s.run() },
	}
	flags, camera := cmd.Flags(), &s.input.Capture
	flags.SortFlags = false
	flags.StringVar(&s.source, "source", source.Auto, "the `SOURCE`: auto, camera:N or NAME, browser, demo, a stream URL, a video, a picture or a table")
	s.targets.flag(flags)
	flags.StringVar(&s.listen, "listen", "", "take events and heartbeats on `ADDR`, or off (default 127.0.0.1"+defaultListen+")")
	flags.StringSliceVar(&s.allow, "allow", nil, "also take them from these IP addresses or `NETWORKS`")
	s.studio.add(flags)
	s.flags(flags)
	flags.BoolVar(&s.input.Loop, "loop", false, "play a file again when it ends")
	flags.Var(duration(&s.duration), "duration", "exit after this long")
	flags.Var(parsed{"WxH", "640x480", func(text string) error {
		_, err := fmt.Sscanf(strings.ReplaceAll(strings.ToLower(text), "×", "x")+"\n", "%dx%d\n", &camera.Width, &camera.Height)
		if err != nil || min(camera.Width, camera.Height) < 1 || max(camera.Width, camera.Height) > 8192 {
			return errors.New("give a width and height up to 8192, such as 1280x720")
		}
		return nil
	}}, "size", "ask the camera for this size")
	camera.FPS = 30
	flags.Var(number(&camera.FPS, 1, 240), "camera-fps", "ask the camera for this frame rate")
	flags.Var(number(&camera.Exposure, 0, 1000), "exposure", "fix the camera's exposure time, in milliseconds (default automatic)")
	faceFlags(flags, &s.input)
	return cmd
}

// run opens everything before it logs anything, so that a faulty start is one line.
func (s *runSettings) run() error {
	sender, err := osc.NewSender(s.targets...)
	if err != nil {
		return err
	}
	defer sender.Close()
	pipeline, err := s.pipeline(rand.Uint64())
	if err != nil {
		return err
	}
	listener, busy, err := s.openListener()
	if err != nil {
		return err
	}
	if listener != nil {
		defer listener.Close()
	}
	con := console.New(os.Stderr)
	s.input.Log = con.Log
	input, err := source.Open(s.source, s.input)
	if err != nil {
		return err
	}
	about := studio.About{Targets: sender.Targets(), Team: s.teamName(), CharacterFile: s.characterFile, Calibrator: s.calibrator, Browser: input.Browser}
	about.Reader = func(ctx context.Context, corpus string) workshop.Reader { // a clip is not of this run's camera, so it takes only the net
		return source.Cached(ctx, corpus, source.Options{Faces: ferclient.Options{Classifier: s.input.Faces.Classifier}, Log: con.Log})
	}
	var analyzer bridge.Analyzer
	if input.Frames {
		faces, err := ferclient.New(s.input.Faces)
		if err != nil {
			return err
		}
		defer faces.Close()
		analyzer, about.Net = faces, faces.Classifier()
	}
	s.team = nil // the pipeline has its own, packed copy
	debug.FreeOSMemory()

	ctx, stop := interruptible()
	defer stop()
	if s.duration > 0 {
		defer time.AfterFunc(s.duration, stop).Stop()
	}
	live := bridge.NewLive(pipeline)
	page, noPage, err := s.studio.open(live, about, s.source == source.Browser)
	if err != nil {
		return err
	}
	started := con.Log.Info().Strs("targets", about.Targets).Str("team", about.Team).Str("character", s.character.Name).Str("net", about.Net)
	if listener != nil {
		started = started.Stringer("listen", listener.Addr())
		go live.Listen(listener)
	}
	started.Msg("started")
	for _, warning := range []error{busy, noPage} {
		if warning != nil {
			con.Log.Warn().Msg(warning.Error())
		}
	}
	if page != nil {
		defer page.Close()
		announceStudio(con, page)
	}
	if s.characterFile != "" {
		go character.Watch(ctx, s.characterFile, func(c character.Character, err error) { reload(con, pipeline, page, c, err) })
	}
	defer s.keepLearned(con, pipeline)()
	return report(con, live, func() error { return live.Run(ctx, input, analyzer, sender, s.rate) })
}

// openListener may return no listener. That the default port is taken, as by a second daemon, is only a warning.
func (s *runSettings) openListener() (l *osc.Listener, warning, err error) {
	if strings.EqualFold(s.listen, "off") {
		return nil, nil, nil
	}
	l, err = osc.Listen(cmp.Or(s.listen, defaultListen), s.allow...)
	if s.listen == "" && errors.Is(err, syscall.EADDRINUSE) {
		return nil, err, nil
	}
	return l, nil, err
}

// report shows the status while run runs, and logs how it ended.
func report(con *console.Console, live *bridge.Live, run func() error) error {
	reporting, stop := context.WithCancel(context.Background())
	reported := make(chan struct{})
	go func() { con.Report(reporting, live.Status); close(reported) }()
	err := run()
	stop()
	<-reported
	if err != nil {
		con.Log.Error().Msg(err.Error())
		return errLogged
	}
	status := live.Status()
	con.Log.Info().Uint64("frames", status.Arrived).Uint64("dropped", status.Dropped).Uint64("ticks", status.Ticks).Msg("stopped, after sending a neutral face")
	return nil
}
