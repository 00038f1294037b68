package calibration

import (
	"slices"
	"time"

	"facebridge/emotion"
)

const (
	remembered = 300 // readings: half a minute of rest
	trusted    = 15  // readings, from which on the profile counts in full

	// A calm reading is learned this often. A faint look is learned more slowly, so that only one which never
	// leaves a face becomes its rest. A faint smile is given longest, as visitors often arrive with one.
	calmEvery, lookEvery, smileEvery = 100 * time.Millisecond, 700 * time.Millisecond, 2 * time.Second

	calmLevel = 0.3 // no emotion of a calm reading reaches this
	// No face rests at these values, so they are never learned, however early or long they are shown.
	plainSmile, plainLook = 0.55, 0.85
)

// Auto learns each new player's resting face while they play. The zero value is ready for use.
type Auto struct {
	player, person int
	rest           []emotion.Vector
	profile        Profile
	started        bool
	waitingSince   time.Duration // when a reading was last learned, or was too plain for that
}

// Reset forgets the player.
func (a *Auto) Reset() { *a = Auto{rest: a.rest[:0]} }

// Apply learns from the next sample, and returns it calibrated as far as is known.
func (a *Auto) Apply(s emotion.Sample) emotion.Sample {
	raw, ok := uncalibrated(s)
	if !ok {
		return s
	}
	raw = raw.Clamp()
	if !a.started || s.Player != a.player || s.Person != a.person || s.Time < a.waitingSince {
		a.Reset()
		a.started, a.player, a.person, a.waitingSince = true, s.Player, s.Person, s.Time
	}
	trust := min(float32(len(a.rest))/trusted, 1)
	s.Values = raw.Lerp(a.profile.applyLevels(raw), trust)

	switch {
	case raw[emotion.Happy] >= plainSmile || strongestExpression(raw) >= plainLook:
		a.waitingSince = s.Time
	case s.Time-a.waitingSince >= learningInterval(s.Values):
		a.waitingSince = s.Time
		a.learn(raw)
	}
	return s
}

func strongestExpression(v emotion.Vector) float32 { return slices.Max(v[emotion.Happy:]) }

func learningInterval(calibrated emotion.Vector) time.Duration {
	switch {
	case calibrated[emotion.Happy] >= calmLevel:
		return smileEvery
	case strongestExpression(calibrated) >= calmLevel:
		return lookEvery
	default:
		return calmEvery
	}
}

func (a *Auto) learn(raw emotion.Vector) {
	if len(a.rest) == remembered {
		a.rest = slices.Delete(a.rest, 0, 1)
	}
	a.rest = append(a.rest, raw)
	for label := emotion.Happy; label < emotion.Count; label++ {
		// These readings are not all of rest, so their spread is no sway: it would hide the expressions that caused it.
		rest, _ := quantiles(a.rest, label)
		a.profile.Levels[label] = Level{Rest: rest}
	}
}
