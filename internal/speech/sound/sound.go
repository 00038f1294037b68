// Package sound holds the sound of a spoken line, and reads and writes its files.
package sound

import (
	"crypto/rand"
	"maps"
	"math"
	"sync"
	"time"
	"weak"
)

// Sound is one channel of samples, from -1 to 1.
type Sound struct {
	Rate    int // samples a second
	Samples []float32
}

// Duration returns how long the sound lasts.
func (s *Sound) Duration() time.Duration {
	return time.Duration(len(s.Samples)) * time.Second / time.Duration(s.Rate)
}

// At returns the sound's value at any time, on a cubic through the four nearest samples. It is 0 outside the sound.
func (s *Sound) At(seconds float64) float32 {
	place := seconds * float64(s.Rate)
	if !(place > -1 && place < float64(len(s.Samples))) {
		return 0
	}
	whole := math.Floor(place)
	var y [4]float32
	for j := range y {
		if i := int(whole) - 1 + j; i >= 0 && i < len(s.Samples) {
			y[j] = s.Samples[i]
		}
	}
	t := float32(place - whole)
	return y[1] + t/2*(y[2]-y[0]+t*(2*y[0]-5*y[1]+4*y[2]-y[3]+t*(3*(y[1]-y[2])+y[3]-y[0])))
}

var ids struct {
	sync.Mutex
	bySound map[weak.Pointer[Sound]]string
}

// ID returns a random text that belongs to this sound in memory, or "" for nil. Receivers keep sounds by it, and so never play an outdated one.
func (s *Sound) ID() string {
	if s == nil {
		return ""
	}
	ids.Lock()
	defer ids.Unlock()
	if ids.bySound == nil {
		ids.bySound = map[weak.Pointer[Sound]]string{}
	}
	key := weak.Make(s)
	if ids.bySound[key] == "" {
		maps.DeleteFunc(ids.bySound, func(old weak.Pointer[Sound], _ string) bool { return old.Value() == nil })
		ids.bySound[key] = rand.Text()
	}
	return ids.bySound[key]
}
