package station

import (
	"facebridge/internal/character/mind"
	"facebridge/internal/pipeline"
	"facebridge/osc"
)

// Sender is an pipeline.Sink that sends to OSC targets. It is not safe for concurrent use.
type Sender struct {
	*osc.Sender
	SoundsAt string // the address under which the lines' sounds are served, if they are

	// These are filled anew at each tick, so that converting allocates nothing.
	update osc.Update
	shapes []osc.Shape
	mind   osc.Mind

	retired retired
}

// NewSender opens the sockets for targets, written as for osc.NewSender.
func NewSender(targets ...string) (*Sender, error) {
	sender, err := osc.NewSender(targets...)
	if err != nil {
		return nil, err
	}
	return &Sender{Sender: sender}, nil
}

// Send sends one tick to every target.
func (s *Sender) Send(u *pipeline.Update) error {
	s.retired.notice(u)
	s.update = osc.Update{
		Time: u.Time, Weights: u.Weights, Rig: s.convertRig(u.Rig), Head: u.Head, Character: u.Character,
		Player: u.Player, Present: u.Present, Source: osc.Source(u.Source), Node: u.Node, Mind: s.convertMind(u.Mind),
		Signals: u.Signals,
		Animations: osc.Animations{
			Newest: u.Animation.Newest, Playing: u.Animation.Playing, Started: u.Animation.Started,
			Line: u.Line.Name, Text: u.Line.Text, Position: u.Line.Position, LineStarts: u.Line.Says,
		},
	}
	if u.Voice.Sound != nil && s.SoundsAt != "" {
		s.update.Animations.Sound, s.update.Animations.SoundPosition = s.SoundsAt+u.Voice.Sound.ID(), u.Voice.Position
	}
	s.retired.addZeros(&s.update)
	return s.Sender.Send(&s.update)
}

func (s *Sender) convertRig(rig []pipeline.Shape) []osc.Shape {
	if rig == nil {
		return nil
	}
	s.shapes = s.shapes[:0]
	for _, shape := range rig {
		s.shapes = append(s.shapes, osc.Shape(shape))
	}
	return s.shapes
}

func (s *Sender) convertMind(m *mind.State) *osc.Mind {
	if m == nil {
		return nil
	}
	s.mind = osc.Mind{
		Moods: appendLevels(s.mind.Moods[:0], m.Moods), Trust: appendLevels(s.mind.Trust[:0], m.Trust),
		Goal: m.Goal, Action: m.Action, Focus: m.Focus, Say: m.Say,
	}
	return &s.mind
}

func appendLevels(converted []osc.Level, levels []mind.Level) []osc.Level {
	for _, level := range levels {
		converted = append(converted, osc.Level(level))
	}
	return converted
}
