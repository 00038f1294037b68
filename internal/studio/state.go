package studio

import (
	"time"

	"facebridge/emotion"
	"facebridge/internal/acting"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
)

// state is what changes from tick to tick. A page is sent it many times a second.
type state struct {
	pose
	Source    pipeline.SourceState `json:"source"`
	Origin    string               `json:"origin"`
	Transport input.Transport      `json:"transport"` // of the sender whose turn it is
	Present   bool                 `json:"present"`
	Face      bool                 `json:"face"`
	Followed  bool                 `json:"followed"` // there is a player, even if without a reading
	Place     list[rounded]        `json:"place"`    // x, y and size
	Signals   signals              `json:"signals"`
	Player    list[rounded]        `json:"player"`
	Forecast  []list[rounded]      `json:"forecast"`
	Frames    uint64               `json:"frames"`
	Dropped   uint64               `json:"dropped"`
	Ticks     uint64               `json:"ticks"`
	LatencyMS int64                `json:"latency"`
	Receivers list[receiver]       `json:"receivers"`
	SendError string               `json:"sendError"`
	Node      string               `json:"node"`
	SceneRuns bool                 `json:"sceneRuns"`
	Paused    bool                 `json:"paused"` // the scene is
	Mind      *mindState           `json:"mind"`
	Cue       *acting.Progress     `json:"cue"`
	Animation animationState       `json:"animation"`
	Performed float64              `json:"performed"` // seconds into a performance, negative in its countdown
}

func (h *hub) state() *state {
	status := h.station.Status()
	update, place := status.Update, status.Reading.Place
	s := &state{
		pose:      poseOf(&update),
		Source:    update.Source,
		Origin:    status.Origin.String(),
		Transport: h.camera.senders.Transport(),
		Present:   update.Present,
		Face:      status.Reading.Face && update.Present,
		Followed:  status.Reading.Player != 0,
		Place:     roundAll(place.X, place.Y, place.Size),
		Signals:   signalsOf(update.Signals),
		Player:    roundAll(update.Player[:]...),
		Frames:    status.Arrived,
		Dropped:   status.Dropped,
		Ticks:     status.Ticks,
		LatencyMS: status.Latency.Milliseconds(),
		SendError: errorText(status.SendError),
		Node:      update.Node,
		SceneRuns: update.SceneRuns,
		Paused:    update.ScenePaused,
		Mind:      h.mindState(status),
		Cue:       h.jobs.Progress(),
		Animation: animationStateOf(status),
	}
	if update.Present {
		for _, step := range status.Reaction.Forecast() {
			s.Forecast = append(s.Forecast, roundAll(step[:]...))
		}
	}
	for _, r := range status.Receivers {
		s.Receivers = append(s.Receivers, receiver{Name: r.Name, Alive: r.Alive, QuietFor: int(time.Since(r.Last).Seconds())})
	}
	s.Performed = h.performance.Elapsed().Seconds() // last, as the page sets the clock of its microphone by it
	return s
}

// receiver is one that has sent a heartbeat in this run.
type receiver struct {
	Name     string `json:"name"`
	Alive    bool   `json:"alive"`
	QuietFor int    `json:"quietFor"` // seconds since its last heartbeat
}

// signals is what the player does besides showing emotions.
type signals struct {
	Talking     bool         `json:"talking"`
	LookingAway bool         `json:"lookingAway"`
	Gestures    list[string] `json:"gestures"`
	Count       int          `json:"count"`
	Head        []rounded    `json:"head"`     // pitch, yaw and roll; null if unknown
	Distance    rounded      `json:"distance"` // metres; 0 if unknown
}

func signalsOf(from emotion.Signals) signals {
	s := signals{Talking: from.Talking, LookingAway: from.LookingAway, Count: from.Faces, Distance: rounded(from.Distance)}
	for gesture, showing := range from.Gestures {
		if showing {
			s.Gestures = append(s.Gestures, emotion.Gesture(gesture).String())
		}
	}
	if head := from.Head; head.Known {
		s.Head = roundAll(head.Pitch, head.Yaw, head.Roll)
	}
	return s
}
