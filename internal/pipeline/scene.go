package pipeline

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"facebridge/internal/character"
	"facebridge/internal/character/mind"
	"facebridge/internal/character/playback"
	"facebridge/internal/scenario"
)

// glanceLasts is how long a visitor may look away before the scene pauses, on top of what it takes to notice that.
const glanceLasts = 500 * time.Millisecond

// scene is the scenario that the character follows, if any.
type scene struct {
	chosen   *scenario.Scenario // in place of the character's own
	scenario *scenario.Scenario // nil for none
	plays    map[*scenario.Node]*mind.Deck
	random   *rand.Rand

	follower *scenario.Follower // for one that is no scene

	// These are for a scene.
	walk       *scenario.Walk // nil without a visitor
	startAt    string         // the node to begin at in place of the first
	startUntil time.Duration
	visited    map[string]bool
	lines      []nodeLine // that the node has still to end
	lastLooked time.Duration
	paused     bool
}

// nodeLine is what a node says or plays.
type nodeLine struct {
	name   string
	line   *character.Animation
	ticket *playback.Ticket // nil while it waits for the scene to go on
}

// SceneStep tells that a visitor has come to a node, or has left at one.
type SceneStep struct {
	Node     string
	From, By string // as in a scenario.Step; empty at the start
	IsNew    bool   // they had not been there before
	Left     bool
}

func (s *scene) node() string {
	switch {
	case s.walk != nil:
		return s.walk.Node.Name
	case s.follower != nil:
		return s.follower.Node().Name
	case s.scenario != nil:
		return s.scenario.Nodes[0].Name
	}
	return ""
}

// restartScene has it begin anew at the next tick with a visitor.
func (p *Performer) restartScene() {
	if p.scene.follower != nil {
		p.scene.follower.Restart()
	}
	p.holdNodeLines()
	p.scene.walk, p.scene.lines, p.scene.paused = nil, nil, false
}

// Follow starts on a scenario, in place of the character's own. With nil, that is followed again, if there is one.
func (p *Performer) Follow(s *scenario.Scenario) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.scene.chosen = s
	p.restartScene()
	p.chooseScenario()
	p.prepareSpeech()
}

// chooseScenario lets an edited scene go on at the same node.
func (p *Performer) chooseScenario() {
	s, next := &p.scene, cmp.Or(p.scene.chosen, p.character.Scenario)
	if next == s.scenario {
		return
	}
	if next != nil && next.IsScene && s.walk != nil && next.Node(s.node()) != nil {
		s.walk.MoveTo(next.Node(s.node()))
	} else {
		p.restartScene()
	}
	s.scenario, s.follower, s.plays = next, nil, map[*scenario.Node]*mind.Deck{}
	if next != nil && !next.IsScene {
		s.follower = next.Follow()
	}
}

// Scenario returns the one that is followed, or nil, and whether it is the character's own.
func (p *Performer) Scenario() (s *scenario.Scenario, isOwn bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.scene.scenario, p.scene.chosen == nil
}

// tickScene moves through the scenario, and tells the update where the character is.
func (p *Performer) tickScene(u *Update, player mind.Player) {
	s := &p.scene
	switch {
	case s.follower != nil:
		if s.follower.Advance(u.Time, u.Character, player.Present && !player.Passing, player.Number) {
			p.playAt(s.follower.Node())
		}
	case s.scenario != nil:
		p.perform(u, player)
	}
	u.Node, u.ScenePaused, u.SceneRuns = s.node(), s.paused, s.walk != nil || s.follower != nil
}

// playAt plays one of a node's animations. It returns that, if it is a line.
func (p *Performer) playAt(node *scenario.Node) nodeLine {
	s := &p.scene
	if s.plays[node] == nil {
		s.plays[node] = mind.NewDeck(node.Play)
	}
	if s.plays[node].Empty() {
		return nodeLine{}
	}
	name := strings.ToLower(s.plays[node].Draw(s.random))
	return nodeLine{name, p.character.Animations[name], p.play(name, 1)}
}

