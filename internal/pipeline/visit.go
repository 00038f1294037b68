package pipeline

import (
	"time"

	"facebridge/internal/character"
	"facebridge/internal/character/mind"
	"facebridge/internal/character/playback"
)

// currentVisit is the stay of the present player. Lines and scenes belong to one.
type currentVisit struct {
	present  bool
	number   int
	lastSeen time.Duration
	isDemo   bool
	adopts   bool // the next face goes on with it, whatever its number

	ended, began bool // at this tick; both when one player takes another's place
}

// changeInput makes a stranger of whoever is seen next, unless that stands in for the player.
func (v *currentVisit) changeInput(standIn bool) {
	v.ended, v.present, v.adopts = v.present && !standIn, v.present && standIn, standIn
}

// follow takes the player at a tick. A mind, which may be nil, has seen them already, and decides when they have left.
func (v *currentVisit) follow(player mind.Player, t time.Duration, running *mind.Mind) {
	here := player.Present && !player.Passing
	if here && v.adopts {
		v.number, v.adopts = player.Number, false
	}
	if here || player.Hidden && !player.Passing {
		v.lastSeen = t
	}
	gone := v.lastSeen != t && (player.WalkedOff && !player.Passing || t-v.lastSeen > mind.DefaultAway)
	if running != nil {
		gone = !running.HasPlayer()
	}
	if v.present && (gone || here && player.Number != v.number) {
		v.present, v.ended = false, true
	}
	if here && !v.present {
		v.present, v.began, v.number = true, true, player.Number
	}
}

// tickVisit ends the lines that were meant for somebody who has left.
func (p *Performer) tickVisit(player mind.Player, t time.Duration) {
	v := &p.visit
	v.follow(player, t, p.mind.running)
	if v.ended {
		// Somebody who tries the character out, while the demo comes and goes, must hear their line to its end.
		p.animations.schedule.EndVisit(v.isDemo)
	}
	if v.began {
		p.animations.schedule.BeginVisit()
	}
	v.isDemo = player.Scripted
}

// cue plays and speaks what the mind asks for. A farewell is left out if the next visitor is there already.
func (p *Performer) cue(state *mind.State) {
	isLate := func(parting bool) bool { return parting && p.visit.present }
	mark := func(ticket *playback.Ticket, parting bool) {
		if ticket != nil {
			ticket.Origin, ticket.Parting = playback.FromMind, parting || p.visit.ended && !p.visit.began
		}
	}
	for _, cued := range state.Play {
		if a := p.character.Animations[cued.Text]; !isLate(cued.Parting) || !a.IsLine || a.Outlasts {
			mark(p.play(cued.Text, 1), cued.Parting)
		}
	}
	if state.Say == "" || isLate(state.SayIsParting) {
		return
	}
	if line := character.NewLine(state.Say, nil); line.Sentences != nil {
		ticket := p.animations.schedule.Play(sayName, line, 1)
		ticket.Said = true
		mark(ticket, state.SayIsParting)
	}
}
