package blendshape

import "math"

// Times are in seconds, and angles in degrees.
const (
	// One who has been out of view for less than this is not greeted again.
	greetAgainAfter = 4
	// The attentive look comes and goes within this time.
	interestSettle = 1.5
	// A pause gets a nod only after this much talk, and this long after the last nod. These follow Ward and Tsukahara (2000).
	talkBeforeNod, betweenNods = 0.7, 1.6
	// Listeners mirror a little of a tilt, about 0.6 s late (Hale and others, 2020).
	echoedShare, largestEcho, echoSettle = 0.25, 5, 1.3
)

var (
	browFlash = mustResolve(Mix{"browInnerUp": 0.45, "browOuterUp": 0.55, "eyeWide": 0.15})
	// attentive is a face that is interested in somebody: open eyes, lifted brows, and the start of a smile.
	attentive = mustResolve(Mix{"browInnerUp": 0.1, "browOuterUp": 0.12, "eyeWide": 0.08, "mouthSmile": 0.13, "cheekSquint": 0.06})
)

// listeningLayer answers what the player does: it greets an arrival with a brow flash, looks attentive while
// it has no emotion to show, nods at the pauses in their talk, and echoes a little of their head's tilt.
type listeningLayer struct {
	dice dice

	met      bool // somebody has been present before
	player   int
	lastSeen float64
	flash    pulse
	interest smoother

	talking    bool
	talkBegan  float64
	nod        nod
	echoedTilt smoother
}

func (l *listeningLayer) apply(p *pose, now *tick) {
	l.noticeArrival(now)
	l.noticePause(now)
	var tilt float64
	if player := now.input.Head; now.input.Present && player.Known && !math.IsNaN(float64(player.Roll)) {
		tilt = min(max(-echoedShare*float64(player.Roll), -largestEcho), largestEcho) // as in a mirror
	}
	tilt = l.echoedTilt.follow(tilt, paceFor(now.elapsed, seconds(echoSettle)))

	life, t := now.movement(), now.seconds
	var present float64
	if now.input.Present {
		present = 1
	}
	interest := l.interest.follow(present, paceFor(now.elapsed, seconds(interestSettle)))
	calm := now.calm() // It counts twice, so that even faint concern has no smile in it.
	p.add(attentive, float32(min(now.ownMovement(), 1)*interest*calm*calm))
	p.add(browFlash, float32(min(life, 1.5)*l.flash.at(t)))
	chinUp := pulse{start: l.flash.start, rise: 0.3, hold: 0.1, fall: 0.7, size: 2.5 * l.flash.size}
	p[headPitch] += float32(life * (chinUp.at(t) + l.nod.at(t)))
	p[headRoll] += float32(life * tilt)
}

func (l *listeningLayer) noticeArrival(now *tick) {
	if !now.input.Present {
		return
	}
	if !l.met || now.input.Player != l.player || now.seconds-l.lastSeen > greetAgainAfter {
		d := &l.dice
		l.flash = pulse{start: now.seconds + d.between(0.25, 0.45), rise: 0.16, hold: d.between(0.1, 0.25), fall: 0.3, size: d.between(0.7, 1)}
		now.arrival = true
	}
	l.met, l.player, l.lastSeen = true, now.input.Player, now.seconds
}

func (l *listeningLayer) noticePause(now *tick) {
	t, d := now.seconds, &l.dice
	paused := l.talking && !now.input.Talking && now.input.Present
	if now.input.Talking && !l.talking {
		l.talkBegan = t
	}
	l.talking = now.input.Talking
	rested := l.nod.depth == 0 || t-l.nod.start > betweenNods
	if paused && t-l.talkBegan >= talkBeforeNod && rested {
		l.nod = nod{start: t + d.between(0.05, 0.25), period: d.between(0.34, 0.5), depth: d.between(2, 3.8), dips: float64(1 + d.index(2))}
	}
}

// nod dips the head once or a few times, each time less deeply.
type nod struct{ start, period, depth, dips float64 }

func (n nod) at(t float64) float64 {
	const shrinks = 0.55
	if t <= n.start || t >= n.start+n.dips*n.period {
		return 0
	}
	dip, phase := math.Modf((t - n.start) / n.period)
	return -n.depth * math.Pow(shrinks, dip) * (1 - math.Cos(2*math.Pi*phase)) / 2
}
