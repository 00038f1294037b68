package acting

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"facebridge/emotion"
	"facebridge/examples"
	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
	"facebridge/internal/pipeline"
)

const maxOpened = 32

// Group says where a character comes from.
type Group string

// The groups.
const (
	InFolder Group = "folder"  // the file that the daemon was started with, or one beside it
	BuiltIn  Group = "builtIn" // the default character, or an example
	Opened   Group = "opened"  // a copy of a file that a page has sent
)

// filesOf says where the files come from that the characters of each group name.
var filesOf = map[Group]fs.FS{InFolder: userfile.Disk, BuiltIn: examples.Characters, Opened: noFiles{}}

// noFiles is for a character that has come over the network, which must not choose what is read from the disk.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) {
	return nil, errors.New("this character needs other files, which the page cannot send: start facebridge with --character and this file")
}

// Characters is the characters to switch between, each with its unsaved edits.
type Characters struct {
	pipeline pipeline.Pipeline
	folder   *character.Folder // nil without a character file

	mu     sync.Mutex
	all    []*entry // by id
	chosen *entry   // always has a draft
	opened int      // how many are in that group
}

type entry struct {
	id      int // also the character's number in the pipeline
	group   Group
	path    string
	text    []byte           // the last without a fault; nil if there has been none
	name    string           // in that text
	draft   *character.Draft // of that text; nil until it is chosen, as its sounds may take a lot of memory
	fault   error            // of the file as it is now
	removed bool             // the file is gone
	dropped []character.Edit // at the last reload
}

func (e *entry) edited() bool { return e.draft != nil && e.draft.Count() > 0 }

// ListedCharacter is one character of the list.
type ListedCharacter struct {
	ID     int    `json:"id"`
	Group  Group  `json:"group"`
	File   string `json:"file"`   // its name, without the folder
	Name   string `json:"name"`   // the file's, if it has never loaded
	Usable bool   `json:"usable"` // it has loaded, even if it is faulty now
	Edited bool   `json:"edited"`
	Fault  string `json:"fault"`
}

func (e *entry) listed() ListedCharacter {
	file := filepath.Base(e.path)
	l := ListedCharacter{ID: e.id, Group: e.group, File: file, Name: cmp.Or(e.name, file), Usable: e.text != nil, Edited: e.edited()}
	if e.fault != nil {
		l.Fault = e.fault.Error()
	}
	return l
}

// CharactersStatus is a snapshot of Characters. Nothing that it points to may be changed.
type CharactersStatus struct {
	All     []ListedCharacter // by file name
	Chosen  ListedCharacter
	Draft   *character.Draft // the chosen one's
	Dropped []character.Edit // those of its edits that its file had no place for, when that was last reloaded
}

// NewCharacters lists the pipeline's character, which came from the file, and the others in that file's folder.
// Without a file it lists the examples. The default character is always there.
func NewCharacters(p pipeline.Pipeline, file string) (*Characters, error) {
	c := &Characters{pipeline: p}
	if file == "" {
		c.chosen = c.add(BuiltIn, "default.toml")
		if err := c.reload(c.chosen, defaultText); err != nil {
			return nil, err
		}
		return c, c.addExamples()
	}
	c.chosen = c.add(InFolder, filepath.Clean(file))
	var files []character.File
	c.folder, files = character.OpenFolder(file)
	for _, found := range files {
		c.takeFile(found)
	}
	c.addBuiltIn("default.toml", defaultText)
	if c.chosen.draft == nil {
		return nil, cmp.Or(c.chosen.fault, fmt.Errorf("%s is being written: start again", file))
	}
	return c, nil
}

var defaultText = []byte("version = 1\n")

func (c *Characters) add(group Group, path string) *entry {
	e := &entry{id: len(c.all), group: group, path: path}
	c.all = append(c.all, e)
	return e
}

func (c *Characters) addBuiltIn(name string, text []byte) {
	e := c.add(BuiltIn, name)
	e.fault = c.reload(e, text)
}

