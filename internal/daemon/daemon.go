// Package daemon wires a run together, from the input to the OSC targets, and takes it apart again.
package daemon

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"facebridge/internal/acting"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/speaker"
	"facebridge/internal/station"
	"facebridge/internal/studio"
)

// exitWithin is how long after an interruption the process ends, even if a disk or a driver is stuck.
const exitWithin = 1700 * time.Millisecond

// ErrLogged fails a run whose log already has the cause.
var ErrLogged = errors.New("failed")

// Options are the settings of a run.
type Options struct {
	Version string // of the program, for the log
	Files   pipeline.Files
	Rate    float64 // ticks a second
	Seed    uint64  // 0 for a random one

	Source string
	Input  input.Options
	Events string // a file to play

	Targets []string
	Listen  string // an address, off, or empty for the default
	Allow   []string
	Page    PageOptions
	Sound   speaker.Options // the device may be off

	Record      string  // a folder, or empty
	RecordLimit float64 // megabytes
	Duration    time.Duration
}

// daemon is the open parts of a run.
type daemon struct {
	Options
	console    *Console
	finishLog  func()
	loaded     *pipeline.Loaded
	characters *acting.Characters
	team       *acting.Team
	keeper     *acting.Keeper
	station    *station.Station
	sender     *station.Sender
	listener   *station.Listener // may be nil
	speaker    *speaker.Speaker  // may be nil
	page       *studio.Studio    // may be nil

	input       input.Opened
	faces       station.FaceReader // nil for an input without frames
	net         string             // the name of the face reader's expression net
	noLandmarks bool               // the face reader gives no shapes
	script      []pipeline.TimedCommand
	restart     chan struct{} // starts the script

	lastSaveDue atomic.Bool // there is a file of learning, and the save at the end has not succeeded

	warnings []error
	closers  []func()
}

// Run runs until ctx, the duration or a file ends. It opens everything before it logs anything, so that a faulty start is one line.
func Run(ctx context.Context, options Options, console *Console) error {
	d := &daemon{Options: options, console: console, restart: make(chan struct{}, 1)}
	d.Page.fillInFolders()
	d.finishLog = console.stopWaiting()
	defer d.finishLog()
	callOffExit := context.AfterFunc(ctx, func() { time.AfterFunc(exitWithin, d.exitNow) })
	defer callOffExit()
	defer d.close()
	if err := d.open(ctx); err != nil {
		return err
	}
	debug.FreeOSMemory() // the team as it was read: the pipeline has its own, packed copy
	d.announce()
	return d.run(ctx)
}

// exitNow ends a process that is stuck on its way out.
func (d *daemon) exitNow() {
	if !d.lastSaveDue.Load() {
		os.Exit(0)
	}
	d.console.Log.Error().Msgf("%s could not be saved in time, so what was learned since the last save is lost", d.Files.Learned)
	d.finishLog()
	os.Exit(1)
}

func (d *daemon) close() {
	for _, closePart := range slices.Backward(d.closers) {
		closePart()
	}
}

func (d *daemon) announce() {
	log := d.console.Log
	started := log.Info().Str("version", d.Version).Strs("targets", d.sender.Targets()).
		Str("team", d.team.Name()).Str("character", d.loaded.Performer.Character().Name).Str("net", d.net)
	if style := d.loaded.Performer.LiveStyle(); style != "" {
		started = started.Str("style", style)
	}
	if d.listener != nil {
		started = started.Stringer("listen", d.listener.Addr())
	}
	started.Msg("started")
	for _, warning := range d.warnings {
		log.Warn().Msg(warning.Error())
	}
	d.warnAbout(d.loaded.Performer.Character())
	for _, note := range d.notes() {
		log.Warn().Msg(note)
	}
	if status := d.characters.Status(); status.Chosen.Fault != "" {
		log.Error().Msg("the character's last good copy is running, as its file is faulty: " + status.Chosen.Fault)
	} else if status.Chosen.Edited {
		log.Info().Int("edits", status.Draft.Count()).Msg("the character has unsaved edits from the page")
	}
	if d.page != nil {
		d.announcePage()
	}
}

func (d *daemon) run(ctx context.Context) error {
	ctx, end := context.WithCancel(ctx)
	defer end()
	if d.Duration > 0 {
		timer := time.AfterFunc(d.Duration, end)
		defer timer.Stop()
	}
	if d.listener != nil {
		go d.listener.Forward(d.station, input.KindOf(d.Source) == input.KindOSC)
	}
	go d.followCharacters(ctx)
	go d.followStyle(ctx)
	if d.script != nil {
		if !d.input.File {
			d.startScript()
		}
		go d.station.PlayScript(ctx, d.script, d.restart)
	}
	go Watchdog(ctx, d.station.Status)
	finishSaving := d.startSavingLearned()

	defer inBackground(d.keeper.Run)()
	stopReporting := inBackground(func(ctx context.Context) { d.console.Report(ctx, d.station.Status) })
	err := d.station.Run(ctx, d.input, d.faces, d.startSinks(ctx), d.Rate)
	stopReporting()
	saveErr := finishSaving()
	if err != nil {
		d.console.Log.Error().Msg(err.Error())
		return ErrLogged
	}
	status := d.station.Status()
	d.console.Log.Info().Uint64("frames", status.Arrived).Uint64("dropped", status.Dropped).Uint64("ticks", status.Ticks).Msg("stopped, after sending a neutral face")
	return saveErr
}

func (d *daemon) startScript() {
	select {
	case d.restart <- struct{}{}:
	default:
	}
}

// inBackground starts work that is to outlast the station. Stopping it ends its context and waits for it.
func inBackground(work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}
