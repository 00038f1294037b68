package ferclient

import (
	"encoding/binary"
	"math"
	"math/cmplx"

	"facebridge/frame"
)

const maxRoughSide = 192

// point is a place in a frame, x + iy in pixels from the top left corner.
// Multiplying by another point turns and scales it.
type point = complex128

// view is a square in a frame.
type view struct {
	centre point
	side   point // from the middle of its left edge to the middle of its right edge
}

// toFrame maps a point of the view, whose corners are 0 and 1+i, into the frame.
func (v view) toFrame(p point) point { return v.centre + (p-(0.5+0.5i))*v.side }

// crop resamples a view into n×n planes of red, green and blue, 0..255.
// What lies outside the frame is black. Rough is for the search, which needs no fine detail.
func crop(dst []float32, n int, f *frame.Frame, v view, rough bool) {
	// A bilinear tap covers two pixels. Larger steps get several taps, or noise and fine detail alias.
	taps := min(max(int(cmplx.Abs(v.side)/float64(n)/2+0.5), 1), 3)
	step := v.side / complex(float64(n*taps), 0)
	first := v.toFrame(0) + step*(0.5+0.5i) - (0.5 + 0.5i)

	const one = 1 << 16 // positions are in fixed point
	dx, dy := int(real(step)*one), int(imag(step)*one)
	weight := 1 / float32(taps*taps*one)
	pix, stride, lastColumn, lastRow := f.Pix, 3*f.Width, uint(f.Width-1), uint(f.Height-1)
	clear(dst[:3*n*n])
	if rough && taps > 1 {
		cropNearest(dst, n, taps, f, first+0.5+0.5i, step)
		return
	}
	for row := range n * taps {
		start := first + step*complex(0, float64(row))
		x, y := int(real(start)*one), int(imag(start)*one)
		at := row / taps * n
		red, green, blue := dst[at:][:n], dst[n*n+at:][:n], dst[2*n*n+at:][:n]
		for i := range red {
			var r, g, b int
			for range taps {
				if left, top := x>>16, y>>16; uint(left) < lastColumn && uint(top) < lastRow {
					// Two neighbouring pixels of two rows are blended downwards, three channels to a multiplication.
					const lanes = 0x00ff_00ff_00ff
					offset := top*stride + 3*left
					upper, lower := binary.LittleEndian.Uint64(pix[offset:]), binary.LittleEndian.Uint64(pix[offset+stride-2:])>>16
					fx, fy := uint64(x>>8&255), uint64(y>>8&255)
					even := upper&lanes*(256-fy) + lower&lanes*fy      // left blue, left red, right green
					odd := upper>>8&lanes*(256-fy) + lower>>8&lanes*fy // left green, right blue, right red
					b += int(even&0xffff*(256-fx) + odd>>16&0xffff*fx)
					g += int(odd&0xffff*(256-fx) + even>>32*fx)
					r += int(even>>16&0xffff*(256-fx) + odd>>32*fx)
				}
				x, y = x+dx, y+dy
			}
			red[i] += float32(r) * weight
			green[i] += float32(g) * weight
			blue[i] += float32(b) * weight
		}
	}
}

// cropNearest averages whole pixels, which is a third of the work.
func cropNearest(dst []float32, n, taps int, f *frame.Frame, first, step point) {
	const one = 1 << 16
	dx, dy, weight := int(real(step)*one), int(imag(step)*one), 1/float32(taps*taps)
	pix, stride, width, height := f.Pix, 3*f.Width, uint(f.Width-1), uint(f.Height)
	var sums [maxRoughSide]uint64 // of blue, green and red, in lanes
	for row := range n {
		line := sums[:n]
		clear(line)
		for tap := range taps {
			start := first + step*complex(0, float64(row*taps+tap))
			x, y := int(real(start)*one), int(imag(start)*one)
			for i := range line {
				var sum uint64
				for range taps {
					if left, top := x>>16, y>>16; uint(left) < width && uint(top) < height {
						bgr := uint64(binary.LittleEndian.Uint32(pix[top*stride+3*left:]))
						sum += bgr&0xff00ff | bgr&0xff00<<24
					}
					x, y = x+dx, y+dy
				}
				line[i] += sum
			}
		}
		red, green, blue := dst[row*n:][:n], dst[n*n+row*n:][:n], dst[2*n*n+row*n:][:n]
		for i, sum := range line {
			red[i], green[i], blue[i] = float32(uint16(sum>>16))*weight, float32(uint16(sum>>32))*weight, float32(uint16(sum))*weight
		}
	}
}

// highlight returns the level, 0..255, that the brightest tenth of a crop reaches in its strongest channel,
// leaving out a margin on each side. Unlike the mean, it depends more on the light than on hair and skin.
func highlight(planes []float32, n, margin int) float32 {
	var counts [256]int
	total := 0
	for y := margin; y < n-margin; y += 2 {
		for at := y*n + margin; at < (y+1)*n-margin; at += 2 {
			counts[uint8(max(planes[at], planes[n*n+at], planes[2*n*n+at]))]++
			total++
		}
	}
	level := math.MaxUint8
	for above := counts[level]; level > 0 && above < total/10; above += counts[level] {
		level--
	}
	return float32(level)
}

// normalise brightens a crop by gain and brings it to a net's range: (x − mean) / scale.
func normalise(planes []float32, gain float32, mean, scale [3]float32) {
	size := len(planes) / 3
	for c := range 3 {
		plane, inverse := planes[c*size:][:size], 1/scale[c]
		for i, x := range plane {
			if x *= gain; x > 255 {
				x = 255
			}
			plane[i] = (x - mean[c]) * inverse
		}
	}
}
