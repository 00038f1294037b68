package bridge

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"facebridge/controller"
	"facebridge/emotion"
	"facebridge/frame"
	"facebridge/osc"
)

const (
	// A source that has delivered nothing for this long is down.
	downAfter = 1500 * time.Millisecond
	// A source that is stuck in a read is given this long to return at exit.
	exitGrace = 500 * time.Millisecond
	// Once nobody has been in view for idleAfter, a frame is wanted only every idleInterval.
	idleAfter, idleInterval = time.Second, 340 * time.Millisecond
)

// Analyzer reads the player's face in a frame.
type Analyzer interface {
	Analyze(*frame.Frame) (emotion.Sample, error)
	Reset()
}

// Watcher is shown each uncalibrated reading, with its frame if it had one. It must be quick, and not keep the frame.
type Watcher func(emotion.Sample, *frame.Frame)

// Sender puts an update on the wire.
type Sender interface {
	Send(*osc.Update) error
}

// Status is a snapshot of a running bridge.
type Status struct {
	Update           osc.Update // as last sent
	Origin           Origin
	Reading          emotion.Sample // the last one, uncalibrated
	Reaction         controller.Reaction
	Arrived, Dropped uint64               // frames or samples
	Ticks            uint64               // sent
	Latency          time.Duration        // from the last frame's arrival to the first tick that it affected
	SendError        error                // of the last tick
	Receivers        []string             // those whose heartbeat is fresh
	Heartbeats       map[string]time.Time // the last one of each
	LastFace         time.Time            // zero before the first
	Stuck            time.Duration        // how long the frame in hand has been analysed
	Events, Refused  uint64               // what came to the listener
	Ignored          Ignored
}

// Live runs a pipeline against the clock. The source, the analysis and the
// output each have a goroutine, and none ever waits for another.
type Live struct {
	Recorder Recorder // may be set before anything runs

	pipeline *Pipeline
	feed     *Feed
	inbox    inbox
	watcher  atomic.Pointer[Watcher]
	busy     atomic.Int64 // since when a frame is being analysed, or 0

	mu     sync.Mutex
	latest result
	status Status
}

// result is what the analysis hands to the output.
type result struct {
	perception
	source  osc.Source
	origin  Origin
	reading emotion.Sample
}

// NewLive returns a bridge whose clock starts now.
func NewLive(p *Pipeline) *Live {
	return &Live{pipeline: p, feed: newFeed(), latest: result{perception: p.unaware(), source: osc.Down}}
}

// Feed returns the way in for frames and samples besides the source's.
func (l *Live) Feed() *Feed { return l.feed }

// Now returns the time on the samples' clock.
func (l *Live) Now() time.Duration { return l.feed.now() }

// Pipeline returns the stages, for changing their settings.
func (l *Live) Pipeline() *Pipeline { return l.pipeline }

// Watch sets the watcher.
func (l *Live) Watch(w Watcher) { l.watcher.Store(&w) }

// Status may be called from any goroutine.
func (l *Live) Status() Status {
	l.mu.Lock()
	s := l.status
	l.mu.Unlock()
	s.Arrived, s.Dropped = l.feed.counts()
	l.inbox.report(&s)
	if since := l.busy.Load(); since != 0 {
		s.Stuck = l.Now() - time.Duration(since)
	}
	s.Ignored = l.pipeline.Ignored()
	return s
}

// Run sends rate updates a second until ctx or the source ends, and then a
// neutral face. The analyzer may be nil for a source of samples.
func (l *Live) Run(ctx context.Context, source Source, analyzer Analyzer, sender Sender, rate float64) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	played, analysed := make(chan error, 1), make(chan error, 1)
	go func() { played <- source.Play(ctx, l.feed); stop() }()
	go func() { analysed <- l.analyse(ctx, analyzer); stop() }()

	l.output(ctx, sender, rate)
	farewell := l.pipeline.farewell(l.feed.now())
	_ = sender.Send(&farewell) // a target that fails has been reported all along

	grace := time.After(exitGrace)
	for _, ended := range []chan error{analysed, played} {
		select {
		case err := <-ended:
			if err != nil {
				return err
			}
		case <-grace:
			return nil
		}
	}
	return nil
}

func (l *Live) analyse(ctx context.Context, analyzer Analyzer) error {
	r := result{perception: l.pipeline.unaware()}
	var company time.Duration // when somebody was last in view
	for a := new(arrival); l.feed.take(ctx, a); {
		began := l.Now()
		l.busy.Store(int64(began))
		if a.origin != r.origin { // nobody inherits from another input's player
			l.pipeline.forget()
			if analyzer != nil {
				analyzer.Reset()
			}
		}
		s := a.sample
		var picture *frame.Frame
		if a.isFrame {
			var err error
			picture = &a.frame
			if s, err = analyzer.Analyze(picture); err != nil {
				return fmt.Errorf("cannot analyse a frame: %w", err)
			}
		}
		l.pipeline.observe(&r.perception, s, a.origin.scripted())
		switch r.origin, r.reading = a.origin, s; {
		case a.origin.scripted():
			r.source = osc.Demo
		case s.Dark:
			r.source = osc.Dark
		default:
			r.source = osc.Live
		}
		l.mu.Lock()
		if l.latest = r; s.Face && !a.origin.scripted() {
			l.status.LastFace = time.Now()
		}
		l.mu.Unlock()
		l.busy.Store(0)
		if s.Face || s.Player != 0 || a.origin.scripted() {
			company = s.Time
		}
		if s.Time-company > idleAfter {
			l.feed.interval.Store(int64(idleInterval))
		} else {
			l.feed.interval.Store(int64(min((l.Now()-began)/2, idleInterval))) // what could not be analysed need not be decoded
		}
		if l.Recorder != nil {
			l.Recorder.Sample(s, a.origin.scripted())
		}
		if watch := l.watcher.Load(); watch != nil && !a.origin.scripted() {
			(*watch)(s, picture)
		}
	}
	return nil
}

func (l *Live) output(ctx context.Context, sender Sender, rate float64) {
	ticker := time.NewTicker(tickTime(1, rate))
	defer ticker.Stop()
	var shown time.Duration
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		l.mu.Lock()
		r := l.latest
		l.mu.Unlock()

		now := l.feed.now()
		u := l.pipeline.tick(&r.perception, now)
		if u.Source = r.source; now-r.reading.Time > downAfter {
			u.Source = osc.Down
		}
		err := sender.Send(&u)

		l.mu.Lock()
		l.status.Update, l.status.SendError = u, err
		l.status.Origin, l.status.Reading, l.status.Reaction = r.origin, r.reading, r.reaction
		l.status.Ticks++
		if arrived := r.reading.Time; arrived != shown {
			shown, l.status.Latency = arrived, l.feed.now()-arrived
		}
		l.mu.Unlock()
	}
}
