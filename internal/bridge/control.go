package bridge

import (
	"strings"
	"time"

	"facebridge/emotion"
)

// Show control travels as events, so that it is recorded and replayed with them. No mind can have such a name.
const (
	resetEvent    = "/facebridge/reset"
	overrideEvent = "/facebridge/override/" // and a label; the agent is the length, such as 2.5s
)

// overrides hold some of the character's emotions for a time.
type overrides [emotion.Count]struct {
	value         float32
	length, until time.Duration
	fresh         bool // its time starts at the next tick
}

// apply leaves the other emotions what the held ones do not take.
func (o *overrides) apply(t time.Duration, v emotion.Vector) emotion.Vector {
	var taken float32
	for l := range o {
		if o[l].fresh {
			o[l].until, o[l].fresh = t+o[l].length, false
		}
		if t < o[l].until {
			taken += o[l].value
		}
	}
	for l := range o {
		if v[l] *= max(1-taken, 0); t < o[l].until {
			v[l] = o[l].value
		}
	}
	return v
}

// control reports whether an event was show control.
func (p *Pipeline) control(name string, value float64, agent string) bool {
	if name == resetEvent {
		p.forget()
	} else if !strings.HasPrefix(name, overrideEvent) {
		return false
	}
	p.ticking.Lock()
	defer p.ticking.Unlock()
	if name != resetEvent {
		label, known := emotion.Parse(strings.TrimPrefix(name, overrideEvent))
		length, err := time.ParseDuration(agent)
		if o := &p.overrides[label]; known && err == nil {
			o.value, o.length, o.fresh = float32(min(max(value, 0), 1)), length, true
		}
		return known && err == nil
	}
	if p.overrides = (overrides{}); p.mind != nil {
		p.mind.Reset()
	}
	if p.follower != nil {
		p.follower.Restart()
	}
	return true
}
