package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"facebridge/emotion"
	"facebridge/examples"
	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
)

const (
	version = 1

	maxNodes, maxEdges, maxPaths = 200, 1000, 2000
	maxTakes                     = 20
	maxNameLength                = 24
	maxSeconds                   = 600

	// The highest of the thresholds in the dissertation's chapter 3.
	defaultThreshold = 0.3
	defaultHold      = 3.0
	// A scene moves on as soon as its line has ended, but a loop without lines must not spin.
	sceneHold   = 0.25
	maxSayBytes = 1000
)

// file is the TOML, which docs/actors/scenarios.md describes.
type file struct {
	Version     int
	Name        string
	Takes       int
	Events      []string
	Notes       struct{ Who, Circumstances, Relationships, Want, Obstacle, Action string }
	Intensities struct{ Low, Medium, High string }
	Node        []fileNode
	Edge        []fileEdge
}

// A node's name may be written as a number.
type fileNode struct {
	Name          any
	Actor, Player string
	Say, Emotion  string
	Hold          *float64
	Play          any // a name or a list
}

type fileEdge struct {
	From, To                              any
	Action, Emotion, Caption, Clip, Shows string
	Seconds                               float64
	Threshold                             *float64
	On, Words                             any // a text or a list
}

func (f file) isScene() bool {
	return slices.ContainsFunc(f.Node, func(n fileNode) bool { return n.Say != "" }) ||
		slices.ContainsFunc(f.Edge, func(e fileEdge) bool { return e.On != nil || e.Words != nil })
}

// BuiltIn returns the names that Load knows without a file.
func BuiltIn() (names []string) {
	files, _ := fs.Glob(examples.Scenarios, "scenarios/*.toml")
	for _, name := range slices.Backward(files) { // the starter first
		names = append(names, strings.TrimSuffix(path.Base(name), ".toml"))
	}
	return names
}

// Shipped returns one of the built-in scenarios.
func Shipped(name string) (*Scenario, error) {
	text, err := examples.Scenarios.ReadFile("scenarios/" + name + ".toml")
	if err != nil {
		return nil, err
	}
	return Parse(name, text)
}

