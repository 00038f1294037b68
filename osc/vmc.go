package osc

import (
	"facebridge/emotion"
	"facebridge/internal/face/arkit"
)

// bones is what the two layouts of the VMC protocol send besides shapes. The
// head is off unless asked for, because receivers also move the bone to the position sent.
type bones struct {
	head   bool
	offset [3]float32 // from the neck, in metres
}

// frame wraps one tick's values. Each is sent exactly once: VMC4B adds up
// repeated values and zeroes missing ones, while EVMC4U keeps them.
func (o bones) frame(b *bundler, u *Update, values func(send func(name string, x float32))) {
	b.add("/VMC/Ext/OK", int32(1))
	b.add("/VMC/Ext/T", float32(u.Time.Seconds()))
	if o.head { // in Unity's left-handed axes
		place := []any{"Head", o.offset[0], o.offset[1], o.offset[2]}
		b.add("/VMC/Ext/Bone/Pos", append(place, quaternion(-angle(u.Head[0]), angle(u.Head[1]), -angle(u.Head[2]))...)...)
	}
	values(func(name string, x float32) { b.add("/VMC/Ext/Blend/Val", name, weight(x)) })
	b.add("/VMC/Ext/Blend/Apply")
}

// perfectSync is the vmc:// layout.
type perfectSync struct {
	bones
	capital bool
}

func (l perfectSync) write(b *bundler, u *Update, _ int32) {
	l.frame(b, u, func(send func(string, float32)) {
		for name, x := range u.shapes {
			if l.capital && arkit.Index(name) >= 0 {
				name = arkit.Capital(name)
			}
			send(name, x)
		}
	})
}

// presets is the vrm:// layout, for models that have only VRM's own expressions.
type presets struct {
	bones
	version1 bool
}

func (l presets) write(b *bundler, u *Update, _ int32) {
	// VRM has no fear or disgust, so those are mixed from what it has. The studio page
	// mixes them too, in web/src/portrait/presets.ts; testdata/vrm-presets.json tests both.
	v, w := u.Character.Clamp(), u.validWeights()
	happy := v[emotion.Happy]
	angry := v[emotion.Angry] + 0.6*v[emotion.Disgusted]
	sad := v[emotion.Sad] + 0.45*v[emotion.Scared] + 0.3*v[emotion.Disgusted]
	surprised := v[emotion.Surprised] + 0.55*v[emotion.Scared]
	total := max(happy+angry+sad+surprised, 1) // each preset is a whole face

	// The happy preset of most models shuts the eyes already, and a blink on top pushes the lids through.
	open := 1 - happy/total
	left, right := open*w.Of("eyeBlinkLeft"), open*w.Of("eyeBlinkRight")
	leftUp, leftAside := w.Look("Left")
	rightUp, rightAside := w.Look("Right")
	up, aside := (leftUp+rightUp)/2, (leftAside+rightAside)/2

	l.frame(b, u, func(send func(string, float32)) {
		for _, preset := range []struct {
			vrm0, vrm1 string
			weight     float32
		}{
			{"Neutral", "neutral", 0},
			{"Joy", "happy", happy / total},
			{"Angry", "angry", angry / total},
			{"Sorrow", "sad", sad / total},
			{"Fun", "relaxed", 0},
			{"Surprised", "surprised", surprised / total}, // in VRM0 a custom clip, which VSeeFace knows
			{"A", "aa", w.Of("jawOpen")},
			{"I", "ih", w.Both("mouthStretch") / 2},
			{"U", "ou", w.Of("mouthPucker")},
			{"E", "ee", w.Both("mouthUpperUp") / 3},
			{"O", "oh", w.Of("mouthFunnel")},
			{"Blink", "blink", min(left, right)},
			{"Blink_L", "blinkLeft", left - right},
			{"Blink_R", "blinkRight", right - left},
			{"LookUp", "lookUp", up},
			{"LookDown", "lookDown", -up},
			{"LookLeft", "lookLeft", -aside},
			{"LookRight", "lookRight", aside},
		} {
			if l.version1 {
				send(preset.vrm1, preset.weight)
			} else {
				send(preset.vrm0, preset.weight)
			}
		}
	})
}
