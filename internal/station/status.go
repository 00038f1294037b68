package station

import (
	"time"

	"facebridge/controller"
	"facebridge/emotion"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
)

// Status is a snapshot of a running station.
type Status struct {
	Update    pipeline.Update // as last sent
	Ticks     uint64          // sent so far
	Lines     uint64          // spoken or said so far
	SendError error           // of the last tick
	Latency   time.Duration   // from the last frame's arrival to the first tick that it affected

	Origin           input.Origin
	Reading          emotion.Sample // the last one, uncalibrated
	Reaction         controller.Reaction
	Arrived, Dropped uint64        // frames or samples
	Visits           uint64        // so far, of real people
	LastFace         time.Time     // zero before the first
	Analysing        time.Duration // how long the frame in hand has taken so far

	Receivers       []Receiver
	Events, Refused uint64 // commands that were handled, and datagrams that were not
	Ignored         pipeline.Ignored
	NotRecorded     uint64 // samples and events that the recorder has lost
	RecordError     error  // why, if it has lost any lately
}

// Status may be called from any goroutine.
func (s *Station) Status() Status {
	s.mu.Lock()
	status := s.status
	s.mu.Unlock()
	status.Arrived, status.Dropped = s.Feed.Counts()
	s.inbox.report(&status)
	if since := s.analysingSince.Load(); since != 0 {
		status.Analysing = s.Now() - time.Duration(since)
	}
	status.Ignored = s.Pipeline.Performer.Ignored()
	status.Refused += status.Ignored.RefusedLines
	if s.Recorder != nil {
		status.NotRecorded, status.RecordError = s.Recorder.Loss()
	}
	return status
}

// LastUpdate is the cheap part of Status.
func (s *Station) LastUpdate() pipeline.Update {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status.Update
}
