package pipeline

import (
	"errors"
	"fmt"
	"time"

	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/character/playback"
	"facebridge/internal/speech/voice"
)

const (
	// MaxSpeakBytes bounds the text of a line from another program.
	MaxSpeakBytes = 4000
	// Such lines are taken at this rate a second, after a burst.
	speakRate, speakBurst = 5, 20

	// Lines that no file names have these names on the wire.
	speakName, sayName = "speak", "say"

	// lineEmotion is how strongly a line's emotion shows. At full strength a face could not speak.
	lineEmotion = 0.8
	// deviceOpens is how long the first sound of a character without any waits, for a sound device to open.
	deviceOpens = 500 * time.Millisecond
)

// These are the reasons for which a line from another program is refused.
var (
	ErrNoWords   = errors.New("the text has no words to speak")
	ErrLongText  = fmt.Errorf("a line may have %d bytes of text: send it as several", MaxSpeakBytes)
	ErrQueueFull = errors.New("too many lines are waiting: send it again when one has ended")
	ErrTooOften  = fmt.Errorf("lines may come %d times a second: send fewer", speakRate)
)

// speech is the character's voice, and what it knows of the lines of other programs.
type speech struct {
	reader    *voice.Reader // nil for none
	hasSounds bool          // the character's files may make one
	asked     bool          // another program has sent a line
	busyUntil time.Duration // for the rate: each line moves it on
}

// SetReader gives the character a voice.
func (p *Performer) SetReader(reader *voice.Reader) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.speech.reader = reader
	p.animations.schedule.SetReader(reader)
	p.prepareSpeech()
}

// prepareSpeech has the voice make what the character may say.
func (p *Performer) prepareSpeech() {
	var speeches []voice.Request
	if s := p.scene.scenario; s != nil {
		for _, node := range s.Nodes {
			speeches = append(speeches, character.SentenceRequests(voice.Sentences(node.Say))...)
		}
	}
	speeches = append(speeches, p.character.Speeches()...)
	p.speech.reader.Use(p.character.Voice, speeches)
	p.speech.hasSounds = len(speeches) > 0 && p.speech.reader.Speaks()
	for _, a := range p.character.Animations {
		p.speech.hasSounds = p.speech.hasSounds || a.Sound != nil
	}
}

// MakesSound reports whether a sound device is needed.
func (p *Performer) MakesSound() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.speech.hasSounds || p.speech.asked
}

// VoiceFault says why texts are mouthed in silence against the character's wish, or returns nil.
func (p *Performer) VoiceFault() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.speech.reader.Fault()
}

// Speak asks for another program's line. If that is open, it takes more sentences through its ticket.
func (p *Performer) Speak(line *character.Animation, open bool) (*playback.Ticket, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.speak(line, open)
}

func (p *Performer) speak(line *character.Animation, open bool) (*playback.Ticket, error) {
	const each = time.Second / speakRate
	s, schedule := &p.speech, p.animations.schedule
	switch {
	case line.Sentences == nil && line.Sound == nil:
		return nil, ErrNoWords
	case s.busyUntil-p.now >= speakBurst*each:
		return nil, ErrTooOften
	case schedule.IsFull() && !line.Interrupts:
		return nil, ErrQueueFull
	case !s.hasSounds && !s.asked && line.Sound != nil:
		schedule.Delay(deviceOpens)
	}
	s.asked, s.busyUntil = true, max(s.busyUntil, p.now)+each
	ticket := schedule.Play(speakName, line, 1)
	ticket.Origin, ticket.Open = playback.FromOutside, open
	return ticket, nil
}

// Speak is a text from another program, as a command. One that is refused is counted.
type Speak struct {
	Text    string
	Emotion *emotion.Label // may be nil
}

func (c Speak) applyTo(p *Performer) {
	line := character.NewLine(c.Text, nil)
	line.Emotion = c.Emotion
	if _, err := p.speak(line, false); err != nil {
		p.ignored.RefusedLines++
	}
}

// Hush ends the line that is being spoken, and drops those that wait.
type Hush struct{}

func (Hush) applyTo(p *Performer) { p.animations.schedule.Hush() }

// showLineEmotion lets the emotion of the line that is being spoken take the place of the reaction to the player.
func (p *Performer) showLineEmotion(reaction emotion.Vector) emotion.Vector {
	label := p.animations.schedule.Emotion()
	if label == nil {
		return reaction
	}
	var full emotion.Vector
	full[*label] = 1
	return emotion.Rest().Lerp(full, float32(min(lineEmotion*p.character.Controller.Expressiveness, 1)))
}
