// Package scenario reads dialog-behaviour graphs. A node is a turn of the dialog;
// an edge is what the actor feels and does on the way to the next. A path runs
// from the first node to one without edges, and repeats no node.
//
// A scenario whose nodes say lines, or whose edges wait for the player, is a scene: the character performs it, and it may loop.
package scenario

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"facebridge/emotion"
	"facebridge/internal/files/tomlfile"
)

// Intensities are the three levels at which each path is performed, weakest first.
var Intensities = [3]string{"low", "medium", "high"}

// Scenario is a checked graph.
type Scenario struct {
	Name    string
	Takes   int // of each path at each intensity
	Notes   []Note
	Stories [len(Intensities)]string // what is at stake at each intensity
	Nodes   []*Node
	Edges   []*Edge
	Paths   []Path // depth first, so those that begin alike are neighbours
	Text    []byte // the file

	IsScene bool
	Events  []string // that other programs send, as the file lists them

	unrecordable error // why it has no paths
	lines        tomlfile.KeyLines
}

// Note is the actor's answer to one of Uta Hagen's six questions.
type Note struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// Node is a turn: the actor's line, and then the player's.
type Node struct {
	Name          string
	Actor, Player string
	Hold          time.Duration  // live, the character stays at least this long
	Play          []string       // live, the character plays one of these animations when it comes here
	Say           string         // and speaks this
	Emotion       *emotion.Label // with this; may be nil
	edges         []*Edge
}

// Edge leads from one turn to the next.
type Edge struct {
	From, To  *Node
	Action    string
	Emotion   emotion.Label // the target
	Threshold float32       // above which the target counts as shown
	Length    time.Duration
	Caption   string
	Clip      string         // a video or table, relative to the file; may be empty
	Shows     *emotion.Label // what a scripted player shows, if there is no clip

	// In a scene, these may take the place of the target.
	HasTarget bool
	On        []string // answers such as Nod, or events
	Words     []string
}

// CheckRecordable says why an actor cannot record the scenario, or returns nil.
func (s *Scenario) CheckRecordable() error { return s.unrecordable }

// Node returns the node of a name, in any letter case, or nil.
func (s *Scenario) Node(name string) *Node { return s.node(name) }

// margin returns how far some emotions are past the edge's target, at a time after coming to its node. It is negative if they are not.
func (e *Edge) margin(feels emotion.Vector, since time.Duration) float32 {
	// A face is neutral between any two expressions, so that target counts only once its edge's time is up.
	if !e.HasTarget || e.Emotion == emotion.Neutral && since < e.Length {
		return -1
	}
	return feels[e.Emotion] - e.Threshold
}

func (e *Edge) String() string { return e.From.Name + ">" + e.To.Name }

// Path is the edges from the start to an end.
type Path []*Edge

// String joins the nodes with a sign that no spreadsheet takes for a date.
func (p Path) String() string {
	names := []string{p[0].From.Name}
	for _, e := range p {
		names = append(names, e.To.Name)
	}
	return strings.Join(names, ">")
}

// Stem returns the path as part of a file's name.
func (p Path) Stem() string {
	const longest = 40
	stem := []rune(strings.ReplaceAll(p.String(), ">", "-"))
	if len(stem) > longest {
		return fmt.Sprintf("%s-%08x", string(stem[:longest]), crc32.ChecksumIEEE([]byte(string(stem))))
	}
	return string(stem)
}

// Ends returns the time at which each edge ends.
func (p Path) Ends() (ends []time.Duration) {
	var t time.Duration
	for _, e := range p {
		t += e.Length
		ends = append(ends, t)
	}
	return ends
}

// Length returns how long a take of the path lasts.
func (p Path) Length() time.Duration { return p.Ends()[len(p)-1] }

func inName(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' }

// Find returns the path with the given number, from 1, or with the given nodes, however they are separated.
func (s *Scenario) Find(text string) (Path, bool) {
	if n, err := strconv.Atoi(text); err == nil && n >= 1 && n <= len(s.Paths) {
		return s.Paths[n-1], true
	}
	names := strings.FieldsFunc(text, func(c rune) bool { return !inName(c) })
	for _, p := range s.Paths {
		if len(names) > 0 && strings.EqualFold(names[0], p[0].From.Name) &&
			slices.EqualFunc(p, names[1:], func(e *Edge, name string) bool { return strings.EqualFold(e.To.Name, name) }) {
			return p, true
		}
	}
	return nil, false
}

// Shot is one take to record.
type Shot struct {
	Path      Path
	Intensity int // an index of Intensities
	Take      int // from 1
}

func (s Shot) String() string {
	return fmt.Sprintf("%s, %s, take %d", s.Path, Intensities[s.Intensity], s.Take)
}

// Stem returns the shot as a file's name.
func (s Shot) Stem() string {
	return fmt.Sprintf("%s-%s-%d", s.Path.Stem(), Intensities[s.Intensity], s.Take)
}

// ShotIndex returns a shot's place in Shots, or -1 if it is none of them.
func (s *Scenario) ShotIndex(shot Shot) int {
	path := slices.IndexFunc(s.Paths, func(p Path) bool { return slices.Equal(p, shot.Path) })
	if path < 0 || shot.Intensity < 0 || shot.Intensity >= len(Intensities) || shot.Take < 1 || shot.Take > s.Takes {
		return -1
	}
	return (shot.Intensity*len(s.Paths)+path)*s.Takes + shot.Take - 1
}

// Shots lists every take, an intensity at a time: the actor then changes backstory only twice.
func (s *Scenario) Shots() (shots []Shot) {
	for intensity := range Intensities {
		for _, p := range s.Paths {
			for take := range s.Takes {
				shots = append(shots, Shot{p, intensity, take + 1})
			}
		}
	}
	return shots
}
