package blendshape

import (
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"facebridge/emotion"
	"facebridge/internal/testenv"
)

const (
	rate  = 60
	seeds = 12
)

// film holds a face for each tick.
type film []Face

func play(t *testing.T, o Options, length float64, at func(second float64) Input) film {
	a, f := newAnimator(t, o), make(film, 0, int(length*rate))
	for tick := range int(length * rate) {
		f = append(f, a.Tick(time.Duration(tick)*time.Second/rate, at(float64(tick)/rate)))
	}
	return f
}

func seeded(seed int) Options {
	o := DefaultOptions()
	o.Seed = uint64(seed)
	return o
}

func (f film) between(from, to float64) film { return f[int(from*rate):int(to*rate)] }

func (f film) curve(name string) (values []float64) {
	channel := find(name)[0]
	for i := range f {
		if channel < Count {
			values = append(values, float64(f[i].Weights[channel]))
		} else {
			values = append(values, float64(f[i].Head[channel-Count]))
		}
	}
	return values
}

// gaze returns where the eyes point, in degrees: up, and to the character's right.
func (f Face) gaze() (up, right float64) {
	return float64(f.Head[0] + 35*(f.of("eyeLookUpLeft")-f.of("eyeLookDownLeft"))), float64(f.Head[1] + 35*(f.of("eyeLookInLeft")-f.of("eyeLookOutLeft")))
}

