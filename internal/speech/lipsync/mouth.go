package lipsync

import (
	"math"
	"strings"

	"facebridge/internal/face/animation"
	"facebridge/internal/face/arkit"
)

const (
	mouthRate = 100 // keys a second

	// Times are in seconds.
	breathSeconds = 0.3
	// A phoneme's pull on the jaw and on the lips fades over these times to either side, so lips round well before an oo.
	jawReach, lipReach = 0.04, 0.04
	// Lips that touch do so for at least the first, which is two frames of a video, and take the second to get there.
	shortestTouch, touchRamp = 0.06, 0.04
	longestTouch             = 0.2

	unstressedSize = 0.7

	vowels = "aɑæɐʌɶeɛəɜɘɤɚiɪɨᵻɯoɔɒøœɵɞuʊʉyʏ"
)

// articulation says how hard a viseme pulls the jaw and the lips to its shape, against its neighbours (Cohen and Massaro, 1993).
type articulation struct {
	symbols   string // of the phonetic alphabet
	jaw, lips float64
}

// articulations were set by eye. A symbol that is not here, such as h, takes the shape of its neighbours.
var articulations = map[string]articulation{
	"sil": {"^$.,;:!?", 0.6, 0.4},
	"PP":  {"pbmɓʙ", 1, 0.1}, // The lips are closed afterwards, and may be round meanwhile.
	"FF":  {"fvɱʋⱱɸβ", 1, 0.1},
	"TH":  {"θð", 1, 0.6},
	"DD":  {"tdɾʈɖɗ", 0.7, 0.2},
	"kk":  {"kɡgŋxɣqɢχʁcɟçɴ", 0.3, 0.1},
	"CH":  {"ʃʒɕʑʂʐ", 1.5, 1.5},
	"SS":  {"sz", 2, 0.5},
	"nn":  {"nlɫɲɳɭʎɬ", 0.5, 0.15},
	"RR":  {"ɹrɻʀɚ", 0.6, 0.8},
	"aa":  {"aɑæɐʌɶɒ", 1.3, 1},
	"E":   {"eɛəɜɘɤ", 1, 0.8},
	"ih":  {"iɪjɨᵻɯ", 1, 1},
	"oh":  {"oɔøœɵɞ", 1.2, 2},
	"ou":  {"uʊwʉyʏʍɥ", 1.2, 4},
}

var visemeOfSymbol = func() map[rune]string {
	visemes := map[rune]string{}
	for viseme, a := range articulations {
		for _, symbol := range a.symbols {
			visemes[symbol] = viseme
		}
	}
	return visemes
}()

var jawOpen = arkit.Index("jawOpen")

func (r Reading) mouth(frames []bands) *animation.Animation {
	a := &animation.Animation{Seconds: r.Sound.Duration().Seconds(), Speech: true}
	if len(r.Phonemes) == 0 {
		return a
	}
	heardJaw := fromBands(frames, a.Seconds).Curves[jawOpen]
	v := voiceOf(frames)
	for i := -int(breathSeconds * mouthRate); float64(i) <= a.Seconds*mouthRate; i++ {
		t := float64(i) / mouthRate
		weights, sounding := r.blendAt(t), float32(v.soundingNear(frames, t))
		for _, shape := range animation.VisemeShapes {
			weights[shape] *= sounding
		}
		// The phonemes know how open a vowel should be, and the sound how strongly it was said.
		weights[jawOpen] = 0.6*weights[jawOpen] + 0.4*heardJaw.At(t) + float32(0.07*bump(t, -0.1, breathSeconds/2))
		r.touch(&weights, t)
		for _, shape := range animation.VisemeShapes {
			a.Curves[shape] = append(a.Curves[shape], animation.Key{Seconds: t, Value: weights[shape]})
		}
	}
	return a
}

// bump rises smoothly from 0 to 1 at a time, and is 0 again a reach to either side.
func bump(t, peak, reach float64) float64 {
	return (1 + math.Cos(math.Pi*min(math.Abs(t-peak)/reach, 1))) / 2
}

// soundingNear returns 1 in and around speech, and 0 in a long silence, where the mouth rests whatever the phonemes say.
func (v voice) soundingNear(frames []bands, seconds float64) (most float64) {
	const fullyWithin, reach = 0.1, 0.25
	for i := max(int((seconds-reach)*frameRate), 0); i < min(int((seconds+reach)*frameRate), len(frames)); i++ {
		heard := max(v.speaking(frames[i]), ramp(decibels(frames[i][hiss]), v.quietestHiss, v.quietestHiss+fadeIn))
		most = max(most, heard*ramp(math.Abs(float64(i)/frameRate-seconds), reach, fullyWithin))
	}
	return most
}

// near returns the phonemes around a time.
func (r Reading) near(seconds float64) []Phoneme {
	const neighbours = 4
	i := r.at(seconds)
	return r.Phonemes[max(i-neighbours, 0):min(i+neighbours+1, len(r.Phonemes))]
}

// blendAt returns the mean of the visemes around a time, each by its pull.
func (r Reading) blendAt(seconds float64) (blend arkit.Weights) {
	jawPulls, lipPulls := 1e-9, 1e-9
	for _, p := range r.near(seconds) {
		shapes, _ := animation.Viseme(p.viseme())
		size := 1.0
		if p.isVowel() && !p.Stressed && !strings.HasPrefix(p.viseme(), "o") {
			size = unstressedSize
		}
		// The pull is full only in a phoneme's middle half, so that the mouth keeps moving.
		away := max(math.Abs(seconds-(p.Start+p.End)/2)-(p.End-p.Start)/4, 0)
		jaw, lips := articulations[p.viseme()].jaw*math.Exp(-away/jawReach), articulations[p.viseme()].lips*math.Exp(-away/lipReach)
		for _, shape := range animation.VisemeShapes {
			if shape == jawOpen {
				blend[shape] += float32(jaw*size) * shapes[shape]
			} else {
				blend[shape] += float32(lips*size) * shapes[shape]
			}
		}
		jawPulls, lipPulls = jawPulls+jaw, lipPulls+lips
	}
	for _, shape := range animation.VisemeShapes {
		if shape == jawOpen {
			blend[shape] /= float32(jawPulls)
		} else {
			blend[shape] /= float32(lipPulls)
		}
	}
	return blend
}

// touch brings the lips together for p, b and m, and to the teeth for f and v. No neighbour may weaken that.
func (r Reading) touch(weights *arkit.Weights, seconds float64) {
	for _, viseme := range []string{"FF", "PP"} {
		var share float64
		for _, p := range r.near(seconds) {
			if p.viseme() == viseme {
				const release = 0.01 // the lips part a moment after the sound has changed
				end := p.End + release
				start := end - min(max(end-p.Start, shortestTouch), longestTouch)
				share = max(share, bump(max(start-seconds, seconds-end, 0), 0, touchRamp))
			}
		}
		shapes, _ := animation.Viseme(viseme)
		for _, shape := range animation.VisemeShapes {
			weights[shape] += float32(share) * (shapes[shape] - weights[shape])
		}
	}
}
