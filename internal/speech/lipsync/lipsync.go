// Package lipsync makes a speaking face. With a Reading, which knows when each phoneme sounds, the lips close and round
// where they should, and the brows and head mark the stressed words. From a sound alone, the jaw follows the strength of
// the vowels' formants, and the lips how dark or bright the voice is. From a text alone, the mouth follows the spelling.
package lipsync

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"facebridge/internal/face/animation"
	"facebridge/internal/face/arkit"
	"facebridge/internal/speech/sound"
)

// jawWeights turn the fourth root of each band's power, as a share of a loud vowel's, into jawOpen. They are a
// ridge regression on the eleven clips of docs/developing/measurements.md, scaled to open as far as those speakers did.
var jawWeights = bands{murmur: -0.18, openFormant: 0.13, middle: 0.35, frontFormant: 0.42, hiss: -0.08}

const widestJaw = 0.6

// The remaining numbers were set by looking at the same clips. All are in decibels.
const (
	quietestVoice = -65 // of full height
	voiceRange    = 32  // under a loud vowel, a sound no longer moves the mouth
	overNoise     = 5   // a voice must stand out from the pauses by this much,
	leastRange    = 18  // unless that would leave it less than this
	fadeIn        = 10  // from the quietest sound that moves the mouth to one that counts in full

	roundedFrom, roundedFully = 6, 18    // darker than the speaker's usual vowel, as in oo and w
	spreadFrom, spreadFully   = 2, 12    // brighter than that, as in ee and s
	lipsFrom, lipsFully       = -26, -14 // the whole sound, against a loud vowel
)

// The shapes of fully rounded and fully spread lips.
var (
	rounded = map[string]float64{"mouthPucker": 0.7, "mouthFunnel": 0.3}
	spread  = map[string]float64{"mouthStretchLeft": 0.25, "mouthStretchRight": 0.25, "mouthLowerDownLeft": 0.35, "mouthLowerDownRight": 0.35}
)

// FromSound returns the movement of jaw and lips for a recording of one voice, however loud that is. The mouth is shut in silence.
func FromSound(s *sound.Sound) *animation.Animation {
	return fromBands(bandsOf(s), s.Duration().Seconds())
}

func fromBands(frames []bands, seconds float64) *animation.Animation {
	v := voiceOf(frames)
	jaw, rounding, spreading := make([]float64, len(frames)), make([]float64, len(frames)), make([]float64, len(frames))
	for i, f := range frames {
		jaw[i] = v.jaw(f)
		rounding[i], spreading[i] = v.lips(f)
	}
	a := &animation.Animation{Seconds: seconds, Speech: true}
	setCurves(a, jaw, map[string]float64{"jawOpen": 1})
	setCurves(a, rounding, rounded)
	setCurves(a, spreading, spread)
	return a
}

func decibels(power float64) float64 { return 10 * math.Log10(power+1e-12) }

// ramp rises from 0 to 1 as x goes from one value to another.
func ramp(x, from, to float64) float64 { return min(max((x-from)/(to-from), 0), 1) }

// formants returns the level of the bands in which an open mouth shows.
func (b bands) formants() float64 { return decibels(b[openFormant] + b[middle] + b[frontFormant]) }

// darkness returns by how many decibels the low bands outweigh the others.
func (b bands) darkness() float64 {
	return decibels(b[murmur]+b[openFormant]) - decibels(b[middle]+b[frontFormant]+b[hiss])
}

// voice is what is usual for one recording, in decibels.
type voice struct {
	loud         float64 // the formants of a loud vowel
	quietest     float64 // those of the quietest sound that is speech
	quietestHiss float64 // an s has almost no formants
	darkness     float64
}

func voiceOf(frames []bands) voice {
	levels, hisses := make([]float64, len(frames)), make([]float64, len(frames))
	for i, f := range frames {
		levels[i], hisses[i] = f.formants(), decibels(f[hiss])
	}
	slices.Sort(levels)
	slices.Sort(hisses)
	firstSpoken, _ := slices.BinarySearch(levels, levels[len(levels)-1]-voiceRange)
	v := voice{loud: stat.Quantile(0.9, stat.Empirical, levels[firstSpoken:], nil)}
	noise := stat.Quantile(0.1, stat.Empirical, levels, nil)
	v.quietest = max(quietestVoice, v.loud-voiceRange, min(noise+overNoise, v.loud-leastRange))
	v.quietestHiss = max(quietestVoice, stat.Quantile(0.1, stat.Empirical, hisses, nil)+overNoise)

	var vowels []float64
	for _, f := range frames {
		if f.formants() >= v.loud-leastRange {
			vowels = append(vowels, f.darkness())
		}
	}
	slices.Sort(vowels)
	v.darkness = vowels[len(vowels)/2]
	return v
}

// speaking returns how surely a frame is speech, from 0 to 1.
func (v voice) speaking(f bands) float64 { return ramp(f.formants(), v.quietest, v.quietest+fadeIn) }

func (v voice) jaw(f bands) (open float64) {
	for band, power := range f {
		open += jawWeights[band] * math.Pow(10, (decibels(power)-v.loud)/40)
	}
	return v.speaking(f) * min(max(open, 0), widestJaw)
}

func (v voice) lips(f bands) (rounding, spreading float64) {
	var power float64
	for _, band := range f {
		power += band
	}
	hissing := ramp(decibels(f[hiss]), v.quietestHiss, v.quietestHiss+fadeIn)
	sure := max(v.speaking(f), hissing) * ramp(decibels(power)-v.loud, lipsFrom, lipsFully)
	darker := f.darkness() - v.darkness
	return sure * ramp(darker, roundedFrom, roundedFully), sure * ramp(-darker, spreadFrom, spreadFully)
}

// setCurves smooths a value for each frame, and gives each of the shapes its share of it.
func setCurves(a *animation.Animation, values []float64, shares map[string]float64) {
	// A bell with a deviation of 30 ms: a mouth has mass, and starts to move before its sound.
	bell := [...]float64{0.04, 0.11, 0.215, 0.27, 0.215, 0.11, 0.04}
	for i := range values {
		var smooth float64
		for j, weight := range bell {
			if at := i + j - len(bell)/2; at >= 0 && at < len(values) {
				smooth += weight * values[at]
			}
		}
		for name, share := range shares {
			curve := &a.Curves[arkit.Index(name)]
			*curve = append(*curve, animation.Key{Seconds: float64(i) / frameRate, Value: float32(share * smooth)})
		}
	}
}
