package acting

import (
	"sync"

	"facebridge/emotion"
	"facebridge/internal/input"
)

// Sliders is the one set of sliders that stands in for the player, however many people move it.
type Sliders struct {
	input *input.Sliders

	mu     sync.Mutex
	values emotion.Vector // kept while the sliders are not in use
	users  map[Owner]bool // who has started or moved them since they last stopped; empty while they are not in use
}

// NewSliders takes the station's sliders.
func NewSliders(sliders *input.Sliders) *Sliders {
	return &Sliders{input: sliders, values: emotion.Rest(), users: map[Owner]bool{}}
}

// Status returns where the sliders stand, and whether they are the player.
func (s *Sliders) Status() (values emotion.Vector, inUse bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.values, len(s.users) > 0
}

// Move sets one slider, and starts them. Neutral is whatever the others leave.
func (s *Sliders) Move(owner Owner, label emotion.Label, value float32) {
	s.change(func() {
		s.users[owner] = true
		s.values[label] = min(max(value, 0), 1)
		left := float32(1)
		for _, shown := range s.values[emotion.Happy:] {
			left -= shown
		}
		s.values[emotion.Neutral] = max(left, 0)
	})
}

// StandIn makes the sliders the player, as they stand, or lets the other inputs take over again, whoever started them.
func (s *Sliders) StandIn(owner Owner, on bool) {
	s.change(func() {
		s.users[owner] = true
		if !on {
			clear(s.users)
		}
	})
}

// Do has the stand-in act, and starts the sliders.
func (s *Sliders) Do(owner Owner, act input.Act) {
	s.change(func() {
		s.users[owner] = true
		s.input.Do(act)
	})
}

// Leave stops the sliders if this was the last of their users. They would otherwise keep the camera out for good.
func (s *Sliders) Leave(owner Owner) { s.change(func() { delete(s.users, owner) }) }

// change applies a change, and passes its result on to the input.
func (s *Sliders) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	if len(s.users) == 0 {
		s.input.Set(nil)
	} else {
		s.input.Set(&s.values)
	}
}
