package lipsync

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"facebridge/internal/speech/sound"
)

const (
	frameRate     = 50 // frames a second
	windowSeconds = 0.04
)

// The bands of a voice.
const (
	murmur       = iota // the pitch, a nasal, and the first formant of a close vowel such as oo or ee
	openFormant         // the first formant of an open vowel, and the second of a rounded one
	middle              // the second formant of an open or central vowel
	frontFormant        // the second and third formants of a spread vowel
	hiss                // s, sh and f
	bandCount
)

// bandEdges are in hertz.
var bandEdges = [bandCount + 1]float64{120, 500, 1100, 1800, 3500, 8000}

// bands holds one frame's power in each band. A sine of full height has the power 0.5.
type bands [bandCount]float64

// bandsOf returns a frame for every 1/frameRate of a second.
func bandsOf(s *sound.Sound) (frames []bands) {
	for _, powers := range powersOf(s, frameRate, windowSeconds, bandEdges[:]) {
		frames = append(frames, bands(powers))
	}
	return frames
}

// powersOf returns the power between each two edges, rate times a second, each from a window that is centred on its time.
func powersOf(s *sound.Sound, rate int, seconds float64, edges []float64) [][]float64 {
	length := int(seconds * float64(s.Rate))
	size := 1 << bits.Len(uint(length))
	taper := window.NewValues(window.Hann, length)
	const hannPower = 3.0 / 8
	scale := 2 / (hannPower * float64(length) * float64(size))
	fft := fourier.NewFFT(size)
	samples, spectrum := make([]float64, size), make([]complex128, size/2+1)
	binOf := func(hertz float64) int {
		return min(int(math.Round(hertz*float64(size)/float64(s.Rate))), len(spectrum))
	}

	frames := make([][]float64, len(s.Samples)*rate/s.Rate+1)
	for i := range frames {
		first := i*s.Rate/rate - length/2
		clear(samples)
		for j := max(-first, 0); j < min(length, len(s.Samples)-first); j++ {
			samples[j] = taper[j] * float64(s.Samples[first+j])
		}
		fft.Coefficients(spectrum, samples)
		frames[i] = make([]float64, len(edges)-1)
		for band := range frames[i] {
			for _, c := range spectrum[binOf(edges[band]):binOf(edges[band+1])] {
				frames[i][band] += scale * (real(c)*real(c) + imag(c)*imag(c))
			}
		}
	}
	return frames
}
