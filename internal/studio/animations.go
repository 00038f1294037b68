package studio

import (
	"fmt"
	"strings"

	"facebridge/internal/pipeline"
	"facebridge/internal/station"
)

func (h *hub) play(name string) error {
	if h.station.Pipeline.Performer.Character().Animations[name] == nil {
		return fmt.Errorf("the character has no animation named %.70q", name)
	}
	h.station.Handle(pipeline.Play{Name: name, Strength: 1})
	return nil
}

type listedAnimation struct {
	Name    string  `json:"name"`
	IsLine  bool    `json:"isLine"`
	Text    string  `json:"text"`
	Seconds float64 `json:"seconds"`
	Sound   string  `json:"sound"` // the id of its recording; empty without one
}

func (h *hub) listAnimations() (all list[listedAnimation]) {
	running := h.station.Pipeline.Performer.Character()
	for _, name := range running.AnimationNames() {
		a := running.Animations[name]
		all = append(all, listedAnimation{
			Name: name, IsLine: a.IsLine, Text: a.Text, Seconds: a.Seconds(), Sound: a.Sound.ID(),
		})
	}
	return all
}

type animationState struct {
	Playing     list[string] `json:"playing"` // oldest first
	Line        *lineState   `json:"line"`
	Unknown     uint64       `json:"unknown"` // names of animations, layers, events and facts that were ignored
	LastUnknown string       `json:"lastUnknown"`
}

// lineState is the line that is being spoken. Its times are in seconds.
type lineState struct {
	Name     string  `json:"name"`
	Text     string  `json:"text"`
	Position float64 `json:"position"`
	Seconds  float64 `json:"seconds"`
}

func animationStateOf(status station.Status) animationState {
	s := animationState{
		Playing: strings.Fields(status.Update.Animation.Playing),
		Unknown: status.Ignored.Unknown, LastUnknown: status.Ignored.LastUnknown,
	}
	if line := status.Update.Line; line.Name != "" {
		s.Line = &lineState{Name: line.Name, Text: line.Subtitle, Position: line.Position.Seconds(), Seconds: line.Length.Seconds()}
	}
	return s
}