func (c *Characters) addExamples() error {
	files, err := fs.ReadDir(examples.Characters, ".")
	for _, file := range files {
		text, err := fs.ReadFile(examples.Characters, file.Name())
		if err != nil {
			return err
		}
		c.addBuiltIn(file.Name(), text)
	}
	return err
}

// find returns nil if there is no such entry.
func (c *Characters) find(group Group, path string) *entry {
	if i := slices.IndexFunc(c.all, func(e *entry) bool { return e.group == group && e.path == path }); i >= 0 {
		return c.all[i]
	}
	return nil
}

// Status returns the list and the chosen character.
func (c *Characters) Status() CharactersStatus {
	c.mu.Lock()
	defer c.mu.Unlock()
	status := CharactersStatus{Chosen: c.chosen.listed(), Draft: c.chosen.draft, Dropped: c.chosen.dropped}
	for _, e := range c.all {
		// A character without a file is listed while it runs or has edits, so that it can still be saved.
		if !e.removed || e == c.chosen || e.edited() {
			status.All = append(status.All, e.listed())
		}
	}
	slices.SortStableFunc(status.All, func(a, b ListedCharacter) int { return cmp.Compare(a.File, b.File) })
	return status
}

// Switch runs another character of the list.
func (c *Characters) Switch(id int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if id < 0 || id >= len(c.all) {
		return errors.New("that character is unknown: reload the page")
	}
	return c.choose(c.all[id])
}

func (c *Characters) choose(e *entry) error {
	if e.text == nil {
		return e.fault
	}
	if e == c.chosen {
		return nil
	}
	if e.draft == nil {
		draft, err := character.NewDraft(filesOf[e.group], e.path, e.text, character.Character{})
		if err != nil {
			return err
		}
		e.draft = draft
	}
	if err := c.pipeline.SetCharacter(e.id, e.draft.Character); err != nil {
		return err
	}
	c.chosen = e
	return nil
}

// Open runs the character in a file's text. Opening a file of the same name again reloads that character.
func (c *Characters) Open(name, contents string) error {
	text := []byte(contents)
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.find(Opened, name); e != nil {
		if err := c.reload(e, text); err != nil {
			return err
		}
		return c.choose(e)
	}
	if c.opened == maxOpened {
		return fmt.Errorf("%d characters are open already: restart facebridge to open more", maxOpened)
	}
	draft, err := character.NewDraft(filesOf[Opened], name, text, character.Character{})
	if err != nil {
		return err
	}
	e := c.add(Opened, name)
	e.draft, e.text, e.name = draft, text, draft.Character.Name
	c.opened++
	return c.choose(e)
}

// Tune changes a setting of the chosen character.
func (c *Characters) Tune(setting character.Setting, value float64) error {
	return c.edit(func(d *character.Draft) (*character.Draft, error) { return d.Set(setting, value) })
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

func (c *Characters) edit(change func(*character.Draft) (*character.Draft, error)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	edited, err := change(c.chosen.draft)
	if err != nil {
		return err
	}
	return c.setDraft(c.chosen, edited, nil)
}

// reload gives an entry its file's new text, and keeps its edits. After an error, nothing has changed.
func (c *Characters) reload(e *entry, text []byte) error {
	if e != c.chosen && !e.edited() {
		name, err := character.NameOf(filesOf[e.group], e.path, text)
		if err == nil {
			e.text, e.name, e.draft = text, name, nil
		}
		return err
	}
	var draft *character.Draft
	var dropped []character.Edit
	var err error
	if e.draft == nil {
		// This is the character that the pipeline began with, so its files need not be loaded a second time.
		draft, err = character.NewDraft(filesOf[e.group], e.path, text, c.pipeline.Performer.Character())
	} else {
		draft, dropped, err = e.draft.Reload(text)
	}
	if err == nil {
		err = c.setDraft(e, draft, dropped)
	}
	if err == nil {
		e.text, e.name = text, draft.Character.Name
	}
	return err
}

func (c *Characters) setDraft(e *entry, draft *character.Draft, dropped []character.Edit) error {
	if e == c.chosen {
		if err := c.pipeline.SetCharacter(e.id, draft.Character); err != nil {
			return err
		}
	}
	e.draft, e.dropped = draft, dropped
	return nil
}
