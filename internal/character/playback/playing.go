package playback

import (
	"math/rand/v2"
	"slices"
	"time"

	"facebridge/internal/character"
	"facebridge/internal/face/animation"
	"facebridge/internal/face/arkit"
)

// Times are in seconds.
const (
	blendIn, blendOut = 0.15, 0.3
	// The mouth is taken faster, so that a line's first syllable shows, and faster still from a line that is cut.
	mouthBlendIn, mouthBlendOut = 0.05, 0.2

	speedVariety, sizeVariety = 0.07, 0.12
)

var (
	lids  = animation.FindChannels("eyeBlink")
	looks = slices.Concat(animation.FindChannels("eyeLookUp"), animation.FindChannels("eyeLookDown"), animation.FindChannels("eyeLookIn"), animation.FindChannels("eyeLookOut"))
)

// playing is one play of an animation. After its end it holds its last pose, and blends out.
type playing struct {
	request
	movement    *animation.Animation
	shown       time.Duration // when it starts to blend in
	start, end  time.Duration
	begun       bool // its start has come, which a line with a sound waits for
	over        bool // its end has been reported
	speed, size float64
	mirrored    bool

	before, sentence sentence // of a line that has them: the last two
}

func begin(r request, t time.Duration, random *rand.Rand) playing {
	p := playing{request: r, movement: r.Movement, shown: t, start: t, speed: 1, size: 1}
	if r.Varies {
		p.size += sizeVariety * (2*random.Float64() - 1)
		p.mirrored = r.EitherSide && random.IntN(2) == 0
	}
	if r.Varies && !r.IsLine { // a line must keep time with its sound
		p.speed += speedVariety * (2*random.Float64() - 1)
	}
	p.end = t + duration(r.Seconds()/p.speed)
	if r.hasSentences() {
		p.movement, p.end = r.Own, unknownEnd
	}
	return p
}

func (p *playing) blendedOut(t time.Duration) bool { return p.over && (t-p.end).Seconds() >= blendOut }

func (p *playing) share(t time.Duration, in, out float64) float32 {
	return float32(ease((t-p.shown).Seconds()/in) * (1 - ease((t-p.end).Seconds()/out)))
}

// addTo lays the animation over a face, as it is at time t.
func (p *playing) addTo(face *animation.Overlay, t time.Duration) {
	if p.end < p.start { // it was cut short before it began
		return
	}
	position := (min(t, p.end) - p.start).Seconds() * p.speed
	share, mouthShare := p.share(t, blendIn, blendOut), p.share(t, mouthBlendIn, mouthBlendOut)
	var pose animation.Pose
	for channel, curve := range &p.movement.Curves {
		value := curve.At(position) * p.strength
		switch {
		case p.IsLine && animation.IsLip[channel]:
			face.Speech.Pose[channel] += mouthShare * value
		case slices.Contains(lids, channel): // a smaller wink must still shut the eye
			pose[channel] = share * value
		default:
			pose[channel] = share * value * float32(p.size)
		}
	}
	if p.mirrored {
		pose = mirror(&pose)
	}
	face.Gestures.Add(&pose, 1)
	if p.IsLine {
		face.Speech.Share = min(face.Speech.Share+mouthShare, 1)
		p.before.addTo(face, t, p, mouthShare)
		p.sentence.addTo(face, t, p, mouthShare)
	}
	if slices.ContainsFunc(looks, func(channel int) bool { return len(p.movement.Curves[channel]) > 0 }) {
		face.Carried[0] += pose[animation.HeadPitch]
		face.Carried[1] += pose[animation.HeadYaw]
	}
}

func mirror(p *animation.Pose) (mirrored animation.Pose) {
	for i := range arkit.Count {
		mirrored[i] = p[arkit.Opposite(i)]
	}
	mirrored[animation.HeadPitch] = p[animation.HeadPitch]
	mirrored[animation.HeadYaw] = -p[animation.HeadYaw]
	mirrored[animation.HeadRoll] = -p[animation.HeadRoll]
	return mirrored
}

// ease rises smoothly from 0 to 1 as x does.
func ease(x float64) float64 {
	x = min(max(x, 0), 1)
	return x * x * (3 - 2*x)
}

// request is an animation that was asked for.
type request struct {
	*character.Animation
	*Ticket  // nil for a gesture
	name     string
	strength float32
	asked    time.Duration
}

func (r request) hasSentences() bool { return r.IsLine && r.sentences != nil }
