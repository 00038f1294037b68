package acting

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"facebridge/examples"
	"facebridge/internal/character"
	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
	"facebridge/internal/pipeline"
)

const maxOpened = 32

// Group says where a character comes from.
type Group string

// The groups.
const (
	InFolder Group = "folder"  // the file that the daemon was started with, one beside it, or one of the user's own
	BuiltIn  Group = "builtIn" // the default character, or an example
	Opened   Group = "opened"  // a copy of a file that a page has sent
	Packed   Group = "packed"  // the pack that the daemon was started with
)

// noFiles is for a character that has come over the network, which must not choose what is read from the disk.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) {
	return nil, errors.New("this character needs other files, which the page cannot send: open its pack, or start facebridge with --character and this file")
}

// Characters is the characters to switch between, each with its unsaved edits.
type Characters struct {
	pipeline pipeline.Pipeline
	folder   *character.Folder
	options  CharactersOptions

	mu     sync.Mutex
	all    []*entry // by id
	chosen *entry   // always has a draft
	opened int      // how many are in that group
	picked bool     // a page has chosen one in this run
}

type entry struct {
	id      int // also the character's number in the pipeline
	group   Group
	files   fs.FS // that it and all that it names are read from
	path    string
	text    []byte           // the last without a fault; nil if there has been none
	name    string           // in that text
	draft   *character.Draft // of that text; nil until it is chosen, as its sounds may take a lot of memory
	fault   error            // of the file as it is now
	removed bool             // the file is gone
	dropped []character.Edit // at the last reload

	history    []undoStep // the oldest first
	loads      int        // counts the texts that have loaded
	copied     bool       // its changes have gone into a copy
	isLastGood bool       // the draft is of a copy, as the file was faulty at the start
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
	Path   string `json:"path"` // empty unless it is saved in place
	Fault  string `json:"fault"`
}

func (e *entry) listed() ListedCharacter {
	file := filepath.Base(e.path)
	l := ListedCharacter{ID: e.id, Group: e.group, File: file, Name: cmp.Or(e.name, file), Usable: e.text != nil, Edited: e.edited()}
	if e.group == InFolder {
		l.Path = e.path
	}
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
	CanUndo bool
}

// CharactersOptions say where the characters are. Each may be empty.
type CharactersOptions struct {
	File     string                   // that the pipeline's character came from: a file, a pack or a folder
	Library  string                   // the user's own folder, for copies and imports
	LastGood func(file string) string // returns a pack of a file as it last loaded, or ""
}

// NewCharacters lists the pipeline's character, the others in its file's folder, and the user's own.
// Without a file it lists the examples. The default character is always there.
func NewCharacters(p pipeline.Pipeline, options CharactersOptions) (*Characters, error) {
	c := &Characters{pipeline: p, options: options}
	if err := c.addFirst(); err != nil {
		return nil, err
	}
	var watched string
	if c.chosen.group == InFolder {
		watched = c.chosen.path
	}
	var files []character.File
	c.folder, files = character.OpenFolder(watched, options.Library)
	for _, found := range files {
		c.takeFile(found)
	}
	if c.chosen.draft == nil && !c.useLastGood(c.chosen) {
		return nil, cmp.Or(c.chosen.fault, fmt.Errorf("%s is being written: start again", options.File))
	}
	if options.File == "" {
		return c, c.addExamples()
	}
	c.addBuiltIn(defaultFile)
	return c, nil
}

func (c *Characters) addFirst() error {
	if c.options.File == "" {
		c.chosen = c.add(BuiltIn, defaultFiles, defaultFile)
		return c.load(c.chosen)
	}
	files, path, err := character.Find(userfile.Disk, c.options.File)
	if err != nil {
		return err
	}
	if !character.IsPack(c.options.File) {
		c.chosen = c.add(InFolder, files, absolute(path))
		return nil // It is loaded with its folder.
	}
	c.chosen = c.add(Packed, files, path)
	return c.load(c.chosen)
}

