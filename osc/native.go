package osc

import (
	"math"
	"strings"
	"unicode"

	"facebridge/emotion"
)

// native is the osc:// layout. Every value has an address of its own, which generic receivers need.
type native struct{}

func (native) write(b *bundler, u *Update, tick int32) {
	for name, x := range u.shapes {
		b.addLevel("/facebridge/shape/", name, x)
	}
	for l, x := range u.Character {
		b.addLevel("/facebridge/emotion/", emotion.Label(l).String(), x)
	}
	for l, x := range u.Player {
		b.addLevel("/facebridge/player/", emotion.Label(l).String(), x)
	}
	b.add("/facebridge/player/present", flag(u.Present))
	writeSignals(b, u)
	b.add("/facebridge/head", angle(u.Head[0]), angle(u.Head[1]), angle(u.Head[2]))
	b.add("/facebridge/source", string(u.Source))
	if u.Node != "" {
		b.add("/facebridge/scene/node", u.Node)
	}
	if u.Mind != nil {
		u.Mind.write(b)
	}
	u.Animations.write(b)
	b.add("/facebridge/frame", tick)
}

func (a *Animations) write(b *bundler) {
	b.add("/facebridge/animation", a.Newest)
	b.add("/facebridge/animation/playing", a.Playing)
	b.add("/facebridge/animation/count", int32(a.Started&math.MaxInt32))
	b.add("/facebridge/line", a.Line, float32(a.Position.Seconds()))
	b.add("/facebridge/line/text", a.Text)
	if a.Sound != "" {
		b.add("/facebridge/line/sound", a.Sound, float32(a.SoundPosition.Seconds()))
	}
	if a.LineStarts && a.Text != "" {
		b.add("/facebridge/say", a.Text)
	}
}

func writeSignals(b *bundler, u *Update) {
	s := &u.Signals
	b.add("/facebridge/player/talking", flag(s.Talking))
	b.add("/facebridge/player/looking", flag(u.Present && !s.LookingAway))
	b.add("/facebridge/player/count", int32(s.Faces))
	b.add("/facebridge/player/head", angle(s.Head.Pitch), angle(s.Head.Yaw), angle(s.Head.Roll))
	b.add("/facebridge/player/place", weight(s.Place.X), weight(s.Place.Y), weight(s.Place.Size))
	b.add("/facebridge/player/distance", metres(s.Distance))
	for gesture, showing := range s.Gestures {
		b.add("/facebridge/player/gesture/"+emotion.Gesture(gesture).String(), flag(showing))
	}
}

// metres returns a distance that is safe to send, with 0 for one that cannot be right.
func metres(distance float32) float32 {
	if distance > 0 && distance < 100 {
		return distance
	}
	return 0
}

// flag is a truth value as an integer, since some receivers misread OSC's own true and false.
func flag(on bool) int32 {
	if on {
		return 1
	}
	return 0
}

func (m *Mind) write(b *bundler) {
	for _, l := range m.Moods {
		b.addLevel("/facebridge/mood/", l.Name, l.Value)
	}
	for _, l := range m.Trust {
		b.addLevel("/facebridge/trust/", l.Name, l.Value)
	}
	b.add("/facebridge/goal", m.Goal)
	b.add("/facebridge/action", m.Action)
	b.add("/facebridge/focus", m.Focus)
	if m.Say != "" {
		b.add("/facebridge/say", m.Say)
	}
}

// addressable replaces the characters that OSC keeps for patterns and paths.
func addressable(c rune) rune {
	if unicode.IsSpace(c) || unicode.IsControl(c) || strings.ContainsRune("#*,/?[]{}", c) {
		return '_'
	}
	return c
}
