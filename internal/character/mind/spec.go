package mind

// Spec is the [mind] of a character file, which docs/using/mind.md describes.
// A field of type any takes a number or an expression; say and play take a text or a list.
type Spec struct {
	Weight   *float64           `toml:"weight,omitempty"`
	Forget   *[]string          `toml:"forget,omitempty"`
	Memory   int                `toml:"memory,omitempty"`
	Events   []string           `toml:"events,omitempty"`
	Startles []string           `toml:"startles,omitempty"`
	Facts    map[string]float64 `toml:"facts,omitempty"`

	Player       playerSpec                 `toml:"player,omitempty"`
	Emotions     map[string]emotionSpec     `toml:"emotions,omitempty"`
	Filters      []filterSpec               `toml:"filter,omitempty"`
	Rules        []ruleSpec                 `toml:"rule,omitempty"`
	Expectations map[string]expectationSpec `toml:"expect,omitempty"`
	Trust        trustSpec                  `toml:"trust,omitempty"`
	Decisions    []decisionSpec             `toml:"decision,omitempty"`

	Goals  []goalSpec          `toml:"goal,omitempty"`
	Orders map[string][]string `toml:"order,omitempty"`
	Norms  []normSpec          `toml:"norm,omitempty"`

	Learning *learningSpec `toml:"learning,omitempty"`
	Plan     *planSpec     `toml:"plan,omitempty"`
	Focus    *focusSpec    `toml:"focus,omitempty"`

	// These come from the rest of the character file.
	Animations []string `toml:"-"` // what can be played, in lower case
	Nodes      []string `toml:"-"` // of the character's own scenario; nil without one
	Posed      []string `toml:"-"` // the emotions that have a pose of their own
}

type playerSpec struct {
	Level   *float64 `toml:"level,omitempty"`
	Seconds *float64 `toml:"seconds,omitempty"`
	Away    *float64 `toml:"away,omitempty"`
}

type emotionSpec struct {
	Face      *map[string]float64 `toml:"face,inline,omitempty"`
	Also      *map[string]float64 `toml:"also,inline,omitempty"`
	Rest      *float64            `toml:"rest,omitempty"`
	Delay     *float64            `toml:"delay,omitempty"`
	Attack    *float64            `toml:"attack,omitempty"`
	Sustain   *float64            `toml:"sustain,omitempty"`
	Decay     *float64            `toml:"decay,omitempty"`
	Threshold *float64            `toml:"threshold,omitempty"`
	Reduction any                 `toml:"reduction,omitempty"`
}

type filterSpec struct {
	Emotion string `toml:"emotion"`
	Shapes  string `toml:"shapes,omitempty"`
	Kind    string `toml:"kind"`
	Gain    any    `toml:"gain,omitempty"`
	Slope   any    `toml:"slope,omitempty"`
	Shift   any    `toml:"shift,omitempty"`
	Lift    any    `toml:"lift,omitempty"`
}

type ruleSpec struct {
	Name   string         `toml:"name,omitempty"`
	On     string         `toml:"on,omitempty"`
	When   string         `toml:"when,omitempty"`
	For    *float64       `toml:"for,omitempty"`
	Every  *float64       `toml:"every,omitempty"`
	Feel   map[string]any `toml:"feel,inline,omitempty"`
	Trust  map[string]any `toml:"trust,inline,omitempty"`
	Toward string         `toml:"toward,omitempty"`
	Set    map[string]any `toml:"set,inline,omitempty"`
	Expect string         `toml:"expect,omitempty"`
	Raise  string         `toml:"raise,omitempty"`
	Say    any            `toml:"say,omitempty"`
	Play   any            `toml:"play,omitempty"`
}

type expectationSpec struct {
	Event       string   `toml:"event"`
	Within      *float64 `toml:"within,omitempty"`
	Probability *float64 `toml:"probability,omitempty"`
	Benevolence *float64 `toml:"benevolence,omitempty"`
	Control     *float64 `toml:"control,omitempty"`
}

