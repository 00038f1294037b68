package character

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"facebridge/emotion"
	"facebridge/internal/face/animation"
	"facebridge/internal/files/tomlfile"
	"facebridge/internal/speech/sound"
	"facebridge/internal/speech/voice"
)

const (
	maxAnimations   = 500
	maxLineBytes    = 1000 // so that the text fits in a datagram
	maxLapseSeconds = 3600
	// usualPatience keeps a chatty visitor from silencing the character.
	usualPatience = 3 * time.Second
	// maxTotalLength bounds the memory that sounds and dense tables take, about 12 MB a minute.
	maxTotalLength = 30 * time.Minute
)

// Animation is a gesture or a line. Copies of a character share it, so it must not be changed.
type Animation struct {
	Movement   *animation.Animation
	Varies     bool // in speed and size, from play to play
	EitherSide bool // half of its plays are mirrored

	// A line takes the jaw and lips, and waits for its turn. The fields below are a line's.
	IsLine     bool
	Text       string
	Sound      *sound.Sound   // a recording; may be nil
	Emotion    *emotion.Label // shown for its length; may be nil
	Interrupts bool
	Patience   time.Duration  // how long it waits for the player to stop talking
	Lapse      *time.Duration // how long it may wait at all; nil for ever
	Outlasts   bool           // the visit in which it was asked for

	// With a voice, that speaks the Sentences, or finds a recording's mouth by them, and Own moves the rest of the face.
	// Without one, Movement is played. A line that has no Movement of any length is mouthed a sentence at a time.
	Sentences []voice.Request
	Own       *animation.Animation
}

// NewLine returns a line that no file holds. It needs a text or a sound, unless its text is still to come.
func NewLine(text string, s *sound.Sound) *Animation {
	parts := &animationParts{movement: &animation.Animation{}, sound: s}
	if s != nil {
		parts.completeMouth(text)
	} else {
		parts.own, parts.sentences = parts.movement, SentenceRequests(voice.Sentences(text))
	}
	line := parts.animation(strings.Join(strings.Fields(text), " "))
	line.IsLine = true
	if !isOneShortLine(line.Text) {
		line.Text = "" // Each sentence then stands for it.
	}
	return line
}

// SentenceRequests returns what a voice is asked for, to speak some sentences.
func SentenceRequests(sentences []string) (requests []voice.Request) {
	for _, sentence := range sentences {
		requests = append(requests, voice.Request{Text: sentence})
	}
	return requests
}

// Seconds returns how long the animation lasts, which is until both its movement and its sound have ended.
func (a *Animation) Seconds() float64 {
	if a.Sound == nil {
		return a.Movement.Seconds
	}
	return max(a.Movement.Seconds, a.Sound.Duration().Seconds())
}

// AnimationNames returns what the character can play, sorted.
func (c Character) AnimationNames() []string { return slices.Sorted(maps.Keys(c.Animations)) }

// animationSpec is an entry of [animations], which docs/using/animations.md describes.
type animationSpec struct {
	File      string   `toml:"file,omitempty"`
	Sound     string   `toml:"sound,omitempty"`
	Text      string   `toml:"text,omitempty"`
	Vary      *bool    `toml:"vary,omitempty"`
	Interrupt bool     `toml:"interrupt,omitempty"`
	Wait      *bool    `toml:"wait,omitempty"`
	Lapse     *float64 `toml:"lapse,omitempty"`
	Emotion   string   `toml:"emotion,omitempty"`
	Outlast   bool     `toml:"outlast,omitempty"`
}

// hasLineKeys reports whether it has keys that only a line may have.
func (spec animationSpec) hasLineKeys() bool {
	return spec.Interrupt || spec.Wait != nil || spec.Lapse != nil || spec.Emotion != "" || spec.Outlast
}

var errLongText = fmt.Errorf("its text must be one line of at most %d bytes", maxLineBytes)

func isOneShortLine(text string) bool {
	return len(text) <= maxLineBytes && !strings.ContainsFunc(text, unicode.IsControl)
}

