package ferclient

import (
	"time"

	"facebridge/emotion"
	"facebridge/frame"
)

const (
	maxReadingAge = 80 * time.Millisecond // so at 30 fps at least every third frame is read
	// A face is read again once its patch differs by this share of its contrast, or any one cell by so many levels.
	rereadShare, rereadLevels = 0.05, 8
	rereadShareWithLandmarks  = 0.2

	emptySceneInterval = time.Second // an empty scene that does not change is searched this often
	sceneLevels        = 7           // a scene has changed once any one cell differs by so many levels

	landmarkInterval = time.Second / 15
	frameJitter      = 10 * time.Millisecond // a frame that comes this early still counts as due
	// A face whose patch differs by this share is read at once: it has changed abruptly, or moves so fast that it might be lost.
	suddenShare = 0.5
)

// readingCache holds how a face looked when the expression net last read it, so that it need not read an unchanged face again.
type readingCache struct {
	player *track
	patch  *patch
	readAt time.Duration
}

// holds reports whether the last reading is recent, and the player's face has not changed since.
// A face with landmarks may change more, as those follow it meanwhile.
func (c *readingCache) holds(f *frame.Frame, player *track) bool {
	if c.player != player || f.Time-c.readAt > maxReadingAge {
		return false
	}
	now := newPatch(f, c.patch.spot)
	share, _ := c.patch.difference(now)
	if player.face.mesh != nil {
		return share < rereadShareWithLandmarks
	}
	return share < rereadShare && c.patch.largestChange(now) < rereadLevels
}

func (c *readingCache) put(f *frame.Frame, player *track) {
	*c = readingCache{player: player, patch: newPatch(f, player.face), readAt: f.Time}
}

// sceneCache holds how an empty scene looked at the last search, so that the detector need not search it again.
type sceneCache struct {
	patch      *patch
	searchedAt time.Duration
}

// unchanged reports whether the view looks as it did at a recent search.
// If it does not, the caller is expected to search it now, and this frame is recorded as that search.
func (c *sceneCache) unchanged(f *frame.Frame, v view) bool {
	now := newPatch(f, face{centre: v.Centre, size: real(v.Side) / patchShare})
	if c.patch != nil && f.Time-c.searchedAt < emptySceneInterval && c.patch.largestChange(now) < sceneLevels {
		return true
	}
	*c = sceneCache{patch: now, searchedAt: f.Time}
	return false
}

// repeater holds the last sample that has landmarks. It stands for the frames until the next is due.
type repeater struct {
	sample emotion.Sample
	patch  *patch // of the face in that sample; nil if there is none
	due    time.Duration
}

// get returns the last sample with the time of a new frame, unless that frame is due to be read or shows a sudden change.
func (r *repeater) get(f *frame.Frame) (s emotion.Sample, ok bool) {
	if r.patch == nil || f.Time >= r.due-frameJitter {
		return s, false
	}
	s = r.sample
	s.Time = f.Time
	share, _ := r.patch.difference(newPatch(f, r.patch.spot))
	return s, share < suddenShare
}

func (r *repeater) put(f *frame.Frame, s emotion.Sample, player face) {
	r.sample, r.patch = s, newPatch(f, player)
	// Counting from when it was due keeps up the rate at any frame rate. After an early reading or a gap, the count starts again.
	if late := f.Time - r.due; late < -frameJitter || late > landmarkInterval/2+frameJitter {
		r.due = f.Time
	}
	r.due += landmarkInterval
}