// spells returns the first tick and the length of each run of ticks in which something holds.
func (f film) spells(holds func(Face) bool) (starts, lengths []int) {
	for i := range f {
		if !holds(f[i]) {
			continue
		}
		if i == 0 || !holds(f[i-1]) {
			starts, lengths = append(starts, i), append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return starts, lengths
}

func looksAway(f Face) bool { return math.Hypot(f.gaze()) > 7 }

func variation(values []float64) float64 { return stat.PopStdDev(values, nil) / stat.Mean(values, nil) }

func visitor(label emotion.Label, strength float32) Input {
	in := Input{Emotions: emotion.Vector{emotion.Neutral: 1 - strength}, Present: true, Player: 1, Place: emotion.Place{X: 0.5, Y: 0.5, Size: 0.25}}
	in.Emotions[label] += strength
	return in
}

func heldSmile(float64) Input { return visitor(emotion.Happy, 0.9) }
func resting(float64) Input   { return visitor(emotion.Neutral, 0) }

func TestAHeldSmileLives(t *testing.T) {
	for seed := range seeds {
		f := play(t, seeded(seed), 63, heldSmile).between(3, 63)
		left, right := f.curve("mouthSmileLeft"), f.curve("mouthSmileRight")
		together := stat.Correlation(left, f.curve("cheekSquintLeft"), nil)
		sides := floats.Distance(left, right, 1) / float64(len(f))
		var head float64
		for _, angle := range []string{"headPitch", "headYaw", "headRoll"} {
			head += stat.PopStdDev(f.curve(angle), nil) / 3
		}
		glances, lengths := f.spells(looksAway)
		t.Logf("seed %d: variation %.2f, r %.2f, sides %.3f, head %.1f°, %d glances", seed, variation(left), together, sides, head, len(glances))
		if variation(left) < 0.08 || variation(left) > 0.3 || together < 0.3 || together >= 0.97 || sides < 0.015 || sides > 0.1 || head < 1.5 || head > 4 {
			t.Errorf("seed %d: the smile is a mask, or restless", seed)
		}
		if len(glances) < 5 || len(glances) > 16 || slices.Max(lengths) > 2*rate || slices.Min(left) < 0.25 {
			t.Errorf("seed %d: the character is not attentive", seed)
		}
		if f[0].Emotions != f[len(f)-1].Emotions {
			t.Errorf("seed %d: life has changed the emotions", seed)
		}
	}
}

func TestEqualSmilesPeakDifferentlyAndTheMouthLeadsTheCheeks(t *testing.T) {
	for seed := range seeds {
		f := play(t, seeded(seed), 50, func(second float64) Input {
			if math.Mod(second, 10) < 6 {
				return resting(second)
			}
			return heldSmile(second)
		})
		var peaks []float64
		for smile := range 5 {
			part := f.between(float64(10*smile+6), float64(10*smile+10))
			reachesHalf := func(name string) int {
				curve := part.curve(name)
				return slices.IndexFunc(curve, func(x float64) bool { return x > slices.Max(curve)/2 })
			}
			if reachesHalf("mouthSmileLeft") >= reachesHalf("cheekSquintLeft") {
				t.Errorf("seed %d: the cheeks do not follow the mouth", seed)
			}
			peaks = append(peaks, slices.Max(part.curve("mouthSmileLeft")))
		}
		t.Logf("seed %d: peaks vary by %.2f", seed, variation(peaks))
		if variation(peaks) < 0.08 {
			t.Errorf("seed %d: the peaks are %.2f", seed, peaks)
		}
	}
}

func TestOnlyEyesAndLidsMoveFast(t *testing.T) {
	for seed := range seeds {
		o := seeded(seed)
		o.Life, o.Smoothing = []float64{0.1, 1, 2}[seed%3], time.Duration(seed%2)*o.Smoothing
		f := play(t, o, 30, func(second float64) Input {
			in := visitor(emotion.Label(int(second*0.7)*3%emotion.Count), 1)
			in.Player = int(second / 3)
			return in
		})
		for _, name := range Names()[jawForward:] {
			curve := f.curve(name)
			if step := floats.Distance(curve[1:], curve[:len(curve)-1], math.Inf(1)); step > 0.12 {
				t.Errorf("seed %d: %s moves by %.3f in a tick", seed, name, step)
			}
		}
	}
}

func TestARestingFaceMovesNowAndThenAndIsMostlyStill(t *testing.T) {
	for seed := range seeds {
		f := play(t, seeded(seed), 122, resting).between(2, 122)
		fidgets, lengths := f.spells(func(f Face) bool {
			return !slices.EqualFunc(f.Weights[jawForward:], attentive[jawForward:Count], func(x, usual float32) bool { return x <= usual+0.03 })
		})
		breaths, _ := f.spells(func(f Face) bool { return f.of("jawOpen") > 0.004 })
		ticks := 0
		for _, length := range lengths {
			ticks += length
		}
		if len(fidgets) < 8 || ticks > len(f)/4 || len(breaths) < 24 || len(breaths) > 40 {
			t.Errorf("seed %d: %d fidgets for %d ticks, and %d breaths, in two minutes", seed, len(fidgets), ticks, len(breaths))
		}
	}
}

func TestTheEyesLeadTheHeadAndBlinksVary(t *testing.T) {
	f := play(t, seeded(1), 600, resting)
	glances, _ := f.spells(looksAway)
	blinks, lengths := f.spells(func(f Face) bool { return f.of("eyeBlinkLeft") > 0.02 })
	withBlink := 0
	for _, start := range glances {
		if turned := math.Abs(float64(f[start+3].Head[1] - f[start-3].Head[1])); turned > 1.5 {
			t.Errorf("at tick %d the head has turned by %.1f° as soon as the eyes", start, turned)
		}
		if slices.ContainsFunc(blinks, func(blink int) bool { return blink >= start-6 && blink <= start+6 }) {
			withBlink++
		}
	}
	if len(blinks) < 140 || len(blinks) > 180 || slices.Max(lengths)-slices.Min(lengths) < 6 || withBlink < len(glances)/4 {
		t.Errorf("%d blinks in ten minutes, of %d to %d ticks; %d of %d glances begin with one", len(blinks), slices.Min(lengths), slices.Max(lengths), withBlink, len(glances))
	}
	lids := f.curve("eyeBlinkLeft")
	var closing, opening int
	for i := range lids[1:] {
		if lids[i+1] > lids[i] {
			closing++
		} else if lids[i+1] < lids[i] {
			opening++
		}
	}
	if opening < 2*closing {
		t.Errorf("the lids close for %d ticks, and open for %d", closing, opening)
	}
}

func TestAnArrivalIsGreetedOnceAndALeaverIsLookedAfter(t *testing.T) {
	for seed := range seeds {
		f := play(t, seeded(seed), 22, func(second float64) Input {
			if second < 1 || second > 4 && second < 5.5 || second > 12 {
				return Input{Emotions: emotion.Rest()}
			}
			in := heldSmile(second)
			in.Place.X = 0.85
			return in
		})
		flashes, _ := f.spells(func(f Face) bool { return f.of("browOuterUpLeft") > 0.33 })
		if len(flashes) != 1 || flashes[0] > 2*rate {
			t.Errorf("seed %d: the brows flash at ticks %v", seed, flashes)
		}
		smile := f.curve("mouthSmileLeft")
		if _, right := f[14*rate].gaze(); right < 25 || smile[12.5*rate] < smile[12*rate]/2 || smile[19*rate] > 0.02 {
			t.Errorf("seed %d: after the player has left, it looks %.0f° to the right, and its smile goes %.2f", seed, right, []float64{smile[12*rate], smile[12.5*rate], smile[19*rate]})
		}
	}
}

// The same seed makes the same own movements, so the difference between two films is the answer to the player.
func TestARestingVisitorGetsAnAttentiveFace(t *testing.T) {
	usual := func(in Input, shape string) float64 {
		return slices.Min(play(t, seeded(1), 20, func(float64) Input { return in }).between(5, 20).curve(shape))
	}
	for _, shape := range []string{"mouthSmileLeft", "browOuterUpRight"} {
		if visited, alone := usual(resting(0), shape), usual(Input{Emotions: emotion.Rest()}, shape); visited < 0.08 || alone > 0.01 {
			t.Errorf("%s stays above %.2f for a visitor, and above %.2f with nobody there", shape, visited, alone)
		}
	}
	concerned := play(t, seeded(1), 20, func(float64) Input { return visitor(emotion.Sad, 0.5) }).between(5, 20)
	if smile := slices.Max(concerned.curve("mouthSmileLeft")); smile > 0.03 {
		t.Errorf("a concerned face smiles by %.2f", smile)
	}
}

func TestItNodsAtPausesAndEchoesATilt(t *testing.T) {
	answer := func(channel string, change func(in *Input, second float64)) []float64 {
		curve := play(t, seeded(1), 3, func(second float64) Input {
			in := resting(second)
			change(&in, second)
			return in
		}).curve(channel)
		floats.Sub(curve, play(t, seeded(1), 3, resting).curve(channel))
		return curve
	}
	sentence := answer("headPitch", func(in *Input, second float64) { in.Talking = second < 1.5 })
	if floats.Norm(sentence[:1.5*rate], 1) != 0 || slices.Min(sentence) > -1.9 || slices.Min(sentence) < -4 {
		t.Errorf("around a sentence, the head dips by %.1f°", slices.Min(sentence))
	}
	if word := answer("headPitch", func(in *Input, second float64) { in.Talking = second < 0.3 }); floats.Norm(word, 1) != 0 {
		t.Error("a single word gets a nod")
	}
	tilt := answer("headRoll", func(in *Input, _ float64) { in.Head = emotion.Head{Known: true, Roll: 12} })
	if tilt[rate/5] < -0.5 || math.Abs(tilt[len(tilt)-1]+3) > 0.1 {
		t.Errorf("a tilt of 12° is echoed by %.1f° at once, and by %.1f° in the end", tilt[rate/5], tilt[len(tilt)-1])
	}
}

func TestTheSeedDecidesAndASteadyFaceIsThePose(t *testing.T) {
	if first := play(t, seeded(1), 10, heldSmile); !slices.Equal(first, play(t, seeded(1), 10, heldSmile)) || slices.Equal(first, play(t, seeded(2), 10, heldSmile)) {
		t.Error("the same seed must give the same face, and another seed another")
	}
	steady := heldSmile(0)
	steady.Steady = true
	want := newAnimator(t, DefaultOptions()).Pose(steady.Emotions)
	for _, f := range play(t, seeded(1), 20, func(float64) Input { return steady }).between(2, 20) {
		for i := jawForward; i < Count; i++ {
			if math.Abs(float64(f.Weights[i]-want.Weights[i])) > 1e-3 {
				t.Fatalf("%s is %g, and %g in the pose", channels[i], f.Weights[i], want.Weights[i])
			}
		}
	}
}

func TestLifeReachesARigOfEmotions(t *testing.T) {
	rig, err := NewRig(RigOptions{Set: Emotions}, DefaultOptions())
	testenv.Check(t, err)
	var happy []float64
	for _, f := range play(t, seeded(1), 63, heldSmile).between(3, 63) {
		happy = append(happy, float64(rig.Apply(f).Shapes[0]))
	}
	if variation(happy) < 0.08 {
		t.Errorf("the shape happy varies by %.3f of its mean", variation(happy))
	}
}
