package bridge

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"facebridge/emotion"
	"facebridge/frame"
)

// Source delivers frames or samples in real time.
type Source interface {
	// Play feeds until ctx ends, and returns nil then or at the end of a file.
	Play(ctx context.Context, feed *Feed) error
}

// Origin says where an arrival comes from. While one is delivering, those before it in this list are ignored.
type Origin int

// The origins.
const (
	FromDemo    Origin = iota
	FromSource         // a camera, stream or file
	FromBrowser        // a sender over WebRTC
	FromSliders        // the studio's stand-in for the player
)

func (o Origin) String() string { return [...]string{"demo", "source", "browser", "sliders"}[o] }

func (o Origin) scripted() bool { return o == FromDemo || o == FromSliders }

// yieldAfter is how long an origin that has stopped keeps the others out.
const yieldAfter = time.Second

// Feed passes a source's newest frame or sample on, stamped with the time of
// its arrival. It never blocks: one that has not been taken yet is dropped.
type Feed struct {
	start    time.Time
	ready    chan struct{}
	interval atomic.Int64

	mu               sync.Mutex
	slot             arrival
	full             bool
	origin           Origin        // of the last arrival,
	last             time.Duration // and its time
	arrived, dropped uint64
}

// arrival is a frame to analyse, or else a sample.
type arrival struct {
	isFrame bool
	frame   frame.Frame
	sample  emotion.Sample // for a frame, only the time
	origin  Origin
}

func newFeed() *Feed { return &Feed{start: time.Now(), ready: make(chan struct{}, 1)} }

func (f *Feed) now() time.Duration { return time.Since(f.start) }

// Interval returns how far apart frames are wanted. A source that can leave frames undecoded should.
func (f *Feed) Interval() time.Duration { return time.Duration(f.interval.Load()) }

// Frame takes the picture, and leaves in its place a spent one whose memory can be read into.
func (f *Feed) Frame(picture *frame.Frame, origin Origin) {
	f.put(origin, func(a *arrival) {
		*a, *picture = arrival{isFrame: true, frame: *picture}, a.frame
	})
}

// Sample takes a reading that needs no analysis.
func (f *Feed) Sample(s emotion.Sample, origin Origin) {
	f.put(origin, func(a *arrival) { a.isFrame, a.sample = false, s })
}

func (f *Feed) put(origin Origin, fill func(*arrival)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := f.now()
	if origin < f.origin && now-f.last < yieldAfter {
		return
	}
	fill(&f.slot)
	f.slot.sample.Time, f.slot.frame.Time, f.slot.origin = now, now, origin
	f.origin, f.last = origin, now
	f.arrived++
	if f.full {
		f.dropped++
	}
	f.full = true
	select {
	case f.ready <- struct{}{}:
	default:
	}
}

// take waits for an arrival and swaps it with a. It returns false when ctx ends.
func (f *Feed) take(ctx context.Context, a *arrival) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-f.ready:
		}
		f.mu.Lock()
		full := f.full
		if full {
			*a, f.slot, f.full = f.slot, *a, false
		}
		f.mu.Unlock()
		if full {
			return true
		}
	}
}

func (f *Feed) counts() (arrived, dropped uint64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.arrived, f.dropped
}
