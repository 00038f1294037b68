package acting

import (
	"errors"
	"fmt"

	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
)

// Save writes the chosen character's changes into its files. One that has no files of its own gets a copy in the user's folder.
// Unless told to overwrite, it refuses with character.ErrChangedOnDisk to replace what somebody else has written.
func (c *Characters) Save(overwrite bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.chosen
	switch {
	case e.group != InFolder:
		return c.saveCopy(e)
	case e.isLastGood:
		return fmt.Errorf("the last good copy is running, so mend the file first, or export this copy: %w", e.fault)
	}
	saved, err := e.draft.Save(overwrite)
	if err != nil || saved == nil {
		return err
	}
	e.remember(undoStep{changes: e.draft.Changes, saved: saved})
	e.removed, e.fault = false, c.load(e)
	return nil
}

// saveCopy makes the entry that of its copy, so that the character goes on where it is. The original gets a new entry.
func (c *Characters) saveCopy(e *entry) error {
	bundle, err := e.draft.Gather()
	if err != nil {
		return err
	}
	path, err := c.writeToLibrary(bundle)
	if err != nil {
		return err
	}
	draft, err := character.NewDraft(userfile.Disk, path, bundle.Files[bundle.Main], character.Character{})
	if err != nil {
		return err
	}
	if e.group == Opened {
		c.opened--
	} else {
		original := c.add(e.group, e.files, e.path)
		original.copied, original.fault = true, c.load(original)
	}
	*e = entry{id: e.id, group: InFolder, files: userfile.Disk, path: path, text: draft.Text, name: draft.Character.Name}
	c.picked = true
	return c.setDraft(e, draft, nil)
}

func (c *Characters) writeToLibrary(bundle character.Bundle) (path string, err error) {
	if c.options.Library == "" {
		return "", errors.New("there is no home folder to keep characters in: start facebridge with --characters and a folder")
	}
	path, err = bundle.WriteFolder(c.options.Library)
	if err != nil {
		return "", fmt.Errorf("cannot keep the character in %s: give a writable folder with --characters (%w)", c.options.Library, err)
	}
	return path, nil
}

// Import runs the character of a pack, from a new folder among the user's. Only what it names is written, and only if it loads.
func (c *Characters) Import(name string, archive []byte) error {
	files, path, err := character.OpenPack(name, archive)
	if err != nil {
		return err
	}
	bundle, _, err := character.Pack(files, path)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	path, err = c.writeToLibrary(bundle)
	if err != nil {
		return err
	}
	return c.choose(c.takeFile(character.File{Path: path, Text: bundle.Files[bundle.Main]}))
}
