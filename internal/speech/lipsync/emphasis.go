package lipsync

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"facebridge/internal/face/animation"
)

const (
	emphasisRate = 25 // keys a second
	// People mark about one word in this many seconds, and not every stressed one.
	betweenBeats = 0.6
)

// stroke is a movement that comes and goes. Its amounts are by the names of channels.
type stroke struct {
	peak, reach float64 // seconds
	amounts     map[string]float64
}

// emphasis returns what the brows and the head do: they rise with a breath, mark the stressed words, and lift for a question.
func (r Reading) emphasis(frames []bands) *animation.Animation {
	strokes := []stroke{{-0.02, breathSeconds, map[string]float64{"headPitch": 1.6, "browInnerUp": 0.08, "noseSneer": 0.04}}}
	for rank, beat := range r.beats(frames) {
		// A beat's number stands in for chance, so that a sentence is always acted in the same way.
		variety := math.Sin(37*beat + float64(len(r.Phonemes)))
		size := max(1-0.15*float64(rank), 0.55)
		strokes = append(strokes,
			stroke{beat + 0.05, 0.26, map[string]float64{"headPitch": -3 * size}},
			stroke{beat, 0.6, map[string]float64{"headYaw": 2.2 * variety, "headRoll": 1.3 * math.Cos(91*beat)}})
		if rank%2 == 0 {
			strokes = append(strokes, stroke{beat - 0.03, 0.32, map[string]float64{"browInnerUp": 0.3 * size, "browOuterUp": 0.4 * size, "eyeWide": 0.12 * size}})
		}
	}
	for _, p := range r.Phonemes {
		if p.Symbol == '?' {
			strokes = append(strokes, stroke{p.Start + 0.05, 0.65, map[string]float64{"browInnerUp": 0.4, "browOuterUp": 0.45, "headPitch": 3.5, "headRoll": 3.5}})
		}
	}

	a := &animation.Animation{Seconds: r.Sound.Duration().Seconds()}
	for name := range strings.FieldsSeq("headPitch headYaw headRoll browInnerUp browOuterUp eyeWide noseSneer") {
		var curve animation.Curve
		for t := -breathSeconds; t < a.Seconds+1.0/emphasisRate; t += 1.0 / emphasisRate {
			var sum float64
			for _, s := range strokes {
				sum += s.amounts[name] * bump(t, s.peak, s.reach)
			}
			curve = append(curve, animation.Key{Seconds: t, Value: float32(sum)})
		}
		for _, channel := range animation.FindChannels(name) {
			a.Curves[channel] = curve
		}
	}
	return a
}

// beats returns the times of the stressed vowels that stand out most, by length and loudness, the strongest first.
func (r Reading) beats(frames []bands) (times []float64) {
	middle := func(p Phoneme) float64 { return (p.Start + p.End) / 2 }
	weight := func(p Phoneme) float64 {
		return (p.End - p.Start) * math.Pow(10, frames[min(int(middle(p)*frameRate), len(frames)-1)].formants()/40)
	}
	stressed := slices.DeleteFunc(slices.Clone(r.Phonemes), func(p Phoneme) bool { return !p.Stressed })
	slices.SortStableFunc(stressed, func(a, b Phoneme) int { return cmp.Compare(weight(b), weight(a)) })
	for _, p := range stressed {
		if !slices.ContainsFunc(times, func(t float64) bool { return math.Abs(t-middle(p)) < betweenBeats }) {
			times = append(times, middle(p))
		}
	}
	return times
}
