package blendshape

// blinkLayer shuts the eyes now and then.
type blinkLayer struct {
	dice dice

	blink   pulse   // the present or the last one
	due     float64 // when the next one comes, in seconds
	planned float64 // the rate a minute for which that was drawn
}

func (l *blinkLayer) apply(p *pose, now *tick) {
	var closure float64
	if now.options.Blinks > 0 {
		closure = max(l.closure(now), now.actorBlink)
	}

	// Rigs add their lid shapes up, so a blink takes over from the others.
	blink := float32(closure)
	for side := range 2 {
		p[eyeBlink[side]] += blink * (1 - p[eyeBlink[side]])
		p[eyeWide[side]] *= 1 - blink
		p[eyeSquint[side]] *= 1 - blink
	}
}

// closure returns how far the lids are shut. A large shift of gaze, or a pause in speech, brings the next blink
// forward and adds none, so the rate stays as asked. So does one of the actor's own blinks.
func (l *blinkLayer) closure(now *tick) float64 {
	t, d, period := now.seconds, &l.dice, 60/now.options.Blinks
	if l.planned != now.options.Blinks {
		l.planned, l.due = now.options.Blinks, t+period*d.between(0.2, 1)
	}
	if now.actorBlink > 0.5 {
		l.due = max(l.due, t+2*period)
	}
	if now.lidsInUse { // a blink would hide a wink
		l.due = max(l.due, t+0.4)
	}
	withGaze := now.gazeShift && !now.lidsInUse && l.due-t < period && d.chance(0.7)
	inPause := now.talk.Pauses && !now.lidsInUse && now.variety() > 0 && t-l.blink.start > 1 && l.due-t < 2*period
	if t >= l.blink.end() && (t >= l.due || withGaze || inPause) {
		variety := min(now.options.Life, 1)
		vary := func(usual, low, high float64) float64 { return usual + variety*(d.between(low, high)-usual) }
		l.blink = pulse{start: t, rise: vary(0.07, 0.06, 0.1), hold: vary(0.04, 0.015, 0.06), fall: vary(0.16, 0.15, 0.3), size: 1}
		if d.chance(0.15) { // the lids do not always meet
			l.blink.size = vary(1, 0.65, 0.85)
		}
		// Most gaps are short and a few are long. Their mean is one period.
		gap := d.between(0, 1)
		l.due = max(l.due, t) + period*(0.25+0.5*gap+1.5*gap*gap)
	}
	return l.blink.at(t)
}
