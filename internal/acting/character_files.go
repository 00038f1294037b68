package acting

import (
	"context"
	"path/filepath"

	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
)

// Follow keeps the list in step with the folders until ctx ends.
// Each time that the running character's file changes, it calls reloaded with the character's name and any fault.
func (c *Characters) Follow(ctx context.Context, reloaded func(name string, err error)) error {
	return c.folder.Watch(ctx, func(file character.File) { c.takeChange(file, reloaded) })
}

func (c *Characters) takeChange(file character.File, reloaded func(name string, err error)) {
	c.mu.Lock()
	running := c.takeFile(file) == c.chosen
	name, fault := c.chosen.draft.Character.Name, c.chosen.fault
	c.mu.Unlock()
	if running {
		reloaded(name, fault)
	}
}

// takeFile returns the file's entry, or nil if it is no character file. A faulty file keeps its last good draft.
func (c *Characters) takeFile(file character.File) *entry {
	e := c.find(InFolder, file.Path)
	otherKind := character.IsOtherKind(file.Text) || e == nil && c.isScenario(file.Path)
	if e == nil && otherKind {
		return nil
	}
	if e == nil {
		e = c.add(InFolder, userfile.Disk, file.Path)
	}
	// A scenario with a syntax error cannot be told from a character until it is mended.
	e.removed = file.Removed || otherKind && e.text == nil
	e.fault = file.Err
	if file.Err == nil {
		e.fault = c.reload(e, file.Text)
	}
	return e
}

// isScenario reports whether the running character names the file as its scenario, which may be too faulty to tell by itself.
func (c *Characters) isScenario(path string) bool {
	d := c.chosen.draft
	return d != nil && d.Character.ScenarioName != "" && userfile.Locate(filepath.Dir(c.chosen.path), d.Character.ScenarioName) == path
}
