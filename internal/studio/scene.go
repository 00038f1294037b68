package studio

import (
	"errors"

	"facebridge/internal/acting"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/scenario"
)

// sceneGraph is the scenario that the character follows, as the Scene tab shows it.
type sceneGraph struct {
	Rows  list[list[scenario.Line]] `json:"rows"` // of nodes, from the first down
	Edges list[graphEdge]           `json:"edges"`

	of *scenario.Scenario
}

type graphEdge struct {
	scenario.Answer
	Label string `json:"label"`
}

// sceneGraph takes nil for none.
func (h *hub) sceneGraph(s *scenario.Scenario) sceneGraph {
	if s == nil {
		return sceneGraph{}
	}
	if known := h.graph.Load(); known != nil && known.of == s {
		return *known
	}
	g := sceneGraph{of: s}
	for _, row := range s.Rows() {
		var lines list[scenario.Line]
		for _, n := range row {
			line := scenario.Line{Name: n.Name, Say: n.Say}
			if n.Emotion != nil {
				line.Emotion = n.Emotion.String()
			}
			lines = append(lines, line)
		}
		g.Rows = append(g.Rows, lines)
	}
	for _, e := range s.Edges {
		g.Edges = append(g.Edges, graphEdge{scenario.Answer{From: e.From.Name, To: e.To.Name, On: e.On, Words: e.Words}, e.Label()})
	}
	h.graph.Store(&g)
	return g
}

// startAt brings a stand-in, unless a real visitor is there.
func (h *hub) startAt(owner acting.Owner, node string) error {
	if s, _ := h.station.Pipeline.Performer.Scenario(); s == nil || !s.IsScene {
		return errors.New("only a scene can start at any node: give a node a line to say")
	}
	status := h.station.Status()
	if status.Origin.Scripted() || !status.Update.Present {
		h.sliders.Do(owner, input.LookBack)
	}
	h.station.Handle(pipeline.StartAt{Node: node})
	return nil
}

func (h *hub) hear(text string) { h.station.Handle(pipeline.Heard{Text: text}) }
