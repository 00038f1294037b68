package input

import (
	"context"
	"math"
	"sync"
	"time"

	"facebridge/emotion"
)

// Act is something that the stand-in does besides showing emotions.
type Act string

// The acts. Looking away lasts until the next one, and leaving until the next arrival.
const (
	Arrive   Act = "arrive"
	Nod      Act = "nod"
	Shake    Act = "shake"
	Smile    Act = "smile"
	Talk     Act = "talk"
	LookAway Act = "lookAway"
	LookBack Act = "lookBack"
	Leave    Act = "leave"
)

// Sliders stand in for the player with emotions that are set by hand. While they have values, every other input is ignored.
type Sliders struct {
	changed chan struct{}

	mu     sync.Mutex
	values *emotion.Vector
	player int // With a number, sliders that come back after a pause are the same player.
	act    Act
	frames int // since that act began
}

// NewSliders returns sliders that are not in use.
func NewSliders() *Sliders { return &Sliders{changed: make(chan struct{}, 1), player: 1} }

// Set makes the player show the given values until the next call. With nil, the other inputs take over again.
func (s *Sliders) Set(values *emotion.Vector) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values = nil
	if values != nil {
		clamped := values.Clamp()
		s.values = &clamped
	} else {
		s.act = ""
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// Values returns nil while the sliders are not in use. The vector must not be changed.
func (s *Sliders) Values() *emotion.Vector {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.values
}

// Do starts an act. After leaving, any act but that brings a new visitor.
func (s *Sliders) Do(act Act) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if act == Arrive || s.act == Leave && act != Leave {
		s.player++
	}
	s.act, s.frames = act, 0
}

// Doing returns the last act, or "".
func (s *Sliders) Doing() Act {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.act
}

// next returns the next frame's reading, unless the sliders are not in use.
func (s *Sliders) next() (sample emotion.Sample, inUse bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.values == nil || s.act == Leave {
		return sample, s.values != nil
	}
	sample = emotion.Sample{Face: true, Values: *s.values, Player: s.player}
	if s.act != "" {
		s.frames++
		s.act.show(&sample, (time.Duration(s.frames) * frameTime).Seconds())
	}
	return sample, true
}

// show moves the head as a person does, so that the same code finds the gesture as with a camera.
func (act Act) show(s *emotion.Sample, seconds float64) {
	const stillFor, period, strokes, degrees = 0.3, 0.5, 2, 10
	swing := float32(degrees * math.Sin(2*math.Pi*min(max((seconds-stillFor)/period, 0), strokes)))
	s.Head.Known = true
	switch {
	case act == Nod:
		s.Head.Pitch = -swing
	case act == Shake:
		s.Head.Yaw = swing
	case act == LookAway:
		s.Head.Yaw = 45
	case act == Talk:
		s.Talking = seconds < 3
	case act == Smile && seconds < 2.5:
		s.Values = emotion.Vector{emotion.Happy: 1}
	}
}

// Play feeds the values at a camera's pace, and sleeps while there are none.
func (s *Sliders) Play(ctx context.Context, feed *Feed) error {
	for ctx.Err() == nil {
		if sample, inUse := s.next(); inUse {
			feed.Sample(sample, FromSliders)
			waitOneFrame(ctx)
			continue
		}
		select {
		case <-ctx.Done():
		case <-s.changed:
		}
	}
	return nil
}
