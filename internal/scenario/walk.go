package scenario

import (
	"cmp"
	"slices"
	"time"

	"facebridge/emotion"
)

// What an edge may be taken on, besides an event.
const (
	End     = "end"
	Nod     = "nod"
	Shake   = "shake"
	Smile   = "smile"
	Silence = "silence"
)

// A Step tells of these in the same way.
const (
	ByWords   = "words"
	ByEmotion = "emotion"
)

// Answers lists what an edge may be taken on, besides an event.
var Answers = []string{End, Nod, Shake, Smile, Silence}

const (
	// A smile is an answer once it has been this strong for this long.
	smileLevel, smileHeld = 0.5, 700 * time.Millisecond
	defaultSilence        = 5 * time.Second
	// A visitor who talks on, and says none of the words, counts as silent after this much longer.
	longestTalk = 15 * time.Second
)

// Moment is what a scene is told at a tick.
type Moment struct {
	Time     time.Duration
	Speaking bool // the node's line has not ended
	Paused   bool // the visitor is looking away
	Feels    emotion.Vector
	Player   emotion.Vector
	Signals  emotion.Signals
}

// Step is the taking of an edge.
type Step struct {
	From, To *Node
	By       string // one of the edge's On, ByWords or ByEmotion
}

// Walk takes one visitor through a scene.
type Walk struct {
	Node *Node

	last Moment
	// These clocks stand still during a pause.
	atNode, asked, quiet, smiling time.Duration

	isAsked bool
	answer  *Step // that has been given, and waits for the hold or a pause to end
}

// NewWalk begins at a node.
func NewWalk(at *Node, t time.Duration) *Walk { return &Walk{Node: at, last: Moment{Time: t}} }

// MoveTo goes on at the same node of an edited scene.
func (w *Walk) MoveTo(same *Node) { w.Node, w.answer = same, nil }

// give takes an answer, but only the first, and only once the question has been asked.
func (w *Walk) give(e *Edge, by string) {
	if e != nil && w.isAsked && w.answer == nil {
		w.answer = &Step{w.Node, e.To, by}
	}
}

func (n *Node) edgeOn(name string) *Edge {
	if i := slices.IndexFunc(n.edges, func(e *Edge) bool { return slices.Contains(e.On, name) }); i >= 0 {
		return n.edges[i]
	}
	return nil
}

// Happen takes an answer or an event, by its name in lower case.
func (w *Walk) Happen(name string) { w.give(w.Node.edgeOn(name), name) }

// Hear takes what the visitor has said.
func (w *Walk) Hear(text string) { w.give(w.Node.edgeFor(text), ByWords) }

// Repeat takes words that led from one node to another, as a recording has them.
func (w *Walk) Repeat(from, to string) {
	i := slices.IndexFunc(w.Node.edges, func(e *Edge) bool { return e.To.Name == to && len(e.Words) > 0 })
	if w.Node.Name == from && i >= 0 {
		w.answer = &Step{w.Node, w.Node.edges[i].To, ByWords}
	}
}

// Advance returns the edge that is taken at this tick, or nil.
func (w *Walk) Advance(now Moment) *Step {
	last := w.last
	w.last, w.isAsked = now, !now.Speaking
	if now.Paused {
		return nil
	}
	elapsed := now.Time - last.Time
	w.atNode += elapsed
	if !w.isAsked {
		return nil
	}
	w.asked, w.quiet, w.smiling = w.asked+elapsed, w.quiet+elapsed, w.smiling+elapsed
	if now.Signals.Talking {
		w.quiet = 0
	}
	if now.Player[emotion.Happy] < smileLevel {
		w.smiling = 0
	}
	w.watch(now, last)

	step := w.answer
	if step == nil || w.atNode < w.Node.Hold {
		return nil
	}
	*w = Walk{Node: step.To, last: now}
	return step
}

// watch looks for an answer in the two faces, and then in the time that has passed.
func (w *Walk) watch(now, last Moment) {
	for gesture, name := range [...]string{emotion.Nod: Nod, emotion.Shake: Shake} {
		if now.Signals.Gestures[gesture] && !last.Signals.Gestures[gesture] {
			w.Happen(name)
		}
	}
	if w.smiling >= smileHeld {
		w.Happen(Smile)
	}
	if w.atNode < w.Node.Hold || len(w.Node.edges) == 0 {
		return
	}
	margin := func(e *Edge) float32 {
		if len(e.On)+len(e.Words) > 0 {
			return -1 // Its emotion is the actor's direction.
		}
		return e.margin(now.Feels, w.atNode)
	}
	if felt := slices.MaxFunc(w.Node.edges, func(a, b *Edge) int { return cmp.Compare(margin(a), margin(b)) }); margin(felt) >= 0 {
		w.give(felt, ByEmotion)
	}
	if e := w.Node.edgeOn(Silence); e != nil {
		if wait := cmp.Or(e.Length, defaultSilence); w.quiet >= wait || w.asked >= wait+longestTalk {
			w.give(e, Silence)
		}
	}
	w.Happen(End)
}