type trustSpec struct {
	Start  map[string]float64            `toml:"start,inline,omitempty"`
	Gain   *float64                      `toml:"gain,omitempty"`
	Loss   *float64                      `toml:"loss,omitempty"`
	Agents map[string]map[string]float64 `toml:"agents,omitempty"`
}

type decisionSpec struct {
	When   string `toml:"when,omitempty"`
	Action string `toml:"action"`
	Expect string `toml:"expect,omitempty"`
	Say    any    `toml:"say,omitempty"`
	Play   any    `toml:"play,omitempty"`
}

type goalSpec struct {
	Name       string            `toml:"name"`
	Kind       string            `toml:"kind,omitempty"`
	Reached    string            `toml:"reached,omitempty"`
	Lasts      *float64          `toml:"lasts,omitempty"`
	Importance *float64          `toml:"importance,omitempty"`
	Links      map[string]string `toml:"links,inline,omitempty"`
}

type normSpec struct {
	Name     string   `toml:"name"`
	Agent    string   `toml:"agent,omitempty"`
	Weight   *float64 `toml:"weight,omitempty"`
	Forbids  string   `toml:"forbids,omitempty"`
	Requires string   `toml:"requires,omitempty"`
	After    string   `toml:"after,omitempty"`
	Within   *float64 `toml:"within,omitempty"`
	While    string   `toml:"while,omitempty"`
}

type learningSpec struct {
	Actions   []string           `toml:"actions"`
	State     []any              `toml:"state,omitempty"`
	Rewards   map[string]float64 `toml:"rewards,inline,omitempty"`
	Face      string             `toml:"face,omitempty"`
	Within    *float64           `toml:"within,omitempty"`
	ChooseOn  string             `toml:"choose_on,omitempty"`
	Explore   *float64           `toml:"explore,omitempty"`
	Rate      *float64           `toml:"rate,omitempty"`
	Discount  *float64           `toml:"discount,omitempty"`
	Power     *float64           `toml:"power,omitempty"`
	PowerRate *float64           `toml:"power_rate,omitempty"`
	Lines     map[string]string  `toml:"lines,omitempty"`
	Examples  []exampleSpec      `toml:"examples,omitempty"`
}

// exampleSpec takes, for each component, true, false, a number, "any" or "unknown".
type exampleSpec struct {
	Expectation any      `toml:"expectation,omitempty"`
	Reward      any      `toml:"reward,omitempty"`
	Power       any      `toml:"power,omitempty"`
	Match       any      `toml:"match,omitempty"`
	Feel        []string `toml:"feel"`
	Say         any      `toml:"say,omitempty"`
}

type planSpec struct {
	Self       string                         `toml:"self,omitempty"`
	Fade       *float64                       `toml:"fade,omitempty"`
	Influence  *map[string]map[string]float64 `toml:"influence,omitempty"`
	Conditions map[string]conditionSpec       `toml:"conditions"`
	Tasks      []taskSpec                     `toml:"task,omitempty"`
}

type conditionSpec struct {
	Holds       bool               `toml:"holds,omitempty"`
	Probability *float64           `toml:"probability,omitempty"`
	Concerns    map[string]float64 `toml:"concerns,inline,omitempty"`
}

type taskSpec struct {
	Name        string             `toml:"name"`
	Role        string             `toml:"role,omitempty"`
	Needs       []string           `toml:"needs,omitempty"`
	Enables     map[string]float64 `toml:"enables,inline,omitempty"`
	Disables    map[string]float64 `toml:"disables,inline,omitempty"`
	Anticipated *float64           `toml:"anticipated,omitempty"`
	Blame       *float64           `toml:"blame,omitempty"`
	Done        bool               `toml:"done,omitempty"`
}

type focusSpec struct {
	Body         string `toml:"body,omitempty"`
	Transitional string `toml:"transitional,omitempty"`
	Outburst     string `toml:"outburst,omitempty"`
}
