package mind

import (
	"strings"
)

// decision is an action to take while a condition holds. Taking it may say a line, play an animation and begin an expectation.
type decision struct {
	when      func() bool
	action    string
	say, play *Deck
	expect    *expectation // may be nil
}

// decisions choose the action: that of the first whose condition holds (the signals paper, section 3.6).
type decisions struct {
	cues    *cues
	reasons *reasonLog
	all     []*decision
	current *decision // nil while none holds
}

func newDecisions(r *specReader, specs []decisionSpec, expectations *expectations, cues *cues, reasons *reasonLog) *decisions {
	ds := &decisions{cues: cues, reasons: reasons}
	for key, spec := range entries(r, "decision", specs) {
		r.name(key+".action", spec.Action)
		d := &decision{when: r.condition(key+".when", spec.When, true), action: spec.Action}
		d.say, d.play = cues.readLines(r, key+".say", spec.Say), cues.readPlays(r, key+".play", spec.Play)
		if spec.Expect != "" {
			d.expect = find(r, key+".expect", "expectation", spec.Expect, expectations.byName)
		}
		ds.all = append(ds.all, d)
	}
	return ds
}

func (ds *decisions) firstThatHolds() *decision {
	for _, d := range ds.all {
		if d.when() {
			return d
		}
	}
	return nil
}

// decide calls begin with the action, in lower case, when another decision takes over.
func (ds *decisions) decide(begin func(action string)) {
	d := ds.firstThatHolds()
	if d != nil && d != ds.current {
		ds.cues.say(ds.cues.draw(d.say))
		ds.cues.play(d.play)
		ds.reasons.add("decision", d.action, 0)
		begin(strings.ToLower(d.action))
		if d.expect != nil {
			d.expect.begin("")
		}
	}
	ds.current = d
}

// forget makes the next decision count as a new one, even if it is the same.
func (ds *decisions) forget() { ds.current = nil }
