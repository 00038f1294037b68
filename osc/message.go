package osc

import (
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	goosc "github.com/hypebeast/go-osc/osc"

	"facebridge/emotion"
)

// Message is something that a Listener has received: an Event, Fact, Heartbeat,
// Player, Override, Reset, Play, Layer, Speak, Hush or Heard.
// Later releases may add kinds.
type Message interface{ message() }

// Event is something that happened in the game.
type Event struct {
	Name     string
	Strength float32 // 1 if none was sent
	Agent    string  // who caused it; may be empty
}

// Fact is a number about the game's world.
type Fact struct {
	Name   string
	Value  float32
	Source string // who tells it; may be empty
}

// Heartbeat says that a receiver is running.
type Heartbeat struct{ Name string }

// Player is an outside analyser's reading of the player.
type Player struct{ Values emotion.Vector }

// Override holds one of the character's emotions at a value, for a time.
type Override struct {
	Label emotion.Label
	Value float32
	For   time.Duration
}

// Reset starts the character afresh.
type Reset struct{}

// Play asks for one of the character's animations.
type Play struct {
	Name     string
	Strength float32 // 1 if none was sent
}

// Layer is an outside weight, such as a lip-sync's, of a shape, an angle of the head or a viseme.
type Layer struct {
	Name  string
	Value float32
}

// Speak is a text for the character to say.
type Speak struct {
	Text    string
	Emotion *emotion.Label // shown meanwhile; may be nil
}

// Heard is what the player has said.
type Heard struct{ Text string }

// Hush stops the character's talking.
type Hush struct{}

func (Speak) message()     {}
func (Heard) message()     {}
func (Hush) message()      {}
func (Play) message()      {}
func (Layer) message()     {}
func (Player) message()    {}
func (Override) message()  {}
func (Reset) message()     {}
func (Event) message()     {}
func (Fact) message()      {}
func (Heartbeat) message() {}

// decode returns nil for a message that is unknown or invalid.
func decode(m *goosc.Message) Message {
	args := arguments(m.Arguments)
	if name, isLayer := strings.CutPrefix(m.Address, "/facebridge/layer/"); isLayer {
		if value, ok := args.number(); ok && len(args) == 0 && name != "" && isText(name) {
			return Layer{name, value}
		}
		return nil
	}
	switch m.Address {
	case "/facebridge/heard":
		if text, ok := args.prose(); ok && len(args) == 0 {
			return Heard{text}
		}
		return nil
	case "/facebridge/speak":
		return decodeSpeak(args)
	case "/facebridge/reset", "/facebridge/hush":
		if x, pressed := args.number(); len(args) == 0 && (!pressed || x != 0) { // a button sends 1, and then 0
			return map[string]Message{"/facebridge/reset": Reset{}, "/facebridge/hush": Hush{}}[m.Address]
		}
		return nil
	case "/facebridge/player":
		var p Player
		for l := range p.Values {
			p.Values[l], _ = args.number()
		}
		if len(args) > 0 || len(m.Arguments) != emotion.Count {
			return nil
		}
		return Player{p.Values.Clamp()}
	}
	name, named := args.text()
	if !named || strings.TrimSpace(name) == "" {
		return nil
	}
	var message Message
	switch m.Address {
	case "/facebridge/override":
		label, known := emotion.Parse(name)
		value, _ := args.number()
		if seconds, ok := args.number(); ok && known && seconds >= 0 {
			message = Override{label, weight(value), time.Duration(float64(min(seconds, maxOverride)) * float64(time.Second))}
		}
	case "/facebridge/heartbeat":
		message = Heartbeat{name}
	case "/facebridge/event":
		event := Event{Name: name, Strength: 1}
		if strength, ok := args.number(); ok {
			event.Strength = strength
		}
		event.Agent, _ = args.text()
		message = event
	case "/facebridge/play":
		play := Play{Name: name, Strength: 1}
		if strength, ok := args.number(); ok {
			play.Strength = strength
		}
		message = play
	case "/facebridge/fact":
		if value, ok := args.number(); ok {
			source, _ := args.text()
			message = Fact{name, value, source}
		}
	}
	if len(args) > 0 {
		return nil
	}
	return message
}

func decodeSpeak(args arguments) Message {
	text, ok := args.prose()
	speak := Speak{Text: text}
	if name, _ := args.text(); name != "" {
		label, known := emotion.Parse(name)
		speak.Emotion, ok = &label, ok && known
	}
	if !ok || len(args) > 0 {
		return nil
	}
	return speak
}

// arguments are those of a message that have not been read yet. Each method
// removes and returns the first one, if that is valid and of the type asked for.
type arguments []any

func (a *arguments) text() (string, bool) {
	if len(*a) == 0 {
		return "", false
	}
	text, ok := (*a)[0].(string)
	if !ok || !isText(text) {
		return "", false
	}
	*a = (*a)[1:]
	return text, true
}

// prose is text that may fill a datagram, and have several lines.
func (a *arguments) prose() (string, bool) {
	if len(*a) == 0 {
		return "", false
	}
	text, ok := (*a)[0].(string)
	*a = (*a)[1:]
	return text, ok && utf8.ValidString(text)
}

func isText(text string) bool {
	return len(text) <= maxTextBytes && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

func (a *arguments) number() (float32, bool) {
	x := math.NaN()
	if len(*a) > 0 {
		switch n := (*a)[0].(type) {
		case float32:
			x = float64(n)
		case float64:
			x = n
		case int32: // Max and TouchDesigner send whole numbers as integers
			x = float64(n)
		}
	}
	if !(math.Abs(x) <= math.MaxFloat32) {
		return 0, false
	}
	*a = (*a)[1:]
	return float32(x), true
}
