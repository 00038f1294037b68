package osc

import (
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
	var present int32
	if u.Present {
		present = 1
	}
	b.add("/facebridge/player/present", present)
	b.add("/facebridge/head", angle(u.Head[0]), angle(u.Head[1]), angle(u.Head[2]))
	b.add("/facebridge/source", string(u.Source))
	if u.Node != "" {
		b.add("/facebridge/scene/node", u.Node)
	}
	if u.Mind != nil {
		u.Mind.write(b)
	}
	b.add("/facebridge/frame", tick)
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
