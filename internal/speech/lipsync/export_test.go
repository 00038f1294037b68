package lipsync

import (
	"math"

	"facebridge/internal/speech/sound"
)

// JawWeights lets a test fit the jaw anew.
var JawWeights = &jawWeights

// JawInputs returns what those weights multiply, at some times.
func JawInputs(s *sound.Sound, times []float64) (rows [][]float64) {
	frames := bandsOf(s)
	v := voiceOf(frames)
	for _, t := range times {
		f := frames[min(int(math.Round(t*frameRate)), len(frames)-1)]
		row := make([]float64, bandCount)
		for band, power := range f {
			row[band] = v.speaking(f) * math.Pow(10, (decibels(power)-v.loud)/40)
		}
		rows = append(rows, row)
	}
	return rows
}
