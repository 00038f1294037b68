package signals

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"facebridge/emotion"
)

// movement changes a resting face, given the seconds since it began.
type movement func(seconds float64, s *emotion.Sample)

// camera shows a reader a synthetic player, and notes each signal as it begins.
type camera struct {
	Reader
	rate   float64
	noise  float64 // the deviation of the head's angles, in degrees
	random *rand.Rand
	rest   emotion.Sample
	frames int

	lastRead time.Duration
	now      emotion.Signals
	seen     []string
}

func newCamera(rate float64) *camera {
	return &camera{rate: rate, noise: 0.25, random: rand.New(rand.NewPCG(1, uint64(rate))), rest: emotion.Sample{
		Face: true, Player: 1, Faces: 1, Head: emotion.Head{Known: true}, Shapes: &emotion.Shapes{}, Place: emotion.Place{X: 0.5, Y: 0.5, Size: 0.2},
	}}
}

func (c *camera) show(seconds float64, move movement) *camera {
	for i := range int(math.Round(seconds * c.rate)) {
		s := c.rest
		s.Time = time.Duration(float64(c.frames) / c.rate * float64(time.Second))
		c.frames++
		shapes := *s.Shapes
		s.Shapes = &shapes
		s.Head.Pitch += float32(c.noise * c.random.NormFloat64())
		s.Head.Yaw += float32(c.noise * c.random.NormFloat64())
		move(float64(i)/c.rate, &s)
		c.observe(s)
	}
	return c
}

func (c *camera) observe(s emotion.Sample) {
	if s.Face {
		c.lastRead = s.Time
	}
	state, before := c.Observe(s), c.now
	c.now = state.At(s.Time, s.Time-c.lastRead <= staleAfter)
	for gesture, showing := range c.now.Gestures {
		if showing && !before.Gestures[gesture] {
			c.seen = append(c.seen, emotion.Gesture(gesture).String())
		}
	}
	if c.now.LookingAway && !before.LookingAway {
		c.seen = append(c.seen, "away")
	}
}

func (c *camera) wait(seconds float64) *camera {
	return c.show(seconds, func(float64, *emotion.Sample) {})
}

// take returns the signals since the last call.
func (c *camera) take() string {
	seen := strings.Join(c.seen, " ")
	c.seen = nil
	return seen
}

func turn(pitchBy, yawBy func(seconds float64) float64) movement {
	return func(seconds float64, s *emotion.Sample) {
		s.Head.Pitch += float32(pitchBy(seconds))
		s.Head.Yaw += float32(yawBy(seconds))
	}
}

func held(degrees float64) func(float64) float64 { return func(float64) float64 { return degrees } }

// swings goes to both sides of the rest, and dips to one side only. The size is from one extreme to the other.
func swings(size, hertz float64) func(float64) float64 {
	return func(t float64) float64 { return size / 2 * math.Sin(2*math.Pi*hertz*t) }
}

func dips(size, hertz float64) func(float64) float64 {
	return func(t float64) float64 { return -size / 2 * (1 - math.Cos(2*math.Pi*hertz*t)) }
}

func outOfSight(_ float64, s *emotion.Sample) { *s = emotion.Sample{Time: s.Time} }

func weights(pairs map[int]float32) movement {
	return func(_ float64, s *emotion.Sample) {
		for shape, weight := range pairs {
			s.Shapes[shape] = weight
		}
	}
}

func TestASobIsNoNod(t *testing.T) {
	for label, want := range map[emotion.Label]string{emotion.Sad: "", emotion.Disgusted: "", emotion.Happy: "nod"} {
		c := newCamera(15)
		c.rest.Values[label] = 0.7
		if got := c.wait(2).show(1.5, turn(dips(12, 2), held(0))).wait(1).take(); got != want {
			t.Errorf("a %s face that bobs gives %q", label, got)
		}
	}
}

func TestNodsAndShakesOfAnySpeedAndSizeCountOnce(t *testing.T) {
	for _, rate := range []float64{15, 30, 60} {
		c := newCamera(rate)
		c.rest.Head = emotion.Head{Known: true, Pitch: -12, Yaw: 8}
		c.wait(2)
		for _, hertz := range []float64{1, 1.5, 2.5, 3.5} {
			for _, size := range []float64{11, 16, 28} {
				for _, cycles := range []float64{1, 2, 4} {
					for _, gesture := range []struct {
						want string
						move movement
					}{
						{"nod", turn(dips(size, hertz), held(0))},
						{"nod", turn(swings(-size, hertz), swings(size/5, hertz))},
						{"shake", turn(swings(size/5, hertz), swings(size, hertz))},
					} {
						if got := c.show(cycles/hertz, gesture.move).wait(1.5).take(); got != gesture.want {
							t.Errorf("%g cycles of %g° at %g Hz, seen at %g Hz: %q, want %s", cycles, size, hertz, rate, got, gesture.want)
						}
					}
				}
			}
		}
	}
}

func TestOtherMovementsOfTheHeadAreNoGesture(t *testing.T) {
	still := held(0)
	for name, m := range map[string]struct {
		seconds float64
		move    movement
	}{
		"ten minutes at rest":          {600, turn(still, still)},
		"a speaker who lifts the head": {1, turn(dips(-14, 1), still)},
		"a glance aside":               {0.8, turn(still, dips(20, 1.25))},
		"a look down that lasts":       {1, turn(held(-15), still)},
		"a slow sway":                  {10, turn(swings(12, 0.3), swings(20, 0.4))},
		"a tremor":                     {4, turn(swings(2, 4), still)},
		"a rolling head":               {2, turn(swings(12, 1.5), dips(12, 1.5))},
		"walking up": {2, func(t float64, s *emotion.Sample) {
			turn(swings(8, 2), still)(t, s)
			s.Place.Size *= float32(math.Pow(1.4, t-2))
		}},
	} {
		for _, rate := range []float64{15, 30} {
			if got := newCamera(rate).wait(1).show(m.seconds, m.move).wait(1).take(); got != "" {
				t.Errorf("%s at %g Hz: %s", name, rate, got)
			}
		}
	}
}

