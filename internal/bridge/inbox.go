package bridge

import (
	"maps"
	"slices"
	"sync"
	"time"

	"facebridge/osc"
)

const (
	// A receiver is alive for this long after its last heartbeat. They send one a second.
	aliveFor     = 3 * time.Second
	maxReceivers = 32
)

// Listener is where events and heartbeats come from.
type Listener interface {
	Receive() (osc.Message, error)
	Refused() uint64
}

// inbox keeps what has come back from the receivers.
type inbox struct {
	mu       sync.Mutex
	listener Listener
	heard    map[string]time.Time
	events   uint64
}

// Listen takes messages until the listener is closed.
func (l *Live) Listen(listener Listener) {
	in := &l.inbox
	in.mu.Lock()
	in.listener, in.heard = listener, map[string]time.Time{}
	in.mu.Unlock()
	for {
		message, err := listener.Receive()
		if err != nil {
			return
		}
		switch m := message.(type) {
		case osc.Event:
			l.pipeline.Hear(m.Name, float64(m.Strength), m.Agent)
		case osc.Fact:
			l.pipeline.Hear(m.Name, float64(m.Value), m.Source)
		}
		in.take(message)
	}
}

func (in *inbox) take(message osc.Message) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch m := message.(type) {
	case osc.Event, osc.Fact:
		in.events++
	case osc.Heartbeat:
		in.forgetSilent()
		if _, known := in.heard[m.Name]; known || len(in.heard) < maxReceivers {
			in.heard[m.Name] = time.Now()
		}
	}
}

func (in *inbox) forgetSilent() {
	maps.DeleteFunc(in.heard, func(_ string, at time.Time) bool { return time.Since(at) > aliveFor })
}

func (in *inbox) report(s *Status) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.listener != nil {
		in.forgetSilent()
		s.Receivers, s.Events, s.Refused = slices.Sorted(maps.Keys(in.heard)), in.events, in.listener.Refused()
	}
}
