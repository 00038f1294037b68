package blendshape

import (
	"math"

	"facebridge/emotion"
)

// Times are in seconds, and angles in degrees.
const (
	lookAfterFor   = 2.6 // at where the player has gone
	lookAfterAngle = 12  // beyond where they were last seen, if that was at the edge of the picture
	// Above this much surprise, fear or anger, the character does not take its eyes off the player.
	// Nor does it while an expression begins, so that the player sees who it is meant for.
	staresAbove = 0.35
)

// attention decides when the eyes leave the player. People look at a partner for about three
// seconds, and longer while they listen. Then they glance away for about one, mostly to the side.
type attention struct {
	dice dice

	away        bool
	until       float64    // when it looks away, or back
	thinksUntil float64    // until then, no expression cuts the glance short
	offset      [2]float64 // of the glance: up, and to the character's right
	parting     [2]float64 // where to look once the player has gone
	partsAt     float64    // when that look ends
}

// adjust takes where the player is, or with nobody there where the eyes would wander, and returns where they look.
func (a *attention) adjust(target [2]float64, now *tick) [2]float64 {
	life, t := min(now.movement(), 1.5), now.seconds
	if !now.input.Present {
		a.away = false
		a.until = max(a.until, t+1.5)
		if t >= a.partsAt {
			return target
		}
		share := min(life, 1)
		return [2]float64{target[0] + share*(a.parting[0]-target[0]), target[1] + share*(a.parting[1]-target[1])}
	}
	beyond := lookAfterAngle * min(max(4*target[1]/viewWidth, -1), 1)
	a.parting, a.partsAt = [2]float64{target[0], target[1] + beyond}, t+lookAfterFor

	a.advance(now)
	if !a.away {
		return target
	}
	return [2]float64{target[0] + life*a.offset[0], target[1] + life*a.offset[1]}
}

func (a *attention) advance(now *tick) {
	t, d, e := now.seconds, &a.dice, now.emotions
	switch {
	case now.talk.Ends:
		a.away, a.until = false, max(a.until, t+2)
	case now.talk.Begins: // People look away as they start to speak, and back as they finish (Kendon, 1967).
		a.away, a.until, a.thinksUntil = true, t+d.between(0.6, 1), t+1
		a.offset = [2]float64{d.between(-3, 6), d.sign() * d.between(10, 15)}
	case a.away && t < min(a.until, a.thinksUntil):
	case now.arrival:
		a.away, a.until = false, t+d.between(3, 5)
	case now.reacting, max(e[emotion.Surprised], e[emotion.Scared], e[emotion.Angry]) > staresAbove:
		a.away, a.until = false, max(a.until, t+1)
	case t < a.until:
	case a.away:
		a.away, a.until = false, t+d.between(2.2, 6.5)
	case now.input.Talking && d.chance(0.6):
		a.until = t + d.between(1.5, 3)
	default:
		a.away, a.until = true, t+d.between(0.6, 1.5)
		a.offset = [2]float64{d.between(-6, 3), d.sign() * d.between(11, 19)}
		if d.chance(0.25 + 0.6*float64(e[emotion.Sad])) {
			a.offset = [2]float64{-d.between(10, 15), math.Copysign(d.between(2, 8), a.offset[1])}
		}
	}
}
