package mind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"facebridge/internal/character/mind/art"
)

const (
	recalledStrength = 0.8 // of an emotion that the network recalls; the paper gives none
	maxJoinedLines   = 3
)

// affect turns the learner's appraisal into emotions. An appraisal has four components: expectation, reward,
// power and match. A network recalls the taught example that fits them best (the CRAA paper, sections IV.B and IV.C).
type affect struct {
	mood *mood
	cues *cues

	network  art.Affect
	examples []example // by node of the network
	lineOf   map[*feeling]string
}

// example is what the character feels and says for one kind of appraisal.
type example struct {
	via         string
	say         *Deck
	feelings    []*feeling
	anticipates bool // it is about an outcome that is still unknown
}

// defaultExamples are the nine rules of the paper's table II.
var defaultExamples = []exampleSpec{
	// expectation, reward, power, match
	{false, false, false, true, []string{"sadness"}, ""},
	{true, false, false, false, []string{"sadness", "surprise"}, ""},
	{false, true, false, false, []string{"happiness", "surprise"}, ""},
	{true, true, false, true, []string{"happiness"}, ""},
	{false, false, true, true, []string{"disgust"}, ""},
	{true, false, true, false, []string{"anger", "surprise"}, ""},
	{false, true, true, false, []string{"happiness", "surprise"}, ""},
	{true, true, true, true, []string{"happiness"}, ""},
	{false, "unknown", "any", "unknown", []string{"fear"}, ""},
}

func newAffect(r *specReader, examples []exampleSpec, lineOf map[string]string, mood *mood, cues *cues) *affect {
	a := &affect{mood: mood, cues: cues, lineOf: map[*feeling]string{}}
	for name, line := range sorted(lineOf) {
		key := "learning.lines." + name
		f := mood.declare(r, key, name)
		a.lineOf[f] = r.line(key, line)
	}
	if examples == nil {
		examples = defaultExamples
	}
	for key, spec := range entries(r, "learning.examples", examples) {
		a.teach(r, key, spec)
	}
	return a
}

func (a *affect) teach(r *specReader, key string, spec exampleSpec) {
	e := example{via: fmt.Sprint("example ", len(a.examples)+1), say: a.cues.readLines(r, key+".say", spec.Say), anticipates: spec.Reward == "unknown"}
	var pattern art.Pattern
	for _, written := range []any{spec.Expectation, spec.Reward, spec.Power, spec.Match} {
		pattern = append(pattern, readComponent(r, key, written)...)
	}
	for _, name := range spec.Feel {
		e.feelings = append(e.feelings, a.mood.declare(r, key+".feel", name))
	}
	if node := a.network.Teach(pattern); node < len(a.examples) {
		r.fail(key, "this example has the appraisal of %s: join their emotions in one", a.examples[node].via)
	}
	a.examples = append(a.examples, e)
}

func readComponent(r *specReader, key string, written any) art.Pattern {
	if x, isNumber := written.(float64); isNumber {
		return art.Code(r.inRange(key, x, 0, 1))
	}
	switch written {
	case nil, "any":
		return art.Any
	case "unknown":
		return art.Unknown
	case true, int64(1):
		return art.Code(1)
	case false, int64(0):
		return art.Code(0)
	}
	r.fail(key, `an example's components are true, false, 0 to 1, "any" or "unknown"`)
	return nil
}

// anticipate is for an action that has just begun, so that its reward and match are not known yet.
func (a *affect) anticipate(expected, power float64) {
	e := a.recall(slices.Concat(art.Code(expected), art.Unknown, art.Code(power), art.Unknown))
	if e != nil && e.anticipates {
		a.express(e, recalledStrength)
	}
}

// react is for an outcome. It surprises as much as it differs from what was expected.
func (a *affect) react(expected, reward, power, match float64) {
	e := a.recall(art.Code(expected, reward, power, match))
	if e != nil && !e.anticipates {
		a.express(e, 1-match)
	}
}

// recall returns nil if no example was taught.
func (a *affect) recall(appraisal art.Pattern) *example {
	node := a.network.Recall(appraisal)
	if node < 0 {
		return nil
	}
	return &a.examples[node]
}

// express feels an example's emotions, and says its line or else those of its emotions.
func (a *affect) express(e *example, surprise float64) {
	var lines []string
	for _, f := range e.feelings {
		strength := recalledStrength
		if f.name == "surprise" {
			strength = surprise
		}
		a.mood.feel(f, strength, e.via)
		if a.lineOf[f] != "" && len(lines) < maxJoinedLines {
			lines = append(lines, a.lineOf[f])
		}
	}
	a.cues.say(cmp.Or(a.cues.draw(e.say), strings.Join(lines, " ")))
}
