package daemon

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"syscall"

	"facebridge/ferclient"
	"facebridge/internal/acting"
	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/station"
)

// DefaultListen is where events and heartbeats are taken unless the user names another address.
const DefaultListen = ":9100"

func (d *daemon) open(ctx context.Context) error {
	openInput := func() error { return d.openInput(ctx) }
	for _, openPart := range []func() error{d.openSender, d.openStation, d.openListener, openInput, d.openFaceReader, d.openRecorder, d.openSpeaker, d.openPage} {
		if err := openPart(); err != nil {
			return err
		}
	}
	return nil
}

func (d *daemon) openSender() error {
	sender, err := station.NewSender(d.Targets...)
	if err != nil {
		return err
	}
	d.sender = sender
	d.closers = append(d.closers, func() { _ = sender.Close() })
	return nil
}

func (d *daemon) openStation() error {
	flags := acting.Flags{Character: d.Files.Character != "", Team: d.Files.Team != "", Calibration: d.Files.Calibration != ""}
	d.Files.Calibration = cmp.Or(d.Files.Calibration, input.DefaultCalibration(d.Source))
	d.keeper = acting.OpenKeeper(d.Page.State, func(err error) { d.console.Log.Warn().Msg(err.Error()) })
	d.closers = append(d.closers, d.keeper.Close)
	loaded, err := d.load()
	if err != nil {
		return err
	}
	d.loaded, d.station = loaded, station.New(loaded.Pipeline)
	if loaded.Learned != nil {
		d.closers = append(d.closers, loaded.Learned.Close)
	}
	d.warnings = append(d.warnings, loaded.Flaws...)
	d.characters, err = acting.NewCharacters(loaded.Pipeline, acting.CharactersOptions{File: d.Files.Character, Library: d.Page.Characters, LastGood: d.keeper.LastGood})
	if err != nil {
		return err
	}
	d.team = acting.NewTeam(loaded.Pipeline, loaded.TeamName, d.Files.Team, d.Files.Style)
	d.keeper.Restore(acting.Parts{
		Characters: d.characters, Team: d.team,
		Calibration: acting.NewCalibration(loaded.Perceiver), Performance: acting.NewPerformanceCapture(loaded.Performer, d.characters, d.station.Now),
	}, flags)
	return nil
}

// load falls back on the last good copy of the character's file, so that a typo cannot keep an installation from starting.
func (d *daemon) load() (*pipeline.Loaded, error) {
	seed := cmp.Or(d.Seed, rand.Uint64())
	loaded, err := d.Files.Load(seed)
	if err == nil || d.Files.Character == "" || character.IsPack(d.Files.Character) {
		return loaded, err
	}
	withCopy := d.Files
	if _, path, notFound := character.Find(userfile.Disk, d.Files.Character); notFound == nil && d.keeper.LastGood(path) != "" {
		withCopy.Character = d.keeper.LastGood(path)
		if loaded, copyErr := withCopy.Load(seed); copyErr == nil {
			return loaded, nil
		}
	}
	return nil, err
}

// openListener only warns if the default port is taken, as by a second daemon, unless the listener is the source.
func (d *daemon) openListener() error {
	isSource := input.KindOf(d.Source) == input.KindOSC
	if strings.EqualFold(d.Listen, "off") {
		if isSource {
			return errors.New("an outside analyser sends its readings to the listener: leave out --listen off")
		}
		return nil
	}
	listener, err := station.Listen(cmp.Or(d.Listen, DefaultListen), d.Allow...)
	if portInUse(err) && d.Listen == "" && !isSource {
		d.warnings = append(d.warnings, err)
		return nil
	}
	if err != nil {
		return err
	}
	d.listener = listener
	d.closers = append(d.closers, func() { _ = listener.Close() })
	return nil
}

func portInUse(err error) bool {
	const onWindows = syscall.Errno(10048)
	return errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, onWindows)
}

func (d *daemon) openInput(ctx context.Context) (err error) {
	d.script, err = pipeline.LoadScript(d.Events, d.Source, func(warning string) { d.warnings = append(d.warnings, errors.New(warning)) })
	if err != nil {
		return err
	}
	options := d.Input
	options.Log, options.FileBegan = d.console.Log, d.startScript
	d.input, err = input.Open(ctx, d.Source, options)
	return err
}

func (d *daemon) openFaceReader() error {
	if !d.input.Frames {
		return nil
	}
	options := d.Input.Faces
	faces, err := ferclient.New(options) // never closed: a stuck analysis may outlast the run
	if err != nil {
		return err
	}
	d.noLandmarks = !faces.Landmarks()
	if d.noLandmarks && !options.NoLandmarks {
		d.console.Log.Warn().Msg(input.NoLandmarker)
	}
	for _, warning := range d.loaded.ReaderWarnings(faces.Reader()) {
		d.warnings = append(d.warnings, errors.New(warning))
	}
	d.faces, d.net = liveFaces{faces, d}, faces.Classifier()
	return nil
}

func (d *daemon) openRecorder() error {
	if d.Record == "" {
		return nil
	}
	opened, err := station.OpenRecorder(d.Record, int64(d.RecordLimit*1e6), d.console.Log)
	if err != nil {
		return err
	}
	d.station.Recorder = opened
	d.closers = append(d.closers, opened.Close)
	return nil
}
