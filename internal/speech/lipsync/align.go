package lipsync

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"facebridge/internal/speech/sound"
)

const (
	alignRate, alignWindow = 100, 0.025
	melBands, cepstra      = 24, 10
	// maxCells bounds the table of the search, at a byte each. It allows a recording and a reading of a minute each.
	maxCells = 40 << 20

	// stretchCost is added for each frame by which one sound is held while the other goes on, unless both are silent.
	stretchCost = 0.6
	// A recording says something else than its text if their frames differ by more than this, as a share of how any two of them do.
	mismatchFrom = 0.74
)

// AlignTo returns the reading's phonemes at the times at which a recording of the same words has them, by dynamic time warping.
// It reports false if the recording is too long for that, or seems to say something else.
func (r Reading) AlignTo(recording *sound.Sound) (aligned Reading, matches bool) {
	if len(r.Phonemes) == 0 || r.Sound.Duration().Seconds()*recording.Duration().Seconds()*alignRate*alignRate > maxCells {
		return aligned, false
	}
	read, heard := framesOf(r.Sound), framesOf(recording)
	path := warp(read, heard)
	if mismatch(read, heard, path) > mismatchFrom {
		return aligned, false
	}
	timeOf := func(seconds float64) float64 {
		frame, _ := slices.BinarySearch(path, int(math.Round(seconds*alignRate))+1)
		return min(max(float64(frame-1)/alignRate, 0), recording.Duration().Seconds())
	}
	aligned = Reading{Sound: recording}
	for _, p := range r.Phonemes {
		aligned.Phonemes = append(aligned.Phonemes, Phoneme{p.Symbol, timeOf(p.Start), timeOf(p.End), p.Stressed})
	}
	aligned.Phonemes[0].Start, aligned.Phonemes[len(r.Phonemes)-1].End = 0, recording.Duration().Seconds()
	return aligned, true
}

// frame describes a moment of a sound, whoever speaks and however loudly.
type frame struct {
	features [cepstra]float64
	speaking float64 // 0..1
}

func (f *frame) distance(other *frame) float64 {
	const silenceWeight = 3
	return floats.Distance(f.features[:], other.features[:], 2)/math.Sqrt(cepstra)*min(f.speaking, other.speaking) + silenceWeight*math.Abs(f.speaking-other.speaking)/2
}

// framesOf returns mel cepstra, each scaled to its spread while the voice sounds. A silent frame is added at either end.
func framesOf(s *sound.Sound) []frame {
	var edges []float64
	for i := range melBands + 1 {
		edges = append(edges, 700*(math.Pow(1+7000.0/700, float64(i+1)/(melBands+1))-1))
	}
	powers := powersOf(s, alignRate, alignWindow, edges)
	levels := make([]float64, len(powers))
	for i, bands := range powers {
		levels[i] = decibels(floats.Sum(bands[2:]))
	}
	sorted := slices.Sorted(slices.Values(levels))
	loud := stat.Quantile(0.97, stat.Empirical, sorted, nil)
	quiet := max(loud-40, min(stat.Quantile(0.05, stat.Empirical, sorted, nil)+overNoise, loud-25))

	frames, weights := make([]frame, len(powers)+2), make([]float64, len(powers))
	for i := range powers {
		weights[i] = ramp(levels[i], quiet, quiet+fadeIn)
		frames[i+1].speaking = weights[i]
	}
	values := make([]float64, len(powers))
	for c := range cepstra {
		for i, bands := range powers {
			values[i] = 0
			for band, power := range bands {
				values[i] += max(decibels(power), loud-55) * math.Cos(math.Pi*float64(c)*(float64(band)+0.5)/melBands)
			}
		}
		mean, spread := stat.PopMeanStdDev(values, weights)
		for i, value := range values {
			if spread > 0 {
				frames[i+1].features[c] = (value - mean) / spread
			}
		}
	}
	return frames
}

// warp returns, for each heard frame, the read frame that it goes with.
func warp(read, heard []frame) []int {
	const both, heardAlone, readAlone = 0, 1, 2
	steps := make([]byte, len(heard)*len(read))
	before, costs := make([]float64, len(read)), make([]float64, len(read))
	for h := range heard {
		for r := range read {
			distance := heard[h].distance(&read[r])
			stretch := distance + stretchCost*max(heard[h].speaking, read[r].speaking)
			options := [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
			if h > 0 && r > 0 {
				options[both] = before[r-1] + 2*distance
			}
			if h > 0 {
				options[heardAlone] = before[r] + stretch
			}
			if r > 0 {
				options[readAlone] = costs[r-1] + stretch
			}
			best := floats.MinIdx(options[:])
			costs[r], steps[h*len(read)+r] = options[best], byte(best)
			if h == 0 && r == 0 {
				costs[r] = 0
			}
		}
		before, costs = costs, before
	}

	path := make([]int, len(heard))
	for h, r := len(heard)-1, len(read)-1; h > 0; {
		path[h] = max(path[h], r)
		step := steps[h*len(read)+r]
		if step != readAlone {
			h--
		}
		if step != heardAlone {
			r--
		}
	}
	return path
}

// mismatch compares the frames that were paired with frames that are paired by chance.
func mismatch(read, heard []frame, path []int) float64 {
	var paired, byChance, heardLength, readLength float64
	for h, r := range path {
		paired += heard[h].speaking * floats.Distance(heard[h].features[:], read[r].features[:], 2)
		byChance += heard[h].speaking * math.Sqrt(floats.Dot(heard[h].features[:], heard[h].features[:])+cepstra)
		heardLength += heard[h].speaking
	}
	for _, f := range read {
		readLength += f.speaking
	}
	const mostStretch = 2.2
	if !(heardLength < mostStretch*readLength && readLength < mostStretch*heardLength) {
		return math.Inf(1)
	}
	return paired / byChance
}
