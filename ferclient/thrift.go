package ferclient

import (
	"math"
	"time"

	"facebridge/emotion"
	"facebridge/frame"
)

const (
	readingLasts = 80 * time.Millisecond // so at 30 fps at least every third frame is read
	// A face is read again once its patch differs by this share of its contrast, or any one cell by so many levels.
	rereadShare, rereadLevels = 0.05, 8

	stillSearch = time.Second // an empty scene that does not change is searched this often
	sceneLevels = 7           // by which one cell of it must change
)

// thrift remembers what the nets last saw, so that they need not look at the same again.
type thrift struct {
	face   *patch
	player *track
	read   time.Duration
	values emotion.Vector

	scene    *patch
	searched time.Duration
}

// shift returns the most that one cell has changed.
func (p *patch) shift(now *patch) (levels float64) {
	for i, then := range p.cells {
		levels = max(levels, math.Abs(now.cells[i]-then))
	}
	return max(levels, math.Abs(now.mean-p.mean))
}

// reading returns the last one, if the player's face has not changed since.
func (t *thrift) reading(f *frame.Frame, player *track) (values emotion.Vector, same bool) {
	if t.player != player || f.Time-t.read > readingLasts {
		return values, false
	}
	now := takePatch(f, t.face.spot)
	share, _ := t.face.difference(now)
	return t.values, share < rereadShare && t.face.shift(now) < rereadLevels
}

func (t *thrift) keep(f *frame.Frame, player *track, values emotion.Vector) {
	t.face, t.player, t.read, t.values = takePatch(f, player.face), player, f.Time, values
}

// stillEmpty reports whether the view looks as it did at the last search. If not, that is taken to be now.
func (t *thrift) stillEmpty(f *frame.Frame, v view) bool {
	now := takePatch(f, face{centre: v.centre, size: real(v.side) / patchShare})
	if t.scene != nil && f.Time-t.searched < stillSearch && t.scene.shift(now) < sceneLevels {
		return true
	}
	t.scene, t.searched = now, f.Time
	return false
}
