package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"facebridge/internal/files/tomlfile"
)

// The methods in this file return the scenario's text with one change, and all else as it was.

// NewText returns the text of a scene with one node.
func NewText(node Line) []byte {
	return (&Scenario{Text: []byte("version = 1\n")}).WithLine(node)
}

// Line is what a curator writes of a node.
type Line struct {
	Name    string `json:"name"`
	Say     string `json:"say"`
	Emotion string `json:"emotion"`
}

// Answer is what a curator writes of an edge.
type Answer struct {
	From  string   `json:"from"`
	To    string   `json:"to"`
	On    []string `json:"on"`
	Words []string `json:"words"`
}

func (s *Scenario) indexOf(name string) int { return slices.Index(s.Nodes, s.node(name)) }

// WithLine changes a node, or adds it if there is none of that name.
func (s *Scenario) WithLine(line Line) []byte {
	text, index := s.Text, s.indexOf(line.Name)
	if index < 0 {
		index = len(s.Nodes)
		text = tomlfile.AppendTable(text, "node", index, []tomlfile.Field{{Key: "name", Text: line.Name}})
	}
	text = tomlfile.SetText(text, strings.Join(strings.Fields(line.Say), " "), "node", strconv.Itoa(index), "say")
	return tomlfile.SetText(text, line.Emotion, "node", strconv.Itoa(index), "emotion")
}

// WithoutNode removes a node, and the edges to and from it.
func (s *Scenario) WithoutNode(name string) []byte {
	text, node := s.Text, s.node(name)
	for i, e := range slices.Backward(s.Edges) {
		if e.From == node || e.To == node {
			text = tomlfile.RemoveTable(text, "edge", i)
		}
	}
	return tomlfile.RemoveTable(text, "node", s.indexOf(name))
}

// WithAnswer changes the edge of a number, which must still leave the same node. With a negative number it adds one.
func (s *Scenario) WithAnswer(index int, answer Answer) ([]byte, error) {
	text := s.Text
	if index < 0 {
		index = len(s.Edges)
		text = tomlfile.AppendTable(text, "edge", index, []tomlfile.Field{{Key: "from", Text: answer.From}})
	} else if err := s.checkEdge(index, answer.From); err != nil {
		return nil, err
	}
	key := func(name string) []string { return []string{"edge", strconv.Itoa(index), name} }
	text = tomlfile.SetText(text, answer.To, key("to")...)
	if len(answer.On) > 1 {
		text = tomlfile.SetList(text, answer.On, key("on")...)
	} else {
		text = tomlfile.SetText(text, strings.Join(answer.On, ""), key("on")...)
	}
	return tomlfile.SetList(text, answer.Words, key("words")...), nil
}

// WithoutEdge removes the edge of a number, which must still leave a node.
func (s *Scenario) WithoutEdge(index int, from string) ([]byte, error) {
	return tomlfile.RemoveTable(s.Text, "edge", index), s.checkEdge(index, from)
}

func (s *Scenario) checkEdge(index int, from string) error {
	if index < 0 || index >= len(s.Edges) || s.Edges[index].From != s.node(from) {
		return fmt.Errorf("the answers of %.40s have changed meanwhile: try again", from)
	}
	return nil
}
