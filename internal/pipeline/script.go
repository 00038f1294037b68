package pipeline

import (
	"cmp"
	"strings"
	"time"

	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/face/table"
	"facebridge/internal/input"
)

// An events file has one kind of row, so other commands stand there as events with these names. No mind can have such a name.
const (
	reservedPrefix = "/facebridge/"
	resetName      = reservedPrefix + "reset"
	overridePrefix = reservedPrefix + "override/" // and a label; the agent's cell holds the length, such as 2.5s
	playPrefix     = reservedPrefix + "play/"     // and an animation's name; the value is its strength
	speakPrefix    = reservedPrefix + "speak/"    // and a text; the agent's cell may hold an emotion
	heardPrefix    = reservedPrefix + "heard/"    // and a text
	hushName       = reservedPrefix + "hush"
	layerPrefix    = reservedPrefix + "layer/" // and a shape or a viseme
)

// TimedCommand is a row of an events file.
type TimedCommand struct {
	Time    time.Duration
	Command Command
}

// LoadScript returns the commands of an events file, in the order of their times. Without a name, it reads
// the file that was recorded with the source. With neither, there is no script.
func LoadScript(events, source string, warn func(string)) ([]TimedCommand, error) {
	path := cmp.Or(events, input.RecordedEvents(source))
	if path == "" {
		return nil, nil
	}
	rows, err := readEvents(path, warn)
	if err != nil {
		return nil, err
	}
	var script []TimedCommand
	for _, row := range rows {
		script = append(script, TimedCommand{row.Time, commandOf(row)})
	}
	return script, nil
}

func readEvents(path string, warn func(string)) ([]table.Event, error) {
	if _, isRecording := input.ParseRecording(path); !isRecording {
		return table.ReadEvents(path)
	}
	rows, damage, err := table.ReadRecordedEvents(path)
	if damage.Rows > 0 {
		warn(damage.String())
	}
	return rows, err
}

// commandOf takes a malformed override for an event, which is then counted as unknown.
func commandOf(row table.Event) Command {
	if row.Name == resetName {
		return Reset{}
	}
	if text, isHeard := strings.CutPrefix(row.Name, heardPrefix); isHeard {
		return Heard{Text: text}
	}
	if step, isStep := StepOf(row); isStep {
		return step
	}
	if row.Name == hushName {
		return Hush{}
	}
	if text, isSpeak := strings.CutPrefix(row.Name, speakPrefix); isSpeak {
		if label, err := character.ParseEmotion(row.Agent); err == nil {
			return Speak{Text: text, Emotion: label}
		}
	}
	if name, isPlay := strings.CutPrefix(row.Name, playPrefix); isPlay {
		return Play{Name: name, Strength: row.Value}
	}
	if name, isLayer := strings.CutPrefix(row.Name, layerPrefix); isLayer {
		return Layer{Name: name, Value: row.Value}
	}
	if name, isOverride := strings.CutPrefix(row.Name, overridePrefix); isOverride {
		label, known := emotion.Parse(name)
		length, err := time.ParseDuration(row.Agent)
		if known && err == nil {
			return Override{Label: label, Value: float32(min(max(row.Value, 0), 1)), For: length}
		}
	}
	return Event{Name: row.Name, Value: row.Value, Agent: row.Agent}
}

// Row returns the command as an events file holds it. An event with a reserved name has no
// row: it did nothing, and would be read back as another command. Nor has a Layer, which may be a
// puppeteer's own face, and comes thousands of times a second, nor a Heard, nor a Speak, which may repeat what a visitor has said.
func (c TimedCommand) Row() (row table.Event, ok bool) {
	switch command := c.Command.(type) {
	case Event:
		return table.Event{Time: c.Time, Name: command.Name, Value: command.Value, Agent: command.Agent}, !strings.HasPrefix(command.Name, reservedPrefix)
	case Override:
		return table.Event{Time: c.Time, Name: overridePrefix + command.Label.String(), Value: float64(command.Value), Agent: command.For.String()}, true
	case Play:
		return table.Event{Time: c.Time, Name: playPrefix + command.Name, Value: command.Strength}, true
	case SceneStep:
		return command.row(c.Time), true
	case Hush:
		return table.Event{Time: c.Time, Name: hushName, Value: 1}, true
	case Reset:
		return table.Event{Time: c.Time, Name: resetName, Value: 1}, true
	}
	return table.Event{}, false
}

// A step's row names its node after one of these. Its value is 1 for a node that is new, and its agent is such as ask:nod.
const cameToPrefix, leftAtPrefix = reservedPrefix + "scene/at/", reservedPrefix + "scene/left/"

func (s SceneStep) row(t time.Duration) table.Event {
	if s.Left {
		return table.Event{Time: t, Name: leftAtPrefix + s.Node, Value: 1}
	}
	row := table.Event{Time: t, Name: cameToPrefix + s.Node}
	if s.IsNew {
		row.Value = 1
	}
	if s.From != "" {
		row.Agent = s.From + ":" + s.By
	}
	return row
}

// StepOf returns the step of a scene that a recorded row stands for, if it does.
func StepOf(row table.Event) (step SceneStep, isStep bool) {
	if node, left := strings.CutPrefix(row.Name, leftAtPrefix); left {
		return SceneStep{Node: node, Left: true}, true
	}
	step.Node, isStep = strings.CutPrefix(row.Name, cameToPrefix)
	step.From, step.By, _ = strings.Cut(row.Agent, ":")
	step.IsNew = row.Value != 0
	return step, isStep
}
