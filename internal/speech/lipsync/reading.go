package lipsync

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/stat"

	"facebridge/internal/face/animation"
	"facebridge/internal/speech/sound"
)

// Reading is a sound, with the time of each of its phonemes.
type Reading struct {
	Sound    *sound.Sound
	Phonemes []Phoneme // without gaps
}

// Phoneme is a symbol of the phonetic alphabet, or a pause under the punctuation that caused it. Times are in seconds.
type Phoneme struct {
	Symbol     rune
	Start, End float64
	Stressed   bool
}

func (p Phoneme) viseme() string { return visemeOfSymbol[p.Symbol] }
func (p Phoneme) isPause() bool  { return strings.ContainsRune("^$.,;:!?", p.Symbol) }
func (p Phoneme) isVowel() bool  { return strings.ContainsRune(vowels, p.Symbol) }

// Speech is what a face does for a sentence or a recording. Its curves may begin before the sound does, with a breath.
type Speech struct {
	Sound    *sound.Sound // nil for none
	Mouth    *animation.Animation
	Emphasis *animation.Animation // of the brows and the head; may be nil
	Pauses   []float64            // when each begins
}

// Speech returns the face that speaks the reading.
func (r Reading) Speech() *Speech {
	frames := bandsOf(r.Sound)
	s := &Speech{Sound: r.Sound, Mouth: r.mouth(frames), Emphasis: r.emphasis(frames)}
	for i, p := range r.Phonemes {
		if i > 0 && p.isPause() && !r.Phonemes[i-1].isPause() {
			s.Pauses = append(s.Pauses, p.Start)
		}
	}
	return s
}

// Append adds another reading of the same voice.
func (r *Reading) Append(next Reading) {
	if r.Sound == nil {
		r.Sound = &sound.Sound{Rate: next.Sound.Rate}
	}
	offset := r.Sound.Duration().Seconds()
	for _, p := range next.Phonemes {
		r.Phonemes = append(r.Phonemes, Phoneme{p.Symbol, p.Start + offset, p.End + offset, p.Stressed})
	}
	r.Sound.Samples = append(r.Sound.Samples, next.Sound.Samples...)
}

// NewReading takes what a voice's net has made of some symbols. The lengths, in any unit, are those of each symbol and of the padding after it.
//
// A net learns by itself which part of the sound goes with which symbol, and some voices sound
// a whole symbol early. So the lengths are shifted to where the vowels are loudest.
func NewReading(s *sound.Sound, symbols []rune, lengths []float32) Reading {
	edges := []float64{0}
	for _, length := range lengths {
		edges = append(edges, edges[len(edges)-1]+float64(length))
	}
	secondsPerUnit := s.Duration().Seconds() / max(edges[len(edges)-1], 1)
	frames := bandsOf(s)

	best, bestFit := Reading{Sound: s}, math.Inf(-1)
	for _, shift := range []int{1, 2, 0} {
		starts := make([]float64, len(symbols)+1)
		for i := range symbols {
			starts[i] = secondsPerUnit * edges[max(2*i-shift, 0)]
		}
		starts[len(symbols)] = s.Duration().Seconds()
		tried := Reading{s, phonemesOf(symbols, starts)}
		if fit := tried.fitTo(frames); fit > bestFit || best.Phonemes == nil {
			best, bestFit = tried, fit
		}
	}
	return best
}

// phonemesOf gives the time of each mark to the phoneme that it belongs to, and shares that of a space between its neighbours.
func phonemesOf(symbols []rune, starts []float64) (all []Phoneme) {
	var next Phoneme
	for i, symbol := range symbols {
		end := starts[i+1]
		switch {
		case symbol == 'ˈ' || symbol == 'ˌ':
			next.Stressed = symbol == 'ˈ'
		case len(all) > 0 && (symbol == ' ' || unicode.In(symbol, unicode.Lm, unicode.Mn, unicode.Sk)):
			last := &all[len(all)-1]
			if symbol == ' ' && !last.isPause() {
				end = (starts[i] + end) / 2
			}
			last.End, next.Start = end, end
		default:
			next.Symbol, next.End = symbol, end
			all = append(all, next)
			next = Phoneme{Start: end}
		}
	}
	return all
}

// at returns the phoneme at a time.
func (r Reading) at(seconds float64) int {
	i, _ := slices.BinarySearchFunc(r.Phonemes, seconds, func(p Phoneme, t float64) int { return int(math.Copysign(1, p.End-t)) })
	return min(i, len(r.Phonemes)-1)
}

// fitTo returns how well the vowels and the loud frames agree.
func (r Reading) fitTo(frames []bands) float64 {
	var isVowel, level []float64
	for i, f := range frames {
		if p := r.Phonemes[r.at(float64(i)/frameRate)]; p.isVowel() {
			isVowel = append(isVowel, 1)
		} else {
			isVowel = append(isVowel, 0)
		}
		level = append(level, math.Pow(10, f.formants()/40))
	}
	return stat.Correlation(isVowel, level, nil)
}
