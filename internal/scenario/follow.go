package scenario

import (
	"time"

	"facebridge/emotion"
)

// abandonAfter is how long a scene waits for a player who has gone.
const abandonAfter = 10 * time.Second

// Follower moves a character through a scenario that is no scene, as in the dissertation's listing 3.1.
type Follower struct {
	scenario *Scenario
	paths    []Path // those that begin as the walk so far
	walked   int
	player   int
	since    time.Duration // of the arrival at this node
	seen     time.Duration
	begun    bool // a player has been seen since the scene last started
}

// Follow returns a follower at the first node.
func (s *Scenario) Follow() *Follower { return &Follower{scenario: s, paths: s.Paths} }

// Restart goes back to the first node.
func (f *Follower) Restart() {
	f.restart(f.seen)
	f.begun = false
}

func (f *Follower) restart(t time.Duration) {
	f.paths = f.scenario.Paths
	f.walked = 0
	f.since = t
}

// Node returns where the character is.
func (f *Follower) Node() *Node {
	if f.walked == 0 {
		return f.scenario.Nodes[0]
	}
	return f.paths[0][f.walked-1].To
}

// Advance takes the character's emotions at a tick. Once the node has been held, it moves along
// the edge whose target is furthest past its threshold. The scene starts again for each new player.
// It reports whether the character has come to a node, which at the first one is when a player begins the scene.
func (f *Follower) Advance(t time.Duration, feels emotion.Vector, present bool, player int) (arrived bool) {
	if !present {
		abandoned := t-f.seen > abandonAfter
		if f.walked == 0 || abandoned {
			f.restart(t)
		}
		f.begun = f.begun && !abandoned
		return false
	}
	begins := !f.begun || player != f.player
	if player != f.player {
		f.restart(t)
	}
	f.player, f.seen, f.begun = player, t, true
	if begins && len(f.Node().Play) > 0 {
		return true // before it moves on, as it may at once with a hold of 0
	}
	return f.moveOn(t, feels) || begins
}

// moveOn reports whether it has taken an edge.
func (f *Follower) moveOn(t time.Duration, feels emotion.Vector) bool {
	if t-f.since < f.Node().Hold || f.walked == len(f.paths[0]) {
		return false
	}
	margin := func(e *Edge) float32 { return e.margin(feels, t-f.since) }
	var best *Edge
	var first, end int
	for i, p := range f.paths {
		if e := p[f.walked]; e == best {
			end = i + 1
		} else if margin(e) >= 0 && (best == nil || margin(e) > margin(best)) {
			best = e
			first, end = i, i+1
		}
	}
	if best != nil {
		f.paths = f.paths[first:end]
		f.walked++
		f.since = t
	}
	return best != nil
}
