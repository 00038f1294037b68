// Package osc puts the character on the wire: an Update goes in at every tick,
// and OSC bundles go out over UDP to each target, in the layout that it speaks.
// A Listener takes the events and heartbeats that come back.
package osc

import (
	"time"

	"facebridge/emotion"
	"facebridge/internal/face/arkit"
)

// Source says where the player's readings come from.
type Source string

// The states of a source.
const (
	Live Source = "live" // a camera, stream or file is delivering
	Demo Source = "demo" // the player is scripted
	Dark Source = "dark" // pictures arrive, with too little light to read a face
	Down Source = "down" // nothing arrives, or the program is exiting
)

// Update is everything that is sent at one tick.
type Update struct {
	Time       time.Duration
	Weights    [arkit.Count]float32 // the ARKit shapes in Apple's order, 0..1
	Rig        []Shape              // the shapes as the rig names them; nil for the ARKit ones
	Head       [3]float32           // degrees: pitch (up), yaw and roll (to the character's right)
	Character  emotion.Vector
	Player     emotion.Vector
	Present    bool
	Source     Source
	Node       string          // where the character is in its scenario; empty without one
	Mind       *Mind           // nil without one
	Signals    emotion.Signals // of the player
	Animations Animations
}

// Animations says which gestures and lines are playing.
type Animations struct {
	Newest  string // empty while none plays
	Playing string // all their names, oldest first, with a space between them
	Started int    // how many have started so far

	Line, Text string // of the line that is being spoken; empty between lines
	Position   time.Duration
	LineStarts bool // its text goes out as said in this tick

	Sound         string        // the address of the WAV file that is playing or about to; empty for none
	SoundPosition time.Duration // negative until that starts
}

// Mind is the state of a character's mind.
type Mind struct {
	Moods, Trust        []Level // by emotion, and by agent
	Goal, Action, Focus string
	Say                 string // only in the tick that it is said in
}

// Level is a named value, 0..1.
type Level struct {
	Name  string
	Value float32
}

// Shape is a blendshape and its weight, 0..1.
type Shape struct {
	Name   string
	Weight float32
}

// shapes yields what the layouts with free names send.
func (u *Update) shapes(yield func(string, float32) bool) {
	for _, s := range u.Rig {
		if !yield(s.Name, weight(s.Weight)) {
			return
		}
	}
	for i := 0; u.Rig == nil && i < arkit.Count; i++ {
		if !yield(arkit.Names[i], weight(u.Weights[i])) {
			return
		}
	}
}

// validWeights returns the ARKit weights within their range.
func (u *Update) validWeights() *arkit.Weights {
	var w arkit.Weights
	for i, x := range u.Weights {
		w[i] = weight(x)
	}
	return &w
}