func TestWinksAndBrowsCountAgainstTheFacesOwnRest(t *testing.T) {
	for _, rate := range []float64{15, 30} {
		c := newCamera(rate)
		c.rest.Shapes = &emotion.Shapes{}
		weights(map[int]float32{blinkLeft: 0.35, browInner: 0.45, browLeft: 0.4, browRight: 0.4})(0, &c.rest)
		c.wait(2)
		for _, face := range []struct {
			name, want string
			seconds    float64
			shapes     map[int]float32
		}{
			{"a drooping lid and high brows", "", 3, nil},
			{"a blink", "", 0.2, map[int]float32{blinkLeft: 0.9, blinkRight: 0.6}},
			{"one frame's error", "", 1 / rate, map[int]float32{blinkLeft: 0.9}},
			{"the left eye shut", "wink", 0.3, map[int]float32{blinkLeft: 0.9, blinkRight: 0.15}},
			{"the left eye narrowed, as the net often reads a wink", "wink", 0.3, map[int]float32{blinkLeft: 0.68, blinkRight: 0.1}},
			{"the right eye shut for long", "wink", 2, map[int]float32{blinkRight: 0.75}},
			{"a frown", "", 1, map[int]float32{browInner: 0, browLeft: 0, browRight: 0}},
			{"a flash of the brows", "brows", 0.3, map[int]float32{browInner: 0.85, browLeft: 0.7, browRight: 0.7}},
		} {
			if got := c.show(face.seconds, weights(face.shapes)).wait(2).take(); got != face.want {
				t.Errorf("%s at %g Hz: %q, want %q", face.name, rate, got, face.want)
			}
		}
	}
}

func TestTheNextPlayerHasARestOfTheirOwn(t *testing.T) {
	c := newCamera(30).wait(5)
	c.rest.Player = 2
	if got := c.show(3, weights(map[int]float32{browInner: 0.7, browLeft: 0.6, browRight: 0.6})).take(); got != "" {
		t.Error(got)
	}
}

func TestLookingAwayLastsUntilTheHeadTurnsBack(t *testing.T) {
	c := newCamera(15)
	c.rest.Head.Pitch = -28 // a screen far below the camera
	if got := c.wait(3).show(0.3, turn(held(0), held(40))).wait(1).take(); got != "" {
		t.Errorf("a rest below the camera, and a glance: %s", got)
	}
	if got := c.show(60, turn(held(0), held(35))).take(); got != "away" || !c.now.LookingAway {
		t.Errorf("a minute's look aside: %q, %+v", got, c.now)
	}
	if c.wait(0.4).now.LookingAway {
		t.Error("the look back was missed")
	}
	if got := c.show(2, turn(held(28), held(0))).take(); got != "" {
		t.Errorf("a look into the camera: %s", got)
	}
	if got := c.wait(1).show(10, turn(held(8), func(t float64) float64 { return 25 + swings(6, 0.4)(t) })).take(); got != "away" {
		t.Errorf("a head on the border: %q", got)
	}
}

func TestOnlyAFaceThatTurnsOutOfSightIsWaitedFor(t *testing.T) {
	for name, last := range map[string]struct {
		yaw, x  float32
		waitFor bool
	}{"turned": {45, 0.5, true}, "facing": {0, 0.5, false}, "walking out": {45, 0.97, false}} {
		c := newCamera(30).wait(2).show(0.1, func(_ float64, s *emotion.Sample) {
			s.Head.Yaw, s.Place.X, s.Talking = last.yaw, last.x, true
		})
		if now := c.show(3.5, outOfSight).now; now.LookingAway != last.waitFor || now.Talking || (now.Faces == 1) != last.waitFor {
			t.Errorf("%s: %+v", name, now)
		}
		if now := c.show(1, outOfSight).now; now != (emotion.Signals{}) {
			t.Errorf("%s, after the wait: %+v", name, now)
		}
	}
}

func TestDistanceAndLean(t *testing.T) {
	c := newCamera(30).wait(5).show(1, func(_ float64, s *emotion.Sample) { s.Place.Size = 0.25 })
	if got := fmt.Sprintf("%.2f m, %.2f", c.now.Distance, c.now.Lean); got != "0.52 m, 0.20" {
		t.Error(got)
	}
}

func TestTheCountIgnoresAFlicker(t *testing.T) {
	c := newCamera(30).wait(1)
	for _, spell := range []struct {
		faces   int
		seconds float64
		want    int
	}{{2, 0.2, 1}, {1, 0.1, 1}, {2, 0.5, 2}, {1, 0.8, 2}, {2, 0.1, 2}, {0, 1.2, 1}} {
		c.rest.Faces = spell.faces
		if got := c.wait(spell.seconds).now.Faces; got != spell.want {
			t.Fatalf("after %+v: %d", spell, got)
		}
	}
}

func TestObservingDoesNotAllocate(t *testing.T) {
	c := newCamera(30).wait(20)
	s := c.rest
	s.Time = 20 * time.Second
	if allocations := testing.AllocsPerRun(100, func() {
		s.Time += restEvery
		c.Observe(s)
	}); allocations > 0 {
		t.Error(allocations)
	}
}