// absolute gives a file one path, however it was named.
func absolute(path string) string {
	whole, _ := filepath.Abs(path) // This fails only without a working folder.
	return cmp.Or(whole, path)
}

const defaultFile = "default.toml"

var defaultFiles = userfile.Memory{Files: map[string]userfile.Held{defaultFile: {Data: []byte("version = 1\n")}}, Below: examples.Characters}

func (c *Characters) add(group Group, files fs.FS, path string) *entry {
	e := &entry{id: len(c.all), group: group, files: files, path: path}
	c.all = append(c.all, e)
	return e
}

// load reads an entry's file.
func (c *Characters) load(e *entry) error {
	text, err := userfile.ReadText(e.files, e.path, tomlfile.MaxBytes)
	if err != nil {
		return err
	}
	return c.reload(e, text)
}

func (c *Characters) addBuiltIn(path string) {
	e := c.add(BuiltIn, defaultFiles, path)
	e.fault = c.load(e)
}

func (c *Characters) addExamples() error {
	all, err := fs.ReadDir(examples.Characters, ".")
	for _, example := range all {
		_, path, err := character.Find(defaultFiles, example.Name())
		if err != nil {
			return err
		}
		c.addBuiltIn(filepath.ToSlash(path))
	}
	return err
}

// useLastGood gives an entry that cannot be loaded the draft of its last good copy, and reports whether there is one.
func (c *Characters) useLastGood(e *entry) bool {
	if c.options.LastGood == nil || e.group != InFolder || c.options.LastGood(e.path) == "" {
		return false
	}
	files, path, err := character.Find(userfile.Disk, c.options.LastGood(e.path))
	if err != nil {
		return false
	}
	copied := &entry{id: e.id, files: files, path: path}
	if c.load(copied) != nil || copied.prepare() != nil {
		return false
	}
	e.text, e.name, e.draft, e.isLastGood = copied.text, copied.name, copied.draft, true
	return true
}

// prepare gives the entry a draft.
func (e *entry) prepare() (err error) {
	switch {
	case e.text == nil:
		return cmp.Or(e.fault, fmt.Errorf("%s is being written", e.path))
	case e.draft == nil:
		e.draft, err = character.NewDraft(e.files, e.path, e.text, character.Character{})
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
	status := CharactersStatus{Chosen: c.chosen.listed(), Draft: c.chosen.draft, Dropped: c.chosen.dropped, CanUndo: len(c.chosen.history) > 0}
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
	if err := e.prepare(); err != nil {
		return err
	}
	c.picked = true
	if e == c.chosen {
		return nil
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
	draft, err := character.NewDraft(noFiles{}, name, text, character.Character{})
	if err != nil {
		return err
	}
	e := c.add(Opened, noFiles{}, name)
	e.draft, e.text, e.name = draft, text, draft.Character.Name
	c.opened++
	return c.choose(e)
}

// reload gives an entry its file's new text, and keeps its edits. After an error, nothing has changed.
func (c *Characters) reload(e *entry, text []byte) error {
	if e != c.chosen && !e.edited() {
		name, err := character.NameOf(e.files, e.path, text)
		if err == nil {
			e.text, e.name, e.draft, e.isLastGood = text, name, nil, false
		}
		return err
	}
	var draft *character.Draft
	var dropped []character.Edit
	var err error
	if e.draft == nil {
		// This is the character that the pipeline began with, so its files need not be loaded a second time.
		draft, err = character.NewDraft(e.files, e.path, text, c.pipeline.Performer.Character())
	} else {
		draft, dropped, err = e.draft.Reload(e.files, e.path, text)
	}
	if err == nil {
		err = c.setDraft(e, draft, dropped)
	}
	if err == nil {
		e.text, e.name, e.isLastGood = text, draft.Character.Name, false
		e.loads++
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
