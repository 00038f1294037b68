package pipeline

import (
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"facebridge/emotion"
	"facebridge/internal/character/mind"
)

// Command is something that a game, an operator, the page or an events file asks of the character:
// an Event, a Play, a Layer, an Override, a Speak, a Hush, a Heard, a StartAt or a Reset.
type Command interface {
	applyTo(*Performer)
}

// Event tells the mind of something that happened, or of a fact's new value.
type Event struct {
	Name  string
	Value float64
	Agent string // who caused or tells it; may be empty
}

func (e Event) applyTo(p *Performer) {
	name := strings.ToLower(strings.TrimSpace(norm.NFC.String(e.Name)))
	mindKnows := p.mind.running != nil && p.mind.running.Hear(name, e.Value, norm.NFC.String(e.Agent))
	sceneKnows := p.scene.scenario != nil && p.scene.scenario.Waits(name)
	if sceneKnows && p.scene.walk != nil && e.Value != 0 { // A button sends 1, and then 0.
		p.scene.walk.Happen(name)
	}
	if !mindKnows && !sceneKnows {
		p.ignored.add(e.Name)
	}
}

// Play plays one of the character's animations: a gesture at once, and a line in its turn.
type Play struct {
	Name     string
	Strength float64 // 1 as it is written; at 0 nothing is played
}

func (c Play) applyTo(p *Performer) { p.play(c.Name, c.Strength) }

// Layer is a weight from another program, for a quarter of a second: of a shape, an angle of the head, or a viseme.
type Layer struct {
	Name  string
	Value float64
}

func (c Layer) applyTo(p *Performer) {
	if !p.animations.outside.Set(c.Name, c.Value) {
		p.ignored.add(layerPrefix + c.Name)
	}
}

// Override holds one of the character's emotions at a value, for a time from the next tick.
type Override struct {
	Label emotion.Label
	Value float32 // 0..1
	For   time.Duration
}

func (o Override) applyTo(p *Performer) {
	p.overrides[o.Label] = override{value: o.Value, length: o.For, pending: true}
}

// Reset starts the character afresh: it forgets the player, the overrides, its animations, and all in its mind but what it has learned.
type Reset struct{}

func (Reset) applyTo(p *Performer) {
	p.overrides = overrides{}
	p.animations.schedule.Stop()
	p.restartScene()
	if p.mind.running != nil {
		p.mind.running.Reset()
	}
}

// Ignored counts what the character could not use.
type Ignored struct {
	mind.Counts
	Unknown      uint64 // events, facts, animations and layers that the character does not name
	RefusedLines uint64 // texts to speak that had no words, or came too often
	LastUnknown  string // empty if the running character has been sent none
}

func (i *Ignored) add(name string) {
	i.Unknown++
	i.LastUnknown = name
}

// LastWasCommand reports whether the last unknown name was that of an animation or a layer, and not of an event.
func (i *Ignored) LastWasCommand() bool { return strings.HasPrefix(i.LastUnknown, reservedPrefix) }

// Ignored returns the counts so far.
func (p *Performer) Ignored() Ignored {
	p.mu.Lock()
	defer p.mu.Unlock()
	ignored := p.ignored
	if p.mind.running != nil {
		ignored.Counts = p.mind.running.Counts()
	}
	return ignored
}
