package mind

import (
	"maps"
	"slices"

	"facebridge/emotion"
)

// thePlayer is the agent of the player's events, and of any that names none.
const thePlayer = "player"

// player raises the events that come from the camera.
type player struct {
	clock  *clock
	events *events

	level       float64 // an expression counts once it has been this strong
	holdSeconds float64 // for this long
	awaySeconds float64 // a player who is unseen for longer has left

	arrives, leaves *event
	shows           [emotion.Count]*event

	signals signalEvents

	values emotion.Vector // all 0 while no face is seen
	visit  visit
}

// visit is what is known of the present player, or of the last one.
type visit struct {
	present  bool
	number   int
	lastSeen float64

	scripted     bool // the input is the demo or the sliders
	inputChanged bool // since the player arrived, so that the same number is not the same person
	standingIn   bool // the next face counts as the last player's, whatever its number
	hadPlayer    bool // somebody has been here whose traces are still in the mind
	hadReal      bool // somebody who was not scripted has been here

	expressions [emotion.Count]heldExpression
	signals     signalState
}

// adopt goes on with the visit under a stand-in's number.
func (v *visit) adopt(standIn Player) {
	v.number = standIn.Number
	v.inputChanged = false
	v.standingIn = false
}

type heldExpression struct {
	since  float64 // when it last lay under the level
	raised bool    // its event has been raised, and it has not faded since
}

func newPlayer(r *specReader, spec playerSpec, clock *clock, events *events) *player {
	// Only a fact of the same name can be at fault for these events, so that is where a fault points.
	const key = "facts"
	p := &player{
		clock: clock, events: events,
		level:       r.optional("player.level", spec.Level, 0.5, 0.01, 1),
		holdSeconds: r.optional("player.seconds", spec.Seconds, 1.5, 0, maxSeconds),
		awaySeconds: r.optional("player.away", spec.Away, DefaultAway.Seconds(), 0, maxSeconds),
		arrives:     events.declareInternal(r, key, "player_arrives"),
		leaves:      events.declareInternal(r, key, "player_leaves"),
		signals:     newSignalEvents(r, events),
	}
	for label, name := range emotion.Names() {
		p.shows[label] = events.declareInternal(r, key, "player_"+name)
	}
	return p
}

func (p *player) isScripted() bool { return p.visit.scripted }

// isStranger reports whether a face that arrives belongs to another than the last player.
// Without numbers, a return cannot be told from a stranger.
func (p *player) isStranger(seen Player) bool {
	v := &p.visit
	return v.hadPlayer && (seen.Number != v.number || seen.Number == 0 || v.inputChanged)
}

func (p *player) arrive(seen Player) {
	v := &p.visit
	v.present = true
	v.number = seen.Number
	v.inputChanged = false
	v.hadPlayer = true
	v.hadReal = v.hadReal || !v.scripted
	for label := range v.expressions {
		v.expressions[label] = heldExpression{since: p.clock.now}
	}
	v.signals = signalState{}
	p.events.raise(p.arrives, 1, thePlayer)
}

// leave does nothing if nobody is present.
func (p *player) leave() {
	if p.visit.present {
		p.visit.present = false
		p.events.raise(p.leaves, 1, thePlayer)
	}
}

// watch raises an event for each expression that has been held, and for a player who stays away.
func (p *player) watch(seen Player) {
	p.values = emotion.Vector{}
	switch {
	case seen.Present:
		p.values = seen.Values
		p.visit.lastSeen = p.clock.now
	case seen.Hidden:
		p.visit.lastSeen = p.clock.now
	case seen.WalkedOff || p.clock.now-p.visit.lastSeen > p.awaySeconds:
		p.leave()
	}
	p.watchSignals(seen.Signals, seen.Present)
	for label, value := range p.values {
		p.watchExpression(emotion.Label(label), float64(value))
	}
}

func (p *player) watchExpression(label emotion.Label, value float64) {
	const fadedShare = 0.7 // of the level; an expression that hovers about the level raises one event only
	held := &p.visit.expressions[label]
	switch {
	case value < fadedShare*p.level:
		*held = heldExpression{since: p.clock.now}
	case value < p.level:
		held.since = p.clock.now
	case !held.raised && p.clock.now-held.since >= p.holdSeconds:
		held.raised = true
		p.events.raise(p.shows[label], value, thePlayer)
	}
}

// getter serves player.NAME in expressions.
func (p *player) getter(name string) (any, error) {
	if label, ok := emotion.Parse(name); ok {
		return func() float64 { return float64(p.values[label]) }, nil
	}
	getters := p.signalGetters()
	for label, shown := range emotion.Names() {
		getters["is_"+shown] = func() bool { return p.visit.expressions[label].raised }
	}
	if getter := getters[name]; getter != nil {
		return getter, nil
	}
	return nil, unknownName("expression or signal", name, slices.AppendSeq(emotion.Names(), maps.Keys(getters)))
}
