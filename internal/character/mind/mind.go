// Package mind turns what happens in a game into a mood:
//
//	events and facts → appraisers → emotion signals → mood → face
//
// Rules, expectations and trust, goals and norms, a learner and a plan all appraise the
// same events and feed the same mood. A Mind is synchronous, and takes time as an argument.
//
// Each part has a file, and a constructor that is given the other parts that it uses.
// Only Mind knows them all. The comments cite four papers, which THIRD_PARTY_NOTICES.md
// lists in full; docs/using/mind-models.md says how they were read where they are silent.
//
//	the signals paper   emotion signals, filters, rules, expectations and trust
//	the OCC paper       goals and norms (Laureano-Cruces and others)
//	the CRAA paper      learning (Shu and Tan)
//	the Émile paper     plans and focus (Gratch and Marsella)
package mind

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"facebridge/emotion"
	"facebridge/internal/character/mind/formula"
	"facebridge/internal/files/tomlfile"
)

// Mind is one character's. It is not safe for concurrent use.
type Mind struct {
	spec           *Spec
	formulas       formula.Compiler
	clock          clock
	reasons        reasonLog
	cues           cues
	scene          Scene
	animationEnded *event

	events *events
	mood   *mood
	memory *memory
	player *player
	trust  *trust

	expectations *expectations
	rules        *rules
	decisions    *decisions
	goals        *goals
	norms        norms
	learner      *learner // nil without [mind.learning]
	planner      *planner // nil without [mind.plan]
	focus        *focus

	warnings []string
	forgets  []topic // what a new player does not inherit
}

// Player is what the mind is told of the player at each tick.
type Player struct {
	Present bool
	Number  int // changes when somebody else takes over; 0 if unknown
	Values  emotion.Vector
	Signals emotion.Signals

	Passing   bool // they have not stopped and looked, so their visit has not begun
	Hidden    bool // they are not Present, but are thought to be there still
	WalkedOff bool // they are not Present, and need not be waited for

	// Scripted is set while the input is the demo or the sliders, whether or not it shows a face.
	// Nothing is learned meanwhile, and no real player inherits what happened.
	Scripted bool
}

// Scene is what the mind is told of its surroundings before each tick.
type Scene struct {
	Hour     int    // of the day, 0 to 23
	Speaking bool   // a line is being spoken, or waits to be
	Node     string // of the scenario, or empty
}

// State is what the mind has come to at one tick.
type State struct {
	Moods, Trust        []Level // by emotion, and by agent
	Goal, Action, Focus string
	Say                 string // only in the tick that it is said in
	SayIsParting        bool   // as for a Cue
	Play                []Cue  // the animations that this tick asks for
}

// Level is a named value.
type Level struct {
	Name  string
	Value float32
}

// Counts are of what was ignored.
type Counts struct {
	Dropped uint64 // events that came faster than they were appraised
	Faults  uint64 // expressions that failed
}

// New builds a mind. Faults are reported at their line of the source.
func New(spec *Spec, source tomlfile.KeyLines, seed uint64) (*Mind, error) {
	m := &Mind{spec: spec, cues: cues{random: rand.New(rand.NewPCG(seed, 7)), animations: spec.Animations}}
	m.formulas.Resolve = m.resolve
	r := &specReader{source: source, formulas: &m.formulas}
	clock, reasons, cues := &m.clock, &m.reasons, &m.cues
	reasons.clock = clock

	// The parts that hold state for the appraisers.
	m.mood = newMood(r, spec.Weight, spec.Emotions, spec.Posed, reasons)
	m.mood.addFilters(r, spec.Filters)
	m.memory = newMemory(r, spec.Facts, spec.Memory, clock)
	m.events = newEvents(clock, reasons, m.memory.declares)
	m.player = newPlayer(r, spec.Player, clock, m.events)
	m.animationEnded = m.events.declareSignal(r, animationEnded)
	m.trust = newTrust(r, spec.Trust, m.mood, reasons)
	m.focus = newFocus(r, spec.Focus, spec.Plan != nil, clock, reasons)

	// The appraisers. Those that listen to the same event hear it in this order.
	shared := appraisal{clock: clock, events: m.events, mood: m.mood}
	m.expectations = newExpectations(r, spec.Expectations, shared, m.trust)
	m.rules = newRules(r, spec.Rules, shared, ruleTargets{m.trust, m.memory, m.expectations, cues, reasons})
	m.decisions = newDecisions(r, spec.Decisions, m.expectations, cues, reasons)
	m.goals = newGoals(r, spec.Goals, spec.Orders, shared, reasons)
	m.norms = newNorms(r, spec.Norms, shared, m.trust)
	m.learner = newLearner(r, spec.Learning, shared, cues, rand.New(rand.NewPCG(seed, 6)), m.player.isScripted)
	m.planner = newPlanner(r, spec.Plan, shared, m.focus, reasons)
	for _, name := range spec.Events {
		m.events.declare(r, "events", name)
	}
	addStartles(r, spec.Startles, shared)

	m.events.refuseCycles(r)
	m.warnings = m.events.unknownPlayerEvents(r, spec.Events)
	m.warnings = append(m.warnings, unknownInConditions(r, spec)...)
	m.forgets = readTopics(r, spec.Forget)
	return m, r.finish()
}