// Names have no spaces, as the wire lists them with spaces between.
var animationName = regexp.MustCompile(`^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,63}$`)

// loadAnimations returns the built-in gestures and those that a character file adds, by their names in lower case.
func (l *loader) loadAnimations(specs map[string]animationSpec, lines tomlfile.KeyLines) (map[string]*Animation, error) {
	if len(specs) > maxAnimations {
		return nil, lines.Errorf("animations", "a character may have %d animations, and this one has %d", maxAnimations, len(specs))
	}
	all := map[string]*Animation{}
	var total float64
	for _, written := range slices.Sorted(maps.Keys(specs)) {
		name, key := strings.ToLower(written), "animations."+written
		if !animationName.MatchString(name) {
			return nil, lines.Errorf(key, "an animation's name has up to 64 letters, digits, underscores and hyphens, and no spaces: rename %.70q", written)
		}
		if all[name] != nil {
			return nil, lines.Errorf(key, "two animations are named %s, and letter case does not tell them apart: rename one", name)
		}
		a, badKey, err := l.loadAnimation(specs[written])
		if err != nil {
			return nil, lines.Errorf(key+"."+badKey, "animation %s: %w", written, err)
		}
		all[name] = a
		total += a.Seconds()
		if total > maxTotalLength.Seconds() {
			return nil, lines.Errorf(key, "a character's animations may last %g minutes together: shorten or remove some", maxTotalLength.Minutes())
		}
	}
	for name, builtIn := range builtInGestures {
		if all[name] == nil {
			all[name] = builtIn
		}
	}
	return all, nil
}

// loadAnimation returns the key at fault with its error.
func (l *loader) loadAnimation(spec animationSpec) (a *Animation, badKey string, err error) {
	switch {
	case spec.File == "" && spec.Sound == "" && strings.TrimSpace(spec.Text) == "":
		return nil, "", errors.New("give it a file, a sound or a text")
	case !isOneShortLine(spec.Text):
		return nil, "text", errLongText
	case spec.Lapse != nil && !(*spec.Lapse >= 0 && *spec.Lapse <= maxLapseSeconds):
		return nil, "lapse", fmt.Errorf("lapse is %g: it must be 0 to %d seconds", *spec.Lapse, maxLapseSeconds)
	}
	parts, badKey, err := l.loadParts(spec)
	if err != nil {
		return nil, badKey, err
	}
	a = parts.animation(spec.Text)
	a.Varies, a.Outlasts = spec.Vary == nil || *spec.Vary, spec.Outlast
	a.IsLine = a.IsLine || parts.movement.Speech
	if spec.Interrupt {
		a.Interrupt()
	}
	if spec.Wait != nil {
		a.Patience = map[bool]time.Duration{true: math.MaxInt64, false: 0}[*spec.Wait]
	}
	a.Emotion, err = ParseEmotion(spec.Emotion)
	if err != nil {
		return nil, "emotion", err
	}
	if spec.Lapse != nil {
		lapse := time.Duration(*spec.Lapse * float64(time.Second))
		a.Lapse = &lapse
	}
	if !a.IsLine && spec.hasLineKeys() {
		return nil, "", errors.New("only a line can interrupt, wait, lapse, outlast or have an emotion, as a gesture plays at once: give it a sound or a text, or remove that key")
	}
	return a, "", nil
}

// Interrupt makes a line cut short the one that is being spoken, and wait for nobody.
func (a *Animation) Interrupt() { a.Interrupts, a.Patience = true, 0 }

// ParseEmotion reads the emotion of a line. It returns nil for an empty name.
func ParseEmotion(name string) (*emotion.Label, error) {
	label, known := emotion.Parse(name)
	switch {
	case name == "":
		return nil, nil
	case !known:
		return nil, fmt.Errorf("the emotion %.40q is unknown: write one of %s", name, strings.Join(emotion.Names(), ", "))
	}
	return &label, nil
}
