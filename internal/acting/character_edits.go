package acting

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/scenario"
)

const maxUndoSteps = 50

// undoStep is how things stood before an edit or a save.
type undoStep struct {
	changes character.Changes
	saved   character.Saved // nil for an edit
	setting string          // that a slider was moved for, or empty
}

func (e *entry) remember(step undoStep) {
	if last := len(e.history) - 1; last >= 0 && step.setting != "" && e.history[last].setting == step.setting {
		return // One drag of a slider is one step.
	}
	e.history = append(slices.Delete(e.history, 0, max(len(e.history)+1-maxUndoSteps, 0)), step)
}

func (c *Characters) edit(change func(*character.Draft) (*character.Draft, error)) error {
	return c.editAs("", change)
}

func (c *Characters) editAs(setting string, change func(*character.Draft) (*character.Draft, error)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.chosen
	before := e.draft
	edited, err := change(before)
	if err == nil {
		err = c.setDraft(e, edited, nil)
	}
	if err == nil {
		e.remember(undoStep{changes: before.Changes, setting: setting})
		c.picked = c.picked || c.options.File == ""
	}
	return err
}

// Undo takes back the chosen character's last edit, or its last save.
func (c *Characters) Undo() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.chosen
	if len(e.history) == 0 {
		return errors.New("there is nothing to undo")
	}
	step := e.history[len(e.history)-1]
	e.history = e.history[:len(e.history)-1]
	if step.saved != nil {
		if err := step.saved.Undo(); err != nil {
			return err
		}
		e.fault = c.load(e)
	}
	draft, dropped, err := e.draft.Restore(step.changes)
	if err != nil {
		return err
	}
	return c.setDraft(e, draft, dropped)
}

// Tune changes a setting of the chosen character.
func (c *Characters) Tune(setting character.Setting, value float64) error {
	return c.editAs(setting.String(), func(d *character.Draft) (*character.Draft, error) { return d.Set(setting, value) })
}

// ResetPose takes the chosen character's pose for an emotion back to its file's values.
func (c *Characters) ResetPose(label emotion.Label) error {
	return c.edit(func(d *character.Draft) (*character.Draft, error) {
		return d.Undo(func(e character.Edit) bool { return e.Pose == label.String() })
	})
}

// Reset drops all of its changes.
func (c *Characters) Reset() error {
	return c.edit(func(d *character.Draft) (*character.Draft, error) { return d.With(character.Changes{}) })
}

// UseAvatar gives the chosen character an avatar that a page has sent.
func (c *Characters) UseAvatar(name string, file []byte) error {
	if err := character.CheckAvatar(file); err != nil {
		return fmt.Errorf("%s cannot be shown: %w", name, err)
	}
	ending := ".glb"
	if strings.EqualFold(filepath.Ext(name), ".vrm") {
		ending = ".vrm"
	}
	return c.edit(func(d *character.Draft) (*character.Draft, error) {
		return d.SetFile("stage.avatar", fmt.Sprintf("%.60s%s", cmp.Or(safeStem(name), "avatar"), ending), file)
	})
}

// UseBundledHead takes the chosen character's avatar away.
func (c *Characters) UseBundledHead() error {
	return c.edit(func(d *character.Draft) (*character.Draft, error) { return d.SetFile("stage.avatar", "", nil) })
}

// UseTeam gives the chosen character a copy of a team's file, and of the style beside it.
func (c *Characters) UseTeam(file string) error {
	return c.edit(func(d *character.Draft) (*character.Draft, error) { return withTeam(d, file) })
}

// withTeam takes "" for the bundled one.
func withTeam(d *character.Draft, file string) (*character.Draft, error) {
	if file == "" {
		return d.SetFile("team", "", nil)
	}
	team, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	style, _ := os.ReadFile(character.StyleBeside(file)) // A team need not have one.
	return d.SetTeam(filepath.Base(file), team, style)
}

// editScene changes the text of the chosen character's scenario.
func (c *Characters) editScene(change func(*scenario.Scenario) ([]byte, error)) error {
	return c.edit(func(d *character.Draft) (*character.Draft, error) {
		if d.Character.Scenario == nil {
			return nil, errors.New("the character has no scene any more: add a node")
		}
		text, err := change(d.Character.Scenario)
		if err != nil {
			return nil, err
		}
		return d.SetScenario(text)
	})
}

// AddNode starts a scene, if the character has none. The node's name is taken as a person has typed it.
func (c *Characters) AddNode(line scenario.Line) error {
	line.Name = strings.Join(strings.Fields(line.Name), "_")
	return c.edit(func(d *character.Draft) (*character.Draft, error) {
		s := d.Character.Scenario
		switch {
		case s == nil:
			return d.StartScene(line)
		case s.Node(line.Name) != nil:
			return nil, fmt.Errorf("there is a node named %s already: choose another name", line.Name)
		}
		return d.SetScenario(s.WithLine(line))
	})
}

// SetLine changes what a node says.
func (c *Characters) SetLine(line scenario.Line) error {
	return c.editScene(func(s *scenario.Scenario) ([]byte, error) {
		if s.Node(line.Name) == nil {
			return nil, fmt.Errorf("the node %.40s has been removed meanwhile", line.Name)
		}
		return s.WithLine(line), nil
	})
}

// RemoveNode also removes the answers that lead to it and from it. Without its last node, the character has no scene.
func (c *Characters) RemoveNode(name string) error {
	if s := c.Status().Draft.Character.Scenario; s != nil && len(s.Nodes) == 1 && s.Node(name) != nil {
		return c.edit(func(d *character.Draft) (*character.Draft, error) { return d.SetFile("scenario", "", nil) })
	}
	return c.editScene(func(s *scenario.Scenario) ([]byte, error) { return s.WithoutNode(name), nil })
}

// SetAnswer changes an edge, by its number, or with a negative one adds it.
func (c *Characters) SetAnswer(index int, answer scenario.Answer) error {
	return c.editScene(func(s *scenario.Scenario) ([]byte, error) { return s.WithAnswer(index, answer) })
}

// RemoveAnswer removes an edge that leaves a node.
func (c *Characters) RemoveAnswer(index int, from string) error {
	return c.editScene(func(s *scenario.Scenario) ([]byte, error) { return s.WithoutEdge(index, from) })
}
