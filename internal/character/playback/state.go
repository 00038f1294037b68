package playback

import (
	"time"

	"facebridge/internal/speech/sound"
)

// Animations says which gestures and lines are playing.
type Animations struct {
	Newest  string // empty while none plays
	Playing string // all their names, oldest first, with a space between them
	Started int    // how many have started in this run
}

// Line is the line that the character is speaking. Between lines, only its Number is set.
type Line struct {
	Name     string
	Text     string
	Subtitle string       // the sentence that is being spoken, or else the text
	Sound    *sound.Sound // nil without one
	Position time.Duration
	Length   time.Duration
	Number   int  // 1 for the run's first line
	Starts   bool // this is its first tick
	Says     bool // its text is to go out at this tick
	Said     bool // the mind has said its text before
}
