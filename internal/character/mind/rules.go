package mind

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// rule has effects when an event comes, or when a condition comes to hold (the signals paper, section 3.4).
type rule struct {
	trigger string // its event and condition as written, by which it is known again after a reload
	when    func() bool
	hold    float64 // seconds that the condition must hold first
	every   float64 // the least seconds between firings; 0 if not set
	effects []func()

	holding      bool
	holdingSince float64
	lastFired    float64
}

func (r *rule) fire(now float64) {
	r.lastFired = now
	for _, effect := range r.effects {
		effect()
	}
}

// hear is for a rule with an event.
func (r *rule) hear(now float64) {
	if now-r.lastFired >= r.every && r.when() {
		r.fire(now)
	}
}

// watch is for a rule without an event. It fires once each time that the condition
// comes to hold, and again at intervals if the rule has one.
func (r *rule) watch(now float64) {
	if !r.when() {
		r.holding = false
		return
	}
	if !r.holding {
		r.holding = true
		r.holdingSince = now
	}
	due := r.lastFired < r.holdingSince
	if r.every > 0 {
		due = now-r.lastFired >= r.every
	}
	if due && now-r.holdingSince >= r.hold {
		r.fire(now)
	}
}

// ruleTargets is what a rule's effects can change, besides the mood.
type ruleTargets struct {
	trust        *trust
	memory       *memory
	expectations *expectations
	cues         *cues
	reasons      *reasonLog
}

type rules struct {
	appraisal
	ruleTargets
	all     []*rule
	watched []*rule // those without an event
}

func newRules(r *specReader, specs []ruleSpec, shared appraisal, targets ruleTargets) *rules {
	rs := &rules{appraisal: shared, ruleTargets: targets}
	for key, spec := range entries(r, "rule", specs) {
		rs.add(r, key, spec)
	}
	return rs
}

func (rs *rules) add(r *specReader, key string, spec ruleSpec) {
	added := &rule{
		trigger:   spec.On + " if " + spec.When,
		when:      r.condition(key+".when", spec.When, true),
		hold:      r.optional(key+".for", spec.For, 0, 0, maxSeconds),
		every:     r.optional(key+".every", spec.Every, 0, 0.05, maxSeconds),
		lastFired: math.Inf(-1),
	}
	rs.all = append(rs.all, added)
	var on *event
	switch {
	case spec.On != "" && spec.For != nil:
		r.fail(key+".for", "an event does not last: remove for, or on")
	case spec.On != "":
		on = rs.events.declare(r, key+".on", spec.On)
		on.listenIfNoticed(func() { added.hear(rs.clock.now) })
	case spec.When == "":
		r.fail(key, "a rule needs an event in on, or a condition in when")
	default:
		rs.watched = append(rs.watched, added)
	}
	via := "rule " + cmp.Or(spec.Name, fmt.Sprint(len(rs.all)))
	added.effects = rs.readEffects(r, key, spec, on, via)
	if added.effects == nil {
		r.fail(key, "the rule does nothing: give it feel, trust, set, expect, raise, say or play")
	}
}

// readEffects returns what a rule does. On is its event, or nil.
func (rs *rules) readEffects(r *specReader, key string, spec ruleSpec, on *event, via string) (effects []func()) {
	toward := func() string {
		if spec.Toward == "" && on != nil && on.name != animationEnded { // that event's agent is an animation, and nobody to trust
			return rs.events.current.agent
		}
		return strings.ToLower(spec.Toward)
	}
	for name, written := range sorted(spec.Feel) {
		f := rs.mood.declare(r, key+".feel", name)
		amount := rs.readAmount(r, key+".feel."+name, written)
		effects = append(effects, func() { rs.mood.feel(f, amount(), via) })
	}
	for name, written := range sorted(spec.Trust) {
		part := r.choice(key+".trust", name, trustPartNames...)
		amount := rs.readAmount(r, key+".trust."+name, written)
		rs.trust.declare(r.name(key+".toward", cmp.Or(spec.Toward, thePlayer)))
		effects = append(effects, func() { rs.trust.change(cmp.Or(toward(), thePlayer), part, amount(), via) })
	}
	for name, written := range sorted(spec.Set) {
		value := r.number(key+".set."+name, written, 0)
		fact := strings.ToLower(name)
		if !rs.memory.declares(fact) {
			r.fail(key+".set", "%w", unknownName("fact", fact, rs.memory.names()))
		}
		effects = append(effects, func() { rs.memory.store(fact, value(), self) })
	}
	if spec.Expect != "" {
		e := find(r, key+".expect", "expectation", spec.Expect, rs.expectations.byName)
		effects = append(effects, func() { e.begin(toward()) })
	}
	if spec.Raise != "" {
		raised := rs.events.declare(r, key+".raise", spec.Raise)
		raised.raisedByRule = true
		if on != nil {
			on.mayRaise(key+".raise", raised)
		}
		effects = append(effects, func() { rs.events.raise(raised, rs.events.current.value, rs.events.current.agent) })
	}
	if lines := rs.cues.readLines(r, key+".say", spec.Say); !lines.Empty() {
		effects = append(effects, func() {
			rs.cues.say(rs.cues.draw(lines))
			rs.reasons.add(via, "says a line", 0)
		})
	}
	if names := rs.cues.readPlays(r, key+".play", spec.Play); !names.Empty() {
		effects = append(effects, func() { rs.reasons.add(via, "plays "+rs.cues.play(names), 0) })
	}
	return effects
}

// readAmount reads a number, which the event's strength scales, or an expression, which can use that as value.
func (rs *rules) readAmount(r *specReader, key string, written any) func() float64 {
	get := r.number(key, written, 0)
	if _, isExpression := written.(string); isExpression {
		return get
	}
	r.deferred = append(r.deferred, func() {
		if r.err == nil {
			r.inRange(key, get(), -1, 1)
		}
	})
	return func() float64 { return get() * rs.events.current.value }
}

func (rs *rules) watch() {
	for _, r := range rs.watched {
		r.watch(rs.clock.now)
	}
}

// forget lets every rule fire as if it never had.
func (rs *rules) forget() {
	for _, r := range rs.all {
		r.holding = false
		r.lastFired = math.Inf(-1)
	}
}

// addStartles is the key startles: a short way to write a rule that feels startle for each of its events.
func addStartles(r *specReader, names []string, shared appraisal) {
	for _, name := range names {
		e := shared.events.declare(r, "startles", name)
		startle := shared.mood.declare(r, "startles", "startle")
		e.listenIfNoticed(func() { shared.mood.feel(startle, shared.events.current.value, "startles") })
	}
}
