package calibration

import (
	"testing"
	"time"

	"facebridge/emotion"
)

// visit shows readings to an Auto at 15 a second.
type visit struct {
	Auto
	now emotion.Sample
}

func (v *visit) show(values emotion.Vector, length time.Duration) (last emotion.Vector) {
	v.now.Face, v.now.Values = true, values
	for end := v.now.Time + length; v.now.Time < end; v.now.Time += time.Second / 15 {
		last = v.Apply(v.now).Values
	}
	return last
}

func showing(label emotion.Label, value float32) emotion.Vector {
	v := emotion.Vector{0.94 - value, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01}
	v[label] += value
	return v
}

func TestAutoLearnsAFaceThatRestsSadOrSmiling(t *testing.T) {
	for _, c := range []struct {
		label    emotion.Label
		plainest float32
		within   time.Duration
	}{{emotion.Sad, 0.7, 12 * time.Second}, {emotion.Angry, 0.7, 12 * time.Second}, {emotion.Happy, 0.52, 30 * time.Second}} {
		label, within := c.label, c.within
		for _, rest := range []float32{0.35, c.plainest} {
			var v visit
			if got := v.show(showing(label, rest), within); got[emotion.Neutral] < 0.95 {
				t.Errorf("a face that rests %s by %g still reads as %v", label, rest, got)
			}
			if got := v.show(showing(label, 0.92), time.Minute); got.Strongest() != label {
				t.Errorf("after resting %s by %g, that face's plain expression reads as %v", label, rest, got)
			}
		}
	}
}

func TestASmileOnArrivalStaysASmile(t *testing.T) {
	var plain, faint visit
	if got := plain.show(showing(emotion.Happy, 0.6), 5*time.Minute); got[emotion.Happy] < 0.6 {
		t.Errorf("a plain smile becomes %v", got)
	}
	if got := faint.show(showing(emotion.Happy, 0.52), 5*time.Second); got[emotion.Happy] < 0.45 {
		t.Errorf("a faint smile becomes %v", got)
	}
	faint.show(showing(emotion.Neutral, 0), 3*time.Second)
	if got := faint.show(showing(emotion.Happy, 0.52), 30*time.Second); got[emotion.Happy] < 0.52 {
		t.Errorf("once the face has rested, a faint smile that is held becomes %v", got)
	}
}

func TestLongSobbingIsNoRest(t *testing.T) {
	var v visit
	if got := v.show(sobbing, 5*time.Minute); got[emotion.Sad] < 0.9 {
		t.Errorf("it becomes %v", got)
	}
}

func TestAutoStartsAfreshForEachFace(t *testing.T) {
	for _, c := range []struct {
		player, person int
		want           emotion.Label
	}{{0, 0, emotion.Neutral}, {1, 0, emotion.Sad}, {0, 1, emotion.Sad}} {
		var v visit
		v.show(glum, 20*time.Second)
		v.now.Player, v.now.Person = c.player, c.person
		if got := v.show(glum, time.Second/15); got.Strongest() != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
