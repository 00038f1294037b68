package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"facebridge/calibration"
	"facebridge/emotion"
	"facebridge/ferclient"
	"facebridge/internal/files/userfile"
	"facebridge/internal/lstm"
	"facebridge/internal/scenario"
)

const (
	minSteps = 3
	maxSteps = 10_000_000 // in all: 900 hours
)

var errTooLong = fmt.Errorf("a corpus may have %d steps: remove takes, or write their times in seconds", maxSteps)

type loader struct {
	folder   string
	about    About
	options  Options
	scenario *scenario.Scenario
	profiles [2]*calibration.Profile // of the stimulus and the response; nil for none
	steps    atomic.Int64

	mu     sync.Mutex
	loaded int // takes
}

func newLoader(folder string, about About, options Options) (l *loader, err error) {
	l = &loader{folder: folder, about: about, options: options}
	if name := about.Scenario; name != "" {
		if _, err := os.Stat(userfile.Locate(l.folder, name)); err == nil || !slices.Contains(scenario.BuiltIn(), name) {
			name = userfile.Locate(l.folder, name)
		}
		l.scenario, err = scenario.LoadRecordable(userfile.Disk, name)
		if err != nil {
			return nil, err
		}
	}
	for side, name := range []string{about.Calibration.Stimulus, about.Calibration.Response} {
		if name != "" && !l.skips(name) {
			profile, err := calibration.Load(userfile.Locate(l.folder, name), ferclient.ReadStill)
			if err != nil {
				return nil, err
			}
			l.profiles[side] = &profile
		}
	}
	return l, nil
}

// skips reports whether a file is missing and is to be left out.
func (l *loader) skips(name string) bool {
	if !l.options.SkipMissing {
		return false
	}
	_, err := os.Stat(userfile.Locate(l.folder, name))
	return errors.Is(err, fs.ErrNotExist)
}

// fileReading is a file that is read once, however many takes have it.
type fileReading func() ([]emotion.Sample, error)

func (l *loader) read(name string, fps float64) ([]emotion.Sample, error) {
	path := userfile.Locate(l.folder, name)
	if _, err := userfile.Size(userfile.Disk, path); err != nil { // a take is a file, never a camera or a stream
		return nil, err
	}
	samples, err := l.options.Read(path, fps)
	if err == nil && !slices.ContainsFunc(samples, func(s emotion.Sample) bool { return s.Face }) {
		err = fmt.Errorf("%s shows no face: record it again, or remove the row", path)
	}
	return samples, err
}

// readingsOf returns the stimulus and the response of each entry. Entries that name the same file share one reading.
func (l *loader) readingsOf(entries []*entry) [][2]fileReading {
	type file struct {
		name string
		fps  float64
	}
	shared := map[file]fileReading{}
	readings := make([][2]fileReading, len(entries))
	for i, e := range entries {
		for side, name := range []string{e.Stimulus, e.Response} {
			f := file{name, e.fps}
			if shared[f] == nil {
				shared[f] = sync.OnceValues(func() ([]emotion.Sample, error) { return l.read(f.name, f.fps) })
			}
			readings[i][side] = shared[f]
		}
	}
	return readings
}

// loadAll loads the entries on all cores, and leaves each take's fault in its entry.
// It fails only if it is interrupted or the corpus is too long.
func (l *loader) loadAll(ctx context.Context, entries []*entry) error {
	readings := l.readingsOf(entries)
	workers, working := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range entries {
		if working.Err() != nil {
			break
		}
		files := readings[i]
		readings[i] = [2]fileReading{} // This lets a file's samples be freed after its last take.
		workers.Go(func() error {
			defer l.countLoaded(len(entries))
			if e.err != nil {
				return nil //nolint:nilerr // Load reports the faults of all rows together.
			}
			if err := l.load(&e.Take, files); err != nil {
				e.err = fmt.Errorf("%s: %w", e.where, err)
			}
			if errors.Is(e.err, errTooLong) {
				return e.err
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return nil
}

// countLoaded reports that one more take is done.
func (l *loader) countLoaded(takes int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.loaded++
	if l.options.Progress != nil {
		l.options.Progress(l.loaded, takes)
	}
}

func (l *loader) load(take *Take, files [2]fileReading) error {
	// The response is read first, because another worker may be busy reading the shared stimulus.
	actor, actorErr := files[1]()
	player, err := files[0]()
	switch {
	case err != nil && actorErr != nil && take.Stimulus != take.Response:
		return fmt.Errorf("%w; and %w", err, actorErr)
	case err != nil || actorErr != nil:
		return cmp.Or(err, actorErr)
	}
	take.readers = [2]string{readerOf(player), readerOf(actor)}
	ends, err := l.about.Ends(take.Stimulus, take.Path)
	if err != nil {
		return err
	}
	actor = Calibrated(actor, l.profiles[1])
	if l.options.KeepFrames {
		take.Frames = actor
	}
	return take.Fill(Calibrated(player, l.profiles[0]), actor, ends, func(n int) bool { return l.steps.Add(int64(n)) <= maxSteps })
}

// Calibrated returns the samples as a profile reads them, which may be nil.
func Calibrated(samples []emotion.Sample, profile *calibration.Profile) []emotion.Sample {
	if profile != nil {
		samples = slices.Clone(samples)
		for i, s := range samples {
			samples[i] = profile.Apply(s)
		}
	}
	return samples
}

// Fill resamples the time that the two sides share into steps, if allow accepts their number.
// ends are the times at which the path's edges end, from the stimulus's start.
func (t *Take) Fill(player, actor []emotion.Sample, ends []time.Duration, allow func(steps int) bool) error {
	inSteps := func(d time.Duration) int { return int(math.Round(float64(d) / float64(lstm.Step))) }
	// Steps are counted from the stimulus's start, so that they line up in all takes that share it.
	t.Offset = max(inSteps(actor[0].Time-player[0].Time), 0)
	start := player[0].Time + time.Duration(t.Offset)*lstm.Step
	end := min(player[len(player)-1].Time, actor[len(actor)-1].Time)
	n := int((end-start+2*time.Millisecond)/lstm.Step) + 1
	if n < minSteps {
		return errors.New("the stimulus and the response share less than a second: their times must run on one clock")
	}
	if !allow(n) {
		return errTooLong
	}
	t.Start = start
	t.Player, _ = lstm.Resample(player, start, n)
	t.Actor, t.Known = lstm.Resample(actor, start, n)
	from := 0
	for i, end := range ends {
		t.Spans = append(t.Spans, Span{t.Path[i], from, inSteps(end)})
		from = inSteps(end)
	}
	return nil
}
