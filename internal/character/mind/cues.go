package mind

import (
	"math/rand/v2"
	"slices"
	"strings"

	"facebridge/internal/files/tomlfile"
)

const maxWaitingLines, maxPlaysInTick = 8, 32

// cues holds what the character is to say and to play. A tick says one line, and plays all.
type cues struct {
	random     *rand.Rand
	animations []string // the names that the character has
	texts      []string // all that it may say
	lines      []Cue
	plays      []Cue
}

// Cue is a text to say, or the name of an animation to play.
type Cue struct {
	Text    string
	Parting bool // it answers a player's leaving, while another is taking their place
}

// markParting is for when all that is cued has been caused by a player who has left.
func (c *cues) markParting() {
	for _, cued := range [][]Cue{c.lines, c.plays} {
		for i := range cued {
			cued[i].Parting = true
		}
	}
}

// say ignores an empty line, and one that finds the queue full.
func (c *cues) say(line string) {
	if line != "" && len(c.lines) < maxWaitingLines {
		c.lines = append(c.lines, Cue{Text: line})
	}
}

// nextLine takes the oldest line, or returns an empty one.
func (c *cues) nextLine() Cue {
	if len(c.lines) == 0 {
		return Cue{}
	}
	line := c.lines[0]
	c.lines = c.lines[1:]
	return line
}

func (c *cues) draw(from *Deck) string { return from.Draw(c.random) }

// play draws an animation, and returns its name. From an empty deck it plays nothing.
func (c *cues) play(names *Deck) string {
	name := c.draw(names)
	if name != "" && len(c.plays) < maxPlaysInTick {
		c.plays = append(c.plays, Cue{Text: name})
	}
	return name
}

func (c *cues) takePlays() []Cue {
	plays := c.plays
	c.plays = nil
	return plays
}

func (c *cues) clear() { c.lines, c.plays = nil, nil }

// readLines reads a key say, which has one line or a list to draw from.
func (c *cues) readLines(r *specReader, key string, written any) *Deck {
	lines := readTexts(r, key, written)
	for _, line := range lines {
		r.line(key, line)
	}
	c.texts = append(c.texts, lines...)
	return NewDeck(lines)
}

// readPlays reads a key play, which has the name of an animation or a list to draw from.
func (c *cues) readPlays(r *specReader, key string, written any) *Deck {
	names := readTexts(r, key, written)
	for i, name := range names {
		names[i] = strings.ToLower(name)
		if !slices.Contains(c.animations, names[i]) {
			r.fail(key, "%w", unknownName("animation", name, c.animations))
		}
	}
	return NewDeck(names)
}

func readTexts(r *specReader, key string, written any) []string {
	texts, err := tomlfile.Texts(written)
	if err != nil {
		r.fail(key, "%s: %w", lastPart(key), err)
	}
	return texts
}
