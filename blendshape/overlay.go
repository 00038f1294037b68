package blendshape

import "facebridge/internal/face/animation"

// The layers in this file apply what the input lays over the face. Each does nothing without an overlay.

// moodLayer adds the poses of the mind's own emotions, such as boredom.
type moodLayer struct{ shown [channelCount]smoother }

func (m *moodLayer) apply(p *pose, now *tick) {
	const settle = 0.5 // seconds; a mood that is forgotten ends at once, and the face must not
	if now.input.Overlay == nil {
		return
	}
	var smoothed animation.Pose
	pace := paceFor(now.elapsed, seconds(settle))
	for i, x := range &now.input.Overlay.Mood {
		smoothed[i] = float32(m.shown[i].follow(float64(x), pace))
	}
	p.layOver(&smoothed)
}

// animationLayer adds the gestures that are playing.
type animationLayer struct{}

func (animationLayer) apply(p *pose, now *tick) {
	const lidsMoving = 0.05
	if o := now.input.Overlay; o != nil {
		p.layOver(&o.Gestures)
		now.carried = o.Carried
		now.lidsInUse = max(o.Gestures[eyeBlink[0]], o.Gestures[eyeBlink[1]]) > lidsMoving
	}
}

// speechLayer gives the jaw and lips to the line that is spoken, and lets the brows and head take part.
type speechLayer struct{}

func (speechLayer) apply(p *pose, now *tick) {
	if o := now.input.Overlay; o != nil {
		var emphasis animation.Pose
		emphasis.Add(&o.Emphasis, float32(min(now.movement(), 1.5)))
		p.layOver(&emphasis)
		now.talk = o.Talk
		p.speak(&o.Speech)
	}
}

// outsideLayer applies what another program sends: its lip-sync, or a puppeteer's shapes.
type outsideLayer struct{}

func (outsideLayer) apply(p *pose, now *tick) {
	if o := now.input.Overlay; o != nil {
		p.speak(&o.OutsideMouth)
		p.layOver(&o.Outside)
		if o.Speech.Share > 0 || o.OutsideMouth.Share > 0 {
			p[mouthClose] = min(p[mouthClose], p[jawOpen]) // beyond that, the lips pass through each other
		}
	}
}

// layOver adds a pose. A shape's value covers that share of the way that is left to 1, or if
// negative to 0. So a movement still shows on a strong expression, and never wipes it.
func (p *pose) layOver(over *animation.Pose) {
	for i, x := range over {
		switch {
		case x == 0:
		case i >= Count:
			p[i] += x
		case x > 0:
			p[i] += min(x, 1) * max(1-p[i], 0)
		default:
			p[i] *= max(1+x, 0)
		}
	}
	for side, lid := range eyeBlink {
		p[eyeWide[side]] *= 1 - min(max(over[lid], 0), 1)
	}
}

// speak replaces the jaw and lips, so that they close whatever the emotion does. The corners of
// the mouth keep the emotion, and give way only as far as they must for the lips to round.
func (p *pose) speak(mouth *animation.Mouth) {
	const smileLostToRounding = 0.45
	if mouth.Share == 0 {
		return
	}
	for i, isLip := range animation.IsLip {
		if isLip {
			p[i] *= 1 - mouth.Share
		}
	}
	rounded := min(max(mouth.Pose[mouthPucker], mouth.Pose[mouthFunnel], 0), 1)
	for side := range 2 {
		p[mouthSmile[side]] *= 1 - smileLostToRounding*rounded
		p[mouthStretch[side]] *= 1 - rounded
	}
	p.layOver(&mouth.Pose)
}
