package pipeline

import (
	"time"

	"facebridge/emotion"
	"facebridge/internal/character/mind"
	"facebridge/internal/character/playback"
	"facebridge/internal/face/arkit"
	"facebridge/internal/speech/sound"
)

// Update is the character, and what it knows of the player, at one tick.
type Update struct {
	Time        time.Duration
	Revision    int                  // changes with the character, and only then can the names of shapes and moods change
	Weights     [arkit.Count]float32 // the ARKit shapes in Apple's order, 0..1
	Rig         []Shape              // the shapes as the rig names them; nil for the ARKit ones
	Head        [3]float32           // degrees: pitch (up), yaw and roll (to the character's right)
	Character   emotion.Vector
	Player      emotion.Vector
	Present     bool
	Signals     emotion.Signals // of the player
	Source      SourceState
	Node        string // where the character is in its scenario; empty without one
	SceneRuns   bool   // it is no scene that waits for a visitor
	ScenePaused bool
	Steps       []SceneStep // of this tick
	Mind        *mind.State // nil without one
	Animation   playback.Animations
	Line        playback.Line
	Voice       sound.Voice
}

// Shape is one of a rig's blendshapes and its weight, 0..1.
type Shape struct {
	Name   string
	Weight float32
}

// SourceState says how the input is doing. Receivers, /healthz and /metrics rely on the texts.
type SourceState string

// The states of an input.
const (
	SourceLive     SourceState = "live" // a camera, stream or file is delivering
	SourceScripted SourceState = "demo" // the player is the demo or the sliders
	SourceDark     SourceState = "dark" // pictures arrive, with too little light to read a face
	SourceDown     SourceState = "down" // nothing arrives, or the program is exiting
)

// Sink takes each update: it puts it on the wire, or into a file.
type Sink interface {
	Send(*Update) error
}

// WithVoice returns a sink that also hands each update's voice to a sound track or a speaker.
func WithVoice(sink Sink, add func(at time.Duration, voice sound.Voice)) Sink {
	return voiceSink{sink, add}
}

type voiceSink struct {
	Sink
	add func(time.Duration, sound.Voice)
}

func (s voiceSink) Send(u *Update) error {
	defer s.add(u.Time, u.Voice)
	return s.Sink.Send(u)
}
