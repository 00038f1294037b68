package playback

import (
	"slices"
	"strings"

	"facebridge/internal/character"
	"facebridge/internal/speech/voice"
)

// Origin says who has asked for a line.
type Origin int

// The origins.
const (
	FromName    Origin = iota // a program or a button has named one of the character's lines
	FromMind                  // its lines wait while a scene speaks
	FromScene                 // its lines go ahead of those that wait
	FromOutside               // another program has sent the text or the sound
)

// Outcome says how a line has ended.
type Outcome string

// The outcomes. Callers of /speak rely on the texts.
const (
	Spoken      Outcome = "spoken"
	Interrupted Outcome = "interrupted"
	Hushed      Outcome = "hushed"
	VisitEnded  Outcome = "visit_ended"
	Lapsed      Outcome = "lapsed"
	QueueFull   Outcome = "queue_full"
	Stopped     Outcome = "stopped" // by a reset, another character or the end of the run
)

// Ticket follows one line from the request to its end. Its methods but Done must be called as the schedule's are.
type Ticket struct {
	// These may be set until the next tick.
	Origin  Origin
	Parting bool // it is meant for a visitor who has left, and so not for the next
	Said    bool // its text has gone out already, and its ending is no news to the mind
	Open    bool // more sentences will be added

	sentences []voice.Request // nil for a line that is played as it is
	spoken    int             // how many of them have been begun
	ofVisit   bool
	outcome   Outcome
	done      chan struct{}
}

// Add gives an open line more sentences.
func (t *Ticket) Add(sentences []string) {
	t.sentences = slices.Concat(t.sentences, character.SentenceRequests(sentences))
}

// Done is closed when the line has ended, or was dropped.
func (t *Ticket) Done() <-chan struct{} { return t.done }

// Outcome is empty until then.
func (t *Ticket) Outcome() Outcome { return t.outcome }

// Rest returns what is left of the ticket's line: the sentence that was being spoken, and those after it.
func (t *Ticket) Rest(line *character.Animation) *character.Animation {
	if t.spoken <= 1 {
		return line
	}
	var sentences []string
	for _, sentence := range t.sentences[t.spoken-1:] {
		sentences = append(sentences, sentence.Text)
	}
	rest := character.NewLine(strings.Join(sentences, "\n"), nil)
	rest.Emotion = line.Emotion
	return rest
}

func (t *Ticket) close(outcome Outcome) {
	if t.outcome == "" {
		t.outcome = outcome
		close(t.done)
	}
}
