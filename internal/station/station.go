// Package station runs one input and one character against the clock. The input, the analysis
// and the output each have a goroutine, and none ever waits for another:
//
//	input → Feed → analyse (face reader, Perceiver) → latest → send (Performer) → sink
package station

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"facebridge/emotion"
	"facebridge/frame"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/station/visits"
)

// exitGrace is how long an input that is stuck in a read is waited for at the end.
const exitGrace = 500 * time.Millisecond

// FaceReader reads the player's face in a frame.
type FaceReader interface {
	Analyze(*frame.Frame) (emotion.Sample, error)
	Reset()
}

// Watcher is shown each uncalibrated reading, with its frame if it had one. It must be quick, and not keep the frame.
type Watcher func(emotion.Sample, *frame.Frame)

// Station is a pipeline that runs in real time.
type Station struct {
	Pipeline pipeline.Pipeline
	Feed     *input.Feed    // the way in for frames and samples, also besides those of the input given to Run
	Sliders  *input.Sliders // stand in for the player while they have values
	Recorder *Recorder      // nil for none; it may be set before anything runs

	inbox          inbox
	watcher        atomic.Pointer[Watcher]
	analysingSince atomic.Int64 // on the feed's clock; 0 between frames

	mu     sync.Mutex
	latest analysed
	status Status
	visits visits.Counter
}

// New returns a station whose clock starts now.
func New(p pipeline.Pipeline) *Station {
	p.Performer.SetHours(func(time.Duration) int { return time.Now().Hour() })
	return &Station{
		Pipeline: p, Feed: input.NewFeed(), Sliders: input.NewSliders(),
		latest: analysed{perception: p.Perceiver.Perception(), source: pipeline.SourceDown}, status: Status{Update: pipeline.Update{Source: pipeline.SourceDown}},
	}
}

// Now returns the time on the samples' clock.
func (s *Station) Now() time.Duration { return s.Feed.Now() }

// Watch sets the watcher.
func (s *Station) Watch(w Watcher) { s.watcher.Store(&w) }

// Run sends rate updates a second until ctx or the input ends, and then a
// neutral face. The face reader may be nil for an input that has no frames.
func (s *Station) Run(ctx context.Context, in input.Input, faces FaceReader, sink pipeline.Sink, rate float64) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	start := func(work func() error) <-chan error {
		ended := make(chan error, 1)
		go func() {
			ended <- work()
			stop()
		}()
		return ended
	}
	workers := []<-chan error{
		start(func() error { return s.analyse(ctx, faces) }),
		start(func() error { return in.Play(ctx, s.Feed) }),
		start(func() error { return s.Sliders.Play(ctx, s.Feed) }),
	}

	s.send(ctx, sink, rate)
	neutral := s.Pipeline.Performer.NeutralUpdate(s.Now())
	_ = sink.Send(&neutral) // a target that fails has been reported all along

	grace := time.After(exitGrace)
	for _, ended := range workers {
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

// send ticks until ctx ends, each time with the newest analysis.
func (s *Station) send(ctx context.Context, sink pipeline.Sink, rate float64) {
	ticker := time.NewTicker(pipeline.TickTime(1, rate))
	defer ticker.Stop()
	var lastArrival time.Duration
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		s.mu.Lock()
		latest := s.latest
		s.mu.Unlock()

		now, arrival := s.Now(), latest.reading.Time
		u := s.Pipeline.Performer.Tick(&latest.perception, now)
		u.Source = latest.source
		if now-arrival > input.DownAfter {
			u.Source = pipeline.SourceDown
		}
		err := sink.Send(&u)
		for _, step := range u.Steps {
			s.record(step)
		}

		s.mu.Lock()
		s.status.Update, s.status.SendError = u, err
		s.status.Origin, s.status.Reading, s.status.Reaction = latest.origin, latest.reading, latest.perception.Reaction
		s.status.Ticks++
		s.status.Lines += linesBegun(&u)
		if arrival != lastArrival {
			lastArrival = arrival
			s.status.Latency = s.Now() - arrival
		}
		s.mu.Unlock()
	}
}
