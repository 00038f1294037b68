package pipeline

import (
	"cmp"
	"reflect"
	"time"

	"facebridge/blendshape"
	"facebridge/internal/character/mind"
)

const (
	// firstCharacter is the number of the character that the pipeline was made with.
	firstCharacter = 0
	// Noon is the hour of the day until SetHours is called.
	Noon = 12
)

// runningMind is the mind of the running character, and what each character's mind has learned.
type runningMind struct {
	running  *mind.Mind            // nil if the character has none
	number   int                   // of the running character
	learned  map[int]*mind.Learned // by the character's number
	unsaved  bool                  // the first character has learned more since TakeLearned
	lastLine string
	hourAt   func(time.Duration) int
}

func newRunningMind() runningMind {
	return runningMind{learned: map[int]*mind.Learned{}, hourAt: func(time.Duration) int { return Noon }}
}

// replace reports whether the next mind goes on from the running one, as an edit of the same character does.
func (m *runningMind) replace(number int, next *mind.Mind) (goesOn bool) {
	goesOn = number == m.number && m.running != nil && next != nil
	if goesOn && reflect.DeepEqual(m.running.Spec(), next.Spec()) {
		return true
	}
	m.collectLearned()
	if next != nil {
		next.Remember(m.learned[number].Clone())
	}
	if goesOn {
		next.Inherit(m.running)
	} else {
		m.lastLine = ""
	}
	m.running, m.number = next, number
	return goesOn
}

// collectLearned copies what the mind has learned, which then outlasts that mind.
func (m *runningMind) collectLearned() {
	if m.running == nil {
		return
	}
	if fresh := m.running.TakeLearned(); fresh != nil {
		m.learned[m.number] = fresh
		m.unsaved = m.unsaved || m.number == firstCharacter
	}
}

func (m *runningMind) newPlayer(standIn bool) {
	switch {
	case m.running == nil:
	case standIn:
		m.running.StandIn()
	default:
		m.running.NewPlayer()
	}
}

// tickMind lets the mood change the team's answer. It returns nil for a character without a mind.
func (p *Performer) tickMind(player mind.Player, t time.Duration, in *blendshape.Input) *mind.State {
	running := p.mind.running
	if running == nil {
		return nil
	}
	running.SetScene(mind.Scene{Hour: p.mind.hourAt(t), Speaking: p.animations.schedule.Speaking(), Node: p.scene.node()})
	state := running.Tick(t, player)
	in.Emotions, in.Withdrawn = running.Blend(in.Emotions, p.character.Controller.Expressiveness)
	p.mind.lastLine = cmp.Or(state.Say, p.mind.lastLine)
	return &state
}

// SetHours gives the way to tell the hour of the day, 0 to 23, at a tick's time.
func (p *Performer) SetHours(hourAt func(time.Duration) int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mind.hourAt = hourAt
}

// MindDetails is what the page shows of the mind, beyond what is sent.
type MindDetails struct {
	Events   []string
	Facts    []mind.Level
	Families []string // of facts, by prefix
	Reasons  []mind.Reason
	Said     string // the last line
}

// MindDetails returns nothing for a character without a mind.
func (p *Performer) MindDetails() MindDetails {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.mind.running
	if m == nil {
		return MindDetails{}
	}
	return MindDetails{Events: m.Events(), Facts: m.Facts(), Families: m.Families(), Reasons: m.Reasons(), Said: p.mind.lastLine}
}

// setLearned lets the first character, which must be running, go on from what it learned in an earlier run.
func (p *Performer) setLearned(learned *mind.Learned) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mind.learned[firstCharacter] = learned
	p.mind.running.Remember(learned.Clone())
}

// TakeLearned returns all that the first character has learned if that has changed since the last call, and else nil.
func (p *Performer) TakeLearned() *mind.Learned {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mind.collectLearned()
	if !p.mind.unsaved {
		return nil
	}
	p.mind.unsaved = false
	return p.mind.learned[firstCharacter]
}