// Load reads a scenario file or, where there is no file of that name, a built-in scenario.
func Load(files fs.FS, path string) (*Scenario, error) {
	if info, err := fs.Stat(files, path); (err != nil || info.IsDir()) && slices.Contains(BuiltIn(), path) {
		return Shipped(path)
	}
	text, err := userfile.ReadText(files, path, tomlfile.MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse is Load for a file's contents.
func Parse(path string, text []byte) (*Scenario, error) {
	f := file{Name: strings.TrimSuffix(filepath.Base(path), ".toml"), Takes: 3}
	if err := tomlfile.Parse(path, norm.NFC.Bytes(text), version, &f); err != nil {
		return nil, err
	}
	at := tomlfile.Locate(path, text)
	switch {
	case f.Takes < 1 || f.Takes > maxTakes:
		return nil, at.Errorf("takes", "takes is %d: it must be 1 to %d", f.Takes, maxTakes)
	case len(f.Node) == 0 || !f.isScene() && (len(f.Node) < 2 || len(f.Edge) == 0):
		return nil, at.Errorf("node", "a scenario needs at least two [[node]] tables and an [[edge]], or a node that has a say")
	case len(f.Node) > maxNodes || len(f.Edge) > maxEdges:
		return nil, at.Errorf("", "a scenario may have %d nodes and %d edges: split it into scenes", maxNodes, maxEdges)
	}
	s := &Scenario{Name: f.Name, Takes: f.Takes, Text: text, lines: at, IsScene: f.isScene(), Events: f.Events, Stories: [...]string{f.Intensities.Low, f.Intensities.Medium, f.Intensities.High}}
	s.Notes = slices.DeleteFunc([]Note{
		{"Who am I?", f.Notes.Who},
		{"What are the circumstances?", f.Notes.Circumstances},
		{"What are my relationships?", f.Notes.Relationships},
		{"What do I want?", f.Notes.Want},
		{"What is in my way?", f.Notes.Obstacle},
		{"What do I do to get it?", f.Notes.Action},
	}, func(n Note) bool { return n.Answer == "" })
	for i, n := range f.Node {
		if key, err := s.addNode(n); err != nil {
			return nil, at.Errorf(fmt.Sprintf("node.%d.%s", i, key), "%w", err)
		}
	}
	for i, e := range f.Edge {
		if key, err := s.addEdge(e); err != nil {
			return nil, at.Errorf(fmt.Sprintf("edge.%d.%s", i, key), "%w", err)
		}
	}
	s.unrecordable = s.checkRecordingKeys()
	if s.unrecordable == nil {
		s.unrecordable = s.findPaths(at)
	}
	if !s.IsScene {
		return s, s.unrecordable
	}
	if s.unrecordable != nil {
		s.Paths, s.unrecordable = nil, fmt.Errorf("this scene can be performed, but not recorded: %w", s.unrecordable)
	}
	return s, nil
}

func (s *Scenario) checkRecordingKeys() error {
	for i, e := range s.Edges {
		key := fmt.Sprint("edge.", i)
		switch {
		case slices.ContainsFunc(s.Edges[:i], func(other *Edge) bool { return other.From == e.From && other.To == e.To }):
			return s.lines.Errorf(key, "two edges lead from %s to %s: remove one, or put a node between", e.From.Name, e.To.Name)
		case !e.HasTarget:
			return s.lines.Errorf(key+".emotion", "the edge's emotion is \"\": write one of %s", strings.Join(emotion.Names(), ", "))
		case e.Length < time.Second:
			return s.lines.Errorf(key+".seconds", "an edge needs seconds from 1 to %d", maxSeconds)
		}
	}
	return nil
}

func (s *Scenario) node(name any) *Node {
	for _, n := range s.Nodes {
		if strings.EqualFold(n.Name, fmt.Sprint(name)) {
			return n
		}
	}
	return nil
}

func seconds(x float64) time.Duration {
	return time.Duration(x * float64(time.Second)).Round(time.Millisecond)
}

// addNode returns the key at fault with its error.
func (s *Scenario) addNode(f fileNode) (key string, err error) {
	name := []rune(fmt.Sprint(f.Name))
	hold := defaultHold
	if s.IsScene {
		hold = sceneHold
	}
	shown, knownEmotion := emotion.Parse(f.Emotion)
	if f.Hold != nil {
		hold = *f.Hold
	}
	play, err := tomlfile.Texts(f.Play)
	switch {
	case err != nil:
		return "play", fmt.Errorf("play: %w", err)
	case len(name) == 0 || len(name) > maxNameLength || slices.ContainsFunc(name, func(c rune) bool { return !inName(c) }):
		return "name", fmt.Errorf("a node needs a name of up to %d letters, digits and underscores", maxNameLength)
	case s.node(f.Name) != nil:
		return "name", fmt.Errorf("two nodes are named %v: rename one", f.Name)
	case len(f.Say) > maxSayBytes:
		return "say", fmt.Errorf("a node may say %d bytes: go on in another node", maxSayBytes)
	case f.Emotion != "" && !knownEmotion:
		return "emotion", fmt.Errorf("the node's emotion is %.40q: write one of %s", f.Emotion, strings.Join(emotion.Names(), ", "))
	case !(hold >= 0 && hold <= maxSeconds):
		return "hold", fmt.Errorf("hold is %g: it must be 0 to %d seconds", hold, maxSeconds)
	}
	n := &Node{Name: string(name), Actor: f.Actor, Player: f.Player, Hold: seconds(hold), Play: play, Say: strings.TrimSpace(f.Say)}
	if knownEmotion {
		n.Emotion = &shown
	}
	s.Nodes = append(s.Nodes, n)
	return "", nil
}

func (s *Scenario) addEdge(f fileEdge) (key string, err error) {
	from, to := s.node(f.From), s.node(f.To)
	threshold := defaultThreshold
	if f.Threshold != nil {
		threshold = *f.Threshold
	}
	target, knownTarget := emotion.Parse(f.Emotion)
	shows, knownShows := emotion.Parse(f.Shows)
	clip := filepath.FromSlash(strings.ReplaceAll(f.Clip, `\`, "/"))
	on, onErr := tomlfile.Texts(f.On)
	words, wordsErr := tomlfile.Texts(f.Words)
	emotions := strings.Join(emotion.Names(), ", ")
	switch {
	case f.From == nil || f.To == nil:
		return "", errors.New("an edge needs both from and to")
	case from == nil:
		return "from", fmt.Errorf("there is no node named %v: add it, or correct the name", f.From)
	case to == nil:
		return "to", fmt.Errorf("there is no node named %v: add it, or correct the name", f.To)
	case onErr != nil:
		return "on", fmt.Errorf("on: %w", onErr)
	case wordsErr != nil:
		return "words", fmt.Errorf("words: %w", wordsErr)
	case slices.ContainsFunc(words, func(phrase string) bool { return wordsOf(phrase) == nil }):
		return "words", errors.New("each of the words needs a letter or a digit")
	case !knownTarget && (f.Emotion != "" || !s.IsScene):
		return "emotion", fmt.Errorf("the edge's emotion is %q: write one of %s", f.Emotion, emotions)
	case !knownShows && f.Shows != "":
		return "shows", fmt.Errorf("shows is %q: write one of %s", f.Shows, emotions)
	case !(f.Seconds >= 0 && f.Seconds <= maxSeconds):
		return "seconds", fmt.Errorf("an edge needs seconds from 1 to %d", maxSeconds)
	case !(threshold > 0 && threshold <= 1):
		return "threshold", fmt.Errorf("the threshold is %g: it must be above 0 and at most 1", threshold)
	case clip != "" && !filepath.IsLocal(clip):
		return "clip", fmt.Errorf("the clip %s lies outside the scenario's folder: copy it there", f.Clip)
	}
	e := &Edge{
		From: from, To: to, Action: f.Action, Emotion: target, Threshold: float32(threshold),
		Length: seconds(f.Seconds), Caption: cmp.Or(f.Caption, from.Player), Clip: clip,
		HasTarget: knownTarget, Words: words,
	}
	for _, name := range on {
		e.On = append(e.On, strings.ToLower(strings.TrimSpace(name)))
	}
	if !e.HasTarget && len(e.On)+len(e.Words) == 0 {
		e.On = []string{End}
	}
	if knownShows {
		e.Shows = &shows
	}
	from.edges = append(from.edges, e)
	s.Edges = append(s.Edges, e)
	return "", nil
}

// findPaths also refuses an edge or node that lies on none.
func (s *Scenario) findPaths(at tomlfile.KeyLines) error {
	budget := 500 * maxPaths // steps of the search, which blind alleys can use up without finding a path
	visited, used := map[*Node]bool{}, map[any]bool{}
	var walk func(*Node, Path)
	walk = func(n *Node, p Path) {
		budget--
		if budget < 0 || visited[n] || len(s.Paths) > maxPaths {
			return
		}
		if len(n.edges) == 0 && len(p) > 0 {
			s.Paths = append(s.Paths, slices.Clone(p))
			for _, e := range p {
				used[e], used[e.From], used[e.To] = true, true, true
			}
		}
		visited[n] = true
		for _, e := range n.edges {
			walk(e.To, append(p, e))
		}
		visited[n] = false
	}
	walk(s.Nodes[0], nil)
	if budget < 0 || len(s.Paths) > maxPaths {
		return at.Errorf("", "the graph branches too much, as a scenario may have %d paths: split it into scenes", maxPaths)
	}
	if len(s.Paths) == 0 {
		return at.Errorf("node.0", "no path leads from the first node to an end, which is a node without edges")
	}
	for i, n := range s.Nodes {
		if !used[n] {
			return at.Errorf(fmt.Sprint("node.", i), "node %s lies on no path from %s to an end: add an edge, or remove it", n.Name, s.Nodes[0].Name)
		}
	}
	for i, e := range s.Edges {
		if !used[e] {
			return at.Errorf(fmt.Sprint("edge.", i), "edge %s lies on no path, as a path repeats no node: remove it", e)
		}
	}
	return nil
}

// LoadRecordable is Load for an actor's work, which needs paths.
func LoadRecordable(files fs.FS, path string) (*Scenario, error) {
	s, err := Load(files, path)
	if err != nil {
		return nil, err
	}
	return s, s.unrecordable
}
