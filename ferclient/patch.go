package ferclient

import (
	"math"

	"facebridge/frame"
)

const (
	patchCells = 16  // along each side
	patchShare = 0.8 // of the face's width, so that it leaves out whatever moves behind the face
	cellTaps   = 6   // pixels averaged along each side of a cell, against sensor noise

	// A patch has changed when, after allowing for the light, its cells differ by more than
	// changeShare of its contrast and by more than changeLevels. A shift of a hundredth of a face does that.
	changeShare  = 0.10
	changeLevels = 2.5
	// A patch that differs by this share shows something else altogether, so it has changed however faint it is.
	replacedShare = 0.7
)

// patch is a coarse record of the pixels at one fixed spot, kept only in memory.
// A printed face stays the same there, and a living one does not.
type patch struct {
	spot  face
	cells [patchCells * patchCells]float64 // each cell's brightness, less the mean
	mean  float64
}

func newPatch(f *frame.Frame, spot face) *patch {
	const taps = patchCells * cellTaps
	p := &patch{spot: spot}
	side := patchShare * spot.size
	pixel := func(centre float64, tap, limit int) int {
		return min(max(int(centre+side*((float64(tap)+0.5)/taps-0.5)), 0), limit-1)
	}
	var columns [taps]int
	for i := range columns {
		columns[i] = 3 * pixel(real(spot.centre), i, f.Width)
	}
	var sums [len(p.cells)]int
	for y := range taps {
		row, cells := f.Pix[3*f.Width*pixel(imag(spot.centre), y, f.Height):], sums[y/cellTaps*patchCells:][:patchCells]
		for x := range cells {
			sum := cells[x]
			for _, at := range columns[x*cellTaps:][:cellTaps] {
				bgr := row[at : at+3 : at+3]
				sum += int(bgr[0]) + 2*int(bgr[1]) + int(bgr[2])
			}
			cells[x] = sum
		}
	}
	for i, sum := range sums {
		p.cells[i] = float64(sum) / (4 * cellTaps * cellTaps)
		p.mean += p.cells[i] / float64(len(p.cells))
	}
	for i := range p.cells {
		p.cells[i] -= p.mean
	}
	return p
}

// difference compares two patches of one spot. It returns the share of their contrast that
// no change of the light (a gain and an offset) explains, and the lower of their contrasts, in levels.
func (p *patch) difference(now *patch) (share, contrast float64) {
	var then2, now2, cross float64
	for i, then := range p.cells {
		then2 += then * then
		now2 += now.cells[i] * now.cells[i]
		cross += then * now.cells[i]
	}
	if cross <= 0 {
		return 1, 0
	}
	return math.Sqrt(max(1-cross*cross/(then2*now2), 0)), math.Sqrt(min(then2, now2) / float64(len(p.cells)))
}

// largestChange returns the most that one cell, or the mean, has changed.
func (p *patch) largestChange(now *patch) (levels float64) {
	for i, then := range p.cells {
		levels = max(levels, math.Abs(now.cells[i]-then))
	}
	return max(levels, math.Abs(now.mean-p.mean))
}

// changed reports whether the patch's spot looks different in f.
func (p *patch) changed(f *frame.Frame) bool {
	share, contrast := p.difference(newPatch(f, p.spot))
	return share > replacedShare || share > changeShare && share*contrast > changeLevels
}
