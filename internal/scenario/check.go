package scenario

import (
	"fmt"
	"slices"
	"strings"

	"facebridge/emotion"
)

// UnknownAnimations returns a fault for each node that plays what a character does not have. The known names are in lower case.
func (s *Scenario) UnknownAnimations(known []string) (faults []error) {
	for i, n := range s.Nodes {
		for _, name := range n.Play {
			if !slices.Contains(known, strings.ToLower(name)) {
				faults = append(faults, s.lines.Errorf(fmt.Sprintf("node.%d.play", i), "the character has no animation named %q: correct the name, or add it to the character's [animations]", name))
			}
		}
	}
	return faults
}

// Flaws returns what would leave a visitor of a scene stuck, or a part of it unseen. It can be performed all the same.
// The events are those that the character's mind knows.
func (s *Scenario) Flaws(events []string) (flaws []error) {
	if !s.IsScene {
		return nil
	}
	isEnd := func(n *Node) bool { return len(n.edges) == 0 }
	fromStart := s.Nodes[0].reach()
	for i, n := range s.Nodes {
		flaw := func(format string) { flaws = append(flaws, s.lines.Errorf(fmt.Sprint("node.", i), format, n.Name)) }
		leadsOut := slices.ContainsFunc(n.reach(), func(later *Node) bool { return isEnd(later) || later == s.Nodes[0] })
		switch {
		case !slices.Contains(fromStart, n):
			flaw("node %s is unreachable, as no way leads there from the first: add an edge to it, or remove it")
		case isEnd(n) && n.asks():
			flaw("node %s is a dead end, as it asks a question and takes no answer: add edges from it")
		case !leadsOut && slices.ContainsFunc(fromStart, isEnd):
			flaw("node %s is a dead end, as it leads only into a loop: add an edge to an end, or to the first node")
		case (n.asks() || n.takes(Nod, Shake, Smile, ByWords)) && !n.takes(End, Silence) && !n.timesOut():
			flaw(`node %s can wait for ever for its answer: add an edge with on = "silence"`)
		}
	}
	for i, e := range s.Edges {
		for _, name := range e.On {
			if !slices.ContainsFunc(slices.Concat(Answers, events, s.Events), func(known string) bool { return strings.EqualFold(known, name) }) {
				flaws = append(flaws, s.lines.Errorf(fmt.Sprintf("edge.%d.on", i),
					"the event %q is unknown: write %s, or an event of the character's mind; if a program sends it, list it in this file's events", name, strings.Join(Answers, ", ")))
			}
		}
	}
	return flaws
}

// reach returns the node, and all that it leads to.
func (n *Node) reach() []*Node {
	reached := []*Node{n}
	for i := 0; i < len(reached); i++ { //nolint:intrange // the list grows
		for _, e := range reached[i].edges {
			if !slices.Contains(reached, e.To) {
				reached = append(reached, e.To)
			}
		}
	}
	return reached
}

func (n *Node) asks() bool {
	said := strings.TrimRight(n.Say, `"'”’» `)
	return said != strings.TrimRight(said, "?？؟")
}

// takes reports whether an edge leaves the node on any of the answers.
func (n *Node) takes(answers ...string) bool {
	return slices.ContainsFunc(answers, func(answer string) bool {
		return n.edgeOn(answer) != nil || answer == ByWords && slices.ContainsFunc(n.edges, func(e *Edge) bool { return len(e.Words) > 0 })
	})
}

// timesOut reports whether a face at rest takes an edge, sooner or later.
func (n *Node) timesOut() bool {
	return slices.ContainsFunc(n.edges, func(e *Edge) bool { return e.HasTarget && e.Emotion == emotion.Neutral && len(e.On)+len(e.Words) == 0 })
}

// Waits reports whether any edge is taken on an event.
func (s *Scenario) Waits(event string) bool {
	return slices.ContainsFunc(s.Edges, func(e *Edge) bool { return slices.Contains(e.On, event) })
}
