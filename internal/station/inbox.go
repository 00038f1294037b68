package station

import (
	"maps"
	"slices"
	"sync"
	"time"

	"facebridge/internal/pipeline"
)

const (
	// A receiver is alive for this long after its last heartbeat. They send one a second.
	aliveFor     = 3 * time.Second
	maxReceivers = 32
)

// inbox keeps count of what comes from outside: commands, and the receivers' heartbeats.
type inbox struct {
	mu         sync.Mutex
	heartbeats map[string]time.Time
	commands   uint64
	refused    func() uint64 // nil without a listener
}

// Handle passes a command to the character, and to the recorder.
func (s *Station) Handle(command pipeline.Command) {
	s.Pipeline.Handle(command)
	if _, isReplayed := command.(pipeline.SceneStep); !isReplayed { // The step that it leads to is recorded.
		s.record(command)
	}
	s.inbox.mu.Lock()
	defer s.inbox.mu.Unlock()
	s.inbox.commands++
}

func (s *Station) record(command pipeline.Command) {
	if row, ok := (pipeline.TimedCommand{Time: s.Now(), Command: command}).Row(); ok && s.Recorder != nil {
		s.Recorder.Event(row)
	}
}

// Heartbeat notes that a receiver is running. One that has fallen silent is remembered until its place is needed.
func (s *Station) Heartbeat(receiver string) {
	in := &s.inbox
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.heartbeats == nil {
		in.heartbeats = map[string]time.Time{}
	}
	if len(in.heartbeats) == maxReceivers {
		maps.DeleteFunc(in.heartbeats, func(_ string, at time.Time) bool { return time.Since(at) > aliveFor })
	}
	if _, known := in.heartbeats[receiver]; known || len(in.heartbeats) < maxReceivers {
		in.heartbeats[receiver] = time.Now()
	}
}

// countRefused says where Status gets the number of refused datagrams from.
func (s *Station) countRefused(count func() uint64) {
	s.inbox.mu.Lock()
	defer s.inbox.mu.Unlock()
	s.inbox.refused = count
}

func (in *inbox) report(status *Status) {
	in.mu.Lock()
	defer in.mu.Unlock()
	status.Events = in.commands
	if in.refused != nil {
		status.Refused = in.refused()
	}
	status.Receivers = []Receiver{}
	for _, name := range slices.Sorted(maps.Keys(in.heartbeats)) {
		last := in.heartbeats[name]
		status.Receivers = append(status.Receivers, Receiver{Name: name, Alive: time.Since(last) <= aliveFor, Last: last})
	}
}

// Receiver is one that has sent a heartbeat. Its JSON is that of /healthz.
type Receiver struct {
	Name  string    `json:"name"`
	Alive bool      `json:"alive"`
	Last  time.Time `json:"last_heartbeat"`
}

// AliveReceivers returns the names of those whose heartbeat is fresh.
func (s Status) AliveReceivers() (names []string) {
	for _, r := range s.Receivers {
		if r.Alive {
			names = append(names, r.Name)
		}
	}
	return names
}