// appraisal is what every appraiser works with: it hears events, and sends emotions to the mood.
type appraisal struct {
	clock  *clock
	events *events
	mood   *mood
}

// Spec returns what the mind was built from.
func (m *Mind) Spec() *Spec { return m.spec }

// Warnings returns what is probably a mistake in the Spec, though the mind can run.
func (m *Mind) Warnings() []string { return m.warnings }

// Hear takes an event for the next tick or, under the name of a fact, that fact's value.
// The agent is who caused it or told it. It reports whether the name is known.
func (m *Mind) Hear(name string, value float64, agent string) bool {
	value = clamp(value, -maxValue, maxValue)
	name, agent = normalize(name), normalize(agent)
	if e := m.events.byName[name]; e != nil {
		m.events.raise(e, value, agent)
		return true
	}
	return m.memory.store(name, value, agent)
}

// animationEnded is the event whose agent is the animation's name. Its strength is 0 for one that was cut short or never played.
const animationEnded = "animation_ended"

// AnimationEnded raises that event for the next tick.
func (m *Mind) AnimationEnded(name string, whole bool) {
	strength := 0.0
	if whole {
		strength = 1
	}
	m.events.raise(m.animationEnded, strength, name)
}

// SetScene takes what expressions may know besides the player and the game.
func (m *Mind) SetScene(scene Scene) { m.scene = scene }

// Tick appraises what has been heard since the last one.
func (m *Mind) Tick(t time.Duration, p Player) State {
	elapsed := m.clock.advance(t)
	m.events.happened = m.events.happened[:0]
	m.watchPlayer(p)
	m.events.appraiseQueue(m.focus)

	// These act on conditions and deadlines, and may raise events of their own.
	m.rules.watch()
	m.expectations.watch()
	m.norms.watch()
	m.goals.watch()
	m.learner.watch()
	m.events.appraiseQueue(m.focus)

	m.planner.advance(elapsed)
	m.mood.advance(elapsed)
	m.goals.choose()
	m.focus.advance(elapsed)
	m.decisions.decide(m.learner.begin)
	said := m.cues.nextLine()
	return State{
		Moods: m.mood.levels(), Trust: m.trust.levels(),
		Goal: m.goals.current, Action: m.action(), Focus: m.focus.String(), Say: said.Text, SayIsParting: said.Parting, Play: m.cues.takePlays(),
	}
}

// action prefers a decision to the learner's choice, that to the plan's next task, and that to a goal's.
func (m *Mind) action() string {
	if d := m.decisions.current; d != nil {
		return d.action
	}
	return cmp.Or(m.learner.action(), m.planner.action(), m.goals.step)
}

// Blend returns the team's answer as the mood leaves it, and how far the character has withdrawn, 0..1.
// Expressiveness scales how the mood shows. The team's answer has been scaled by it already.
func (m *Mind) Blend(team emotion.Vector, expressiveness float64) (emotions emotion.Vector, withdrawn float32) {
	const leastAttention = 0.25 // the share of the team's answer that a wholly withdrawn character shows
	withdrawn = float32(m.focus.withdrawn)
	attended := team.Lerp(emotion.Rest(), (1-leastAttention)*withdrawn)
	return m.mood.blend(attended, expressiveness), withdrawn
}

// Shown returns how strongly one of the Spec's posed emotions shows, 0..1.
func (m *Mind) Shown(name string, expressiveness float64) float32 {
	if f := m.mood.feelings[name]; f != nil && f.felt() {
		return float32(min(expressiveness*m.mood.weight*f.level, 1))
	}
	return 0
}

// Texts returns what its rules may say.
func (m *Mind) Texts() []string { return m.cues.texts }

// DefaultAway is how long a player may be unseen before they have left, unless a mind says otherwise.
const DefaultAway = 2 * time.Second

// HasPlayer reports whether one has arrived, and not left.
func (m *Mind) HasPlayer() bool { return m.player.visit.present }

// Events returns the names that the game may send.
func (m *Mind) Events() []string { return m.events.external() }

// AllEvents also returns those that the mind raises itself.
func (m *Mind) AllEvents() []string { return slices.Sorted(maps.Keys(m.events.byName)) }

// Happened returns the events that the mind has raised in the last tick, in a slice that is valid until the next.
func (m *Mind) Happened() []string { return m.events.happened }

// Facts returns the declared facts with their values, and those members of families that were told last.
func (m *Mind) Facts() []Level { return m.memory.levels() }

// Families returns the prefix of each family of facts, such as "wolf/".
func (m *Mind) Families() []string { return m.memory.prefixes() }

// Reasons returns why the mind changed lately, the newest first.
func (m *Mind) Reasons() []Reason { return m.reasons.newestFirst() }

// Counts returns how much was ignored so far.
func (m *Mind) Counts() Counts {
	return Counts{Dropped: m.events.dropped, Faults: m.formulas.Faults}
}
