package pipeline

import (
	"cmp"
	"sync"
	"time"

	"facebridge/calibration"
	"facebridge/controller"
	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/character/mind"
	"facebridge/internal/pipeline/signals"
	"facebridge/models"
)

// Perception is what the character has made of the samples so far. It is a plain
// value, so a copy can be handed to the goroutine that ticks.
type Perception struct {
	Reaction controller.Reaction

	player   emotion.Sample // the last one with a face, calibrated
	signals  signals.State
	scripted bool // the player is the demo or the sliders
	input    int  // counts the calls of NewPlayer
	standIn  bool // the last of those was for a stand-in
}

// Reader names the reader of the last face that was seen, if its sample does.
func (seen Perception) Reader() string { return seen.player.Reader }

// Calibrated returns the emotions of the last face that was seen.
func (seen Perception) Calibrated() emotion.Vector { return seen.player.Values }

// playerAt returns what is known of the player at a time. Looking away is not leaving:
// a player whose face has turned out of sight stays present for a while, and shows nothing.
func (seen *Perception) playerAt(t time.Duration) mind.Player {
	read := seen.Reaction.Present(t)
	visit := seen.signals.Stay.At(t)
	player := mind.Player{
		Number: visit.Number, Passing: visit.Passing, Hidden: visit.Hidden, WalkedOff: visit.WalkedOff,
		Signals: seen.signals.At(t, read), Scripted: seen.scripted,
	}
	switch {
	case read:
		player.Present = true
		player.Values = seen.player.Values
	case player.Signals.LookingAway:
		player.Present = true
		player.Values = emotion.Rest()
	}
	return player
}

// Perceiver is the half of a character that works once a frame. It is safe for concurrent use.
type Perceiver struct {
	mu         sync.Mutex
	calibrator calibration.Calibrator // nil for none
	options    controller.Options
	team       *controller.Controller
	chosen     bool         // the team takes the place of the character's
	networks   *models.Team // that the character names, or nil
	signals    signals.Reader
	seen       Perception
}

func newPerceiver(team *models.Team, c character.Character) (*Perceiver, error) {
	p := &Perceiver{options: c.Controller, networks: networksOf(c)}
	if err := p.setTeam(team); err != nil {
		return nil, err
	}
	p.seen.Reaction = p.team.Reaction()
	return p, nil
}

// Perception returns what the character has made of the samples so far.
func (p *Perceiver) Perception() Perception {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seen
}

// Observe takes the next sample. A scripted one is of no person: it is not calibrated, and teaches the mind nothing.
func (p *Perceiver) Observe(s emotion.Sample, scripted bool) Perception {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.calibrator != nil && !scripted {
		s = p.calibrator.Apply(s)
	}
	p.seen.Reaction = p.team.Observe(s)
	p.seen.signals = p.signals.Observe(s)
	p.seen.scripted = scripted
	if s.Face {
		p.seen.player = s
	}
	return p.seen
}

// NewPlayer makes a stranger of whoever is observed next. It is for a change of input, since
// each input numbers its players from 1. The team and the calibration forget at once. The mind
// and the scenario forget at the first tick with the next perception, so that a tick that is
// still under way with the last one cannot show them the last player again.
//
// A stand-in is a scripted input that goes on with the scene: the mind forgets nothing.
func (p *Perceiver) NewPlayer(standIn bool) {
	p.forget()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seen = Perception{Reaction: p.team.Reaction(), input: p.seen.input + 1, standIn: standIn}
}

func (p *Perceiver) forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.team.Reset()
	p.signals = signals.Reader{}
	if auto, ok := p.calibrator.(*calibration.Auto); ok {
		auto.Reset()
	}
}

// Calibrator returns nil if there is no calibration.
func (p *Perceiver) Calibrator() calibration.Calibrator {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.calibrator
}

// SetCalibrator changes the calibration. With nil there is none.
func (p *Perceiver) SetCalibrator(c calibration.Calibrator) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.calibrator = c
}

func networksOf(c character.Character) *models.Team {
	if c.Team == nil {
		return nil
	}
	return c.Team.Networks
}

func (p *Perceiver) setTeam(team *models.Team) (err error) {
	p.mu.Lock()
	p.chosen, team = team != nil, cmp.Or(team, p.networks)
	p.mu.Unlock()
	if team == nil {
		team, err = models.BundledTeam()
	}
	if err != nil {
		return err
	}
	next, err := controller.New(team, controller.DefaultOptions()) // This takes too long to hold up frames for.
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.team = next
	return p.team.SetOptions(p.options)
}

func (p *Perceiver) setCharacter(c character.Character) error {
	p.mu.Lock()
	changesTeam := !p.chosen && networksOf(c) != p.networks
	p.options, p.networks = c.Controller, networksOf(c)
	err := p.team.SetOptions(c.Controller)
	p.mu.Unlock()
	if changesTeam {
		return p.setTeam(nil)
	}
	return err
}