func (p *Performer) perform(u *Update, player mind.Player) {
	s := &p.scene
	if p.visit.ended && s.walk != nil {
		u.Steps = append(u.Steps, SceneStep{Node: s.node(), Left: true})
		p.restartScene()
	}
	if !p.visit.present {
		return
	}
	if s.walk == nil {
		if u.Time > s.startUntil {
			s.startAt = ""
		}
		s.walk, s.visited = scenario.NewWalk(cmp.Or(s.scenario.Node(s.startAt), s.scenario.Nodes[0]), u.Time), map[string]bool{}
		s.lastLooked = u.Time
		p.arrive(u, SceneStep{})
	}
	if player.Present && !player.Signals.LookingAway {
		s.lastLooked = u.Time
	}
	s.paused = u.Time-s.lastLooked > glanceLasts
	p.followNodeLines()

	if p.mind.running != nil {
		for _, event := range p.mind.running.Happened() {
			s.walk.Happen(event)
		}
	}
	moment := scenario.Moment{Time: u.Time, Speaking: len(s.lines) > 0, Paused: s.paused, Feels: u.Character, Player: player.Values, Signals: player.Signals}
	if step := s.walk.Advance(moment); step != nil {
		p.arrive(u, SceneStep{From: step.From.Name, By: step.By})
		p.followNodeLines()
	}
}

func (p *Performer) arrive(u *Update, step SceneStep) {
	s, node := &p.scene, p.scene.walk.Node
	step.Node, step.IsNew = node.Name, !s.visited[node.Name]
	u.Steps, s.visited[node.Name] = append(u.Steps, step), true
	if played := p.playAt(node); played.ticket != nil {
		played.ticket.Origin = playback.FromScene
		s.lines = append(s.lines, played)
	}
	if line := character.NewLine(node.Say, nil); line.Sentences != nil {
		line.Emotion = node.Emotion
		s.lines = append(s.lines, nodeLine{name: strings.ToLower(node.Name), line: line})
	}
}

// followNodeLines asks for the node's lines, and forgets those that have ended.
// One that was cut short, as by a pause, goes on from the sentence that it was in.
func (p *Performer) followNodeLines() {
	s := &p.scene
	if s.paused {
		p.holdNodeLines()
	}
	s.lines = slices.DeleteFunc(s.lines, func(l nodeLine) bool {
		return l.ticket != nil && !slices.Contains([]playback.Outcome{"", playback.Interrupted, playback.QueueFull}, l.ticket.Outcome())
	})
	for i := range s.lines {
		l := &s.lines[i]
		if l.ticket != nil && l.ticket.Outcome() != "" {
			l.line, l.ticket = l.ticket.Rest(l.line), nil
		}
		if l.ticket == nil && !s.paused {
			l.ticket = p.animations.schedule.Play(l.name, l.line, 1)
			l.ticket.Origin = playback.FromScene
		}
	}
}

func (p *Performer) holdNodeLines() {
	for _, l := range p.scene.lines {
		if l.ticket != nil {
			p.animations.schedule.Cancel(l.ticket)
		}
	}
}

// Heard is what the player has said, from any speech recogniser. Only a scene listens, and nothing keeps it.
type Heard struct{ Text string }

func (c Heard) applyTo(p *Performer) {
	if p.scene.walk != nil {
		p.scene.walk.Hear(c.Text)
	}
}

// startWithin is how long a StartAt holds, since a stand-in that comes with it begins the scene once more.
const startWithin = 500 * time.Millisecond

// StartAt begins a scene anew at a node, if there is a visitor.
type StartAt struct{ Node string }

func (c StartAt) applyTo(p *Performer) {
	p.restartScene()
	p.scene.startAt, p.scene.startUntil = c.Node, p.now+startWithin
}

// As a command, a step comes from a recording. It stands in for the heard words, which that does not hold.
func (c SceneStep) applyTo(p *Performer) {
	if p.scene.walk != nil && c.By == scenario.ByWords {
		p.scene.walk.Repeat(c.From, c.Node)
	}
}
