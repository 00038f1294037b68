package mind

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The words of the expressions. A variable stands alone, and a group before a name, as in mood.fear or since("gift").
var (
	variables = []string{"value", "agent", "time", "present", "goal", "action", "focus", "power"}
	groups    = []string{"mood", "felt", "player", "trust", "reached", "holds", "chance", "expecting", "since", "times", "fact", "age", "source", "least", "most"}
)

func isReserved(name string) bool {
	return slices.Contains(variables, name) || slices.Contains(groups, name)
}

// resolve is the formula.Resolver: it asks the part that owns a name for a function that reads it.
func (m *Mind) resolve(group, name string) (any, error) {
	switch group {
	case "":
		return m.variable(name), nil
	case "random":
		if name == "" {
			return func() float64 { return m.cues.random.Float64() }, nil
		}
		return nil, errors.New("random() takes nothing, and gives a number from 0 to 1")
	case "mood", "felt":
		return m.mood.getter(group, name)
	case "player":
		return m.player.getter(name)
	case "trust":
		return m.trust.getter(name)
	case "reached":
		return m.goals.getter(name)
	case "holds", "chance":
		return m.planner.getter(group, name)
	case "expecting":
		return m.expectations.getter(name)
	case "since", "times":
		return m.events.getter(group, name)
	case "fact", "age", "source":
		return m.memory.factGetter(group, name)
	case "least", "most":
		return m.memory.familyGetter(group, name)
	}
	return nil, fmt.Errorf("%s is unknown: before a name can stand %s", group, strings.Join(groups, ", "))
}

// variable returns the getter of a name that stands alone, or nil.
func (m *Mind) variable(name string) any {
	switch name {
	case "value":
		return func() float64 { return m.events.current.value }
	case "agent":
		return func() string { return m.events.current.agent }
	case "time":
		return func() float64 { return m.clock.now }
	case "present":
		return func() bool { return m.player.visit.present }
	case "goal":
		return func() string { return m.goals.current }
	case "action":
		return m.action
	case "focus":
		return m.focus.String
	case "power":
		if m.learner != nil {
			return func() float64 { return m.learner.learned.Power }
		}
	}
	if f := m.memory.facts[name]; f != nil {
		return func() float64 { return f.value }
	}
	// These are not reserved, as a character file may be older than they are and have a fact of that name.
	switch name {
	case "hour":
		return func() float64 { return float64(m.scene.Hour) }
	case "node":
		return func() string { return m.scene.Node }
	case "speaking":
		return func() bool { return m.scene.Speaking }
	}
	return nil
}
