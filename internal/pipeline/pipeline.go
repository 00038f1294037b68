// Package pipeline joins the parts after the face reader into one character:
//
//	sample → Perceiver (calibration, team, signals) → Perception → Performer (mind, animations, face, rig) → Update
//
// It takes the time as an argument. Bake drives it from a file, and package station in real time.
package pipeline

import (
	"facebridge/internal/character"
	"facebridge/models"
)

// Pipeline is the two halves of a character. They share nothing but the Perception that is passed
// between them, so each may run on its own goroutine, while settings are changed from a third.
type Pipeline struct {
	Perceiver *Perceiver
	Performer *Performer
}

// New sets up both halves for a character. The team takes the place of its own; without either there is the bundled one.
func New(team *models.Team, c character.Character) (Pipeline, error) {
	perceiver, err := newPerceiver(team, c)
	if err != nil {
		return Pipeline{}, err
	}
	performer, err := newPerformer(c)
	return Pipeline{perceiver, performer}, err
}

// SetCharacter takes an edit of the running character, which goes on with its scene, or another character, whose mind
// starts afresh with only what that one has learned. The number tells characters apart, and is 0 for the first.
// After an error, nothing has changed.
func (p Pipeline) SetCharacter(number int, c character.Character) error {
	if err := p.Performer.setCharacter(number, c); err != nil {
		return err
	}
	return p.Perceiver.setCharacter(c)
}

// SetTeam changes the team, as New takes it, and the style that goes with it. The new team starts with a neutral history.
func (p Pipeline) SetTeam(team *models.Team, style Style) error {
	if err := p.Perceiver.setTeam(team); err != nil {
		return err
	}
	style.ofOtherTeam = team != nil
	p.Performer.SetStyle(style)
	return nil
}

// Handle carries out a command.
func (p Pipeline) Handle(c Command) {
	if _, isReset := c.(Reset); isReset {
		p.Perceiver.forget()
	}
	p.Performer.mu.Lock()
	defer p.Performer.mu.Unlock()
	c.applyTo(p.Performer)
}
