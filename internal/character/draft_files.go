package character

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
	"facebridge/internal/scenario"
)

// ErrChangedOnDisk refuses to save over what somebody else has written meanwhile.
var ErrChangedOnDisk = errors.New("has changed on disk since you began to edit it")

// locate returns the path of a file that the character names.
func (d *Draft) locate(name string) string {
	return (&loader{files: d.files, path: d.path}).stamp(name).path
}

// onDisk returns a named file as it is without the changes, or nil.
func (d *Draft) onDisk(name string) []byte {
	data, _ := userfile.Read(d.files, d.locate(name), MaxPackBytes) // It need not exist.
	return data
}

func (d *Draft) exists(name string) bool {
	_, err := fs.Stat(d.files, d.locate(name))
	return err == nil
}

func fingerprint(data []byte) string {
	if data == nil {
		return ""
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(data))
}

func newFile(data []byte) NewFile {
	return NewFile{Held: userfile.Held{Data: data, Changed: time.Now()}}
}

// allFiles returns the files as they would be after saving.
func (d *Draft) allFiles() userfile.Memory {
	held := map[string]userfile.Held{}
	for name, file := range d.Files {
		held[filepath.ToSlash(d.locate(name))] = file.Held
	}
	return userfile.Memory{Files: held, Below: d.files}
}

// SetFile makes a key name a file with these contents, beside the character's. The name is numbered
// if another file has it. With an empty name, the key names nothing.
func (d *Draft) SetFile(key, name string, data []byte) (*Draft, error) {
	changes := d.clone()
	delete(changes.Files, changes.Texts[key])
	if name != "" {
		name = Numbered(portableName(name), func(name string) bool { return !d.exists(name) || bytes.Equal(d.onDisk(name), data) })
		if !d.exists(name) {
			changes.Files[name] = newFile(data)
		}
	}
	changes.Texts[key] = name
	return d.With(changes)
}

// SetTeam gives the character a copy of a team, and of its style unless that is nil.
func (d *Draft) SetTeam(name string, team, style []byte) (*Draft, error) {
	changes := d.clone()
	delete(changes.Files, changes.Texts["team"])
	delete(changes.Files, StyleBeside(changes.Texts["team"]))
	name = Numbered(portableName(name), func(name string) bool { return !d.exists(name) && !d.exists(StyleBeside(name)) })
	changes.Texts["team"], changes.Files[name] = name, newFile(team)
	if style != nil {
		changes.Files[StyleBeside(name)] = newFile(style)
	}
	return d.With(changes)
}

// StartScene gives a character that has no scenario a scene of one node.
func (d *Draft) StartScene(first scenario.Line) (*Draft, error) {
	stem := strings.TrimSuffix(filepath.Base(d.path), filepath.Ext(d.path))
	return d.SetFile("scenario", stem+"-scene.toml", scenario.NewText(first))
}

// SetScenario changes the text of the scenario that the character names.
func (d *Draft) SetScenario(text []byte) (*Draft, error) {
	name, changes := d.Character.ScenarioName, d.clone()
	edited := newFile(text)
	edited.Replaces = fingerprint(d.onDisk(name))
	if earlier, found := changes.Files[name]; found {
		edited.Replaces = earlier.Replaces
	}
	changes.Files[name] = edited
	if bytes.Equal(d.onDisk(name), text) {
		delete(changes.Files, name)
	}
	return d.With(changes)
}

// Gather returns the character as it would be after saving.
func (d *Draft) Gather() (Bundle, error) { return Gather(d.allFiles(), d.path, d.Text) }

// GatherWith is Gather for another text, which also names more files.
func (d *Draft) GatherWith(text []byte, more map[string][]byte) (Bundle, error) {
	files := d.allFiles()
	for name, data := range more {
		files.Files[filepath.ToSlash(d.locate(name))] = userfile.Held{Data: data}
	}
	return Gather(files, d.path, text)
}

// GatherSaved returns the character without the changes. It fails if one of its files is no longer the one that was loaded.
func (d *Draft) GatherSaved() (Bundle, error) {
	b, err := Gather(d.files, d.path, d.fileText)
	if err == nil && !slices.Equal(d.named, (&loader{files: d.files, path: d.path}).namedFiles(d.fileText)) {
		err = fmt.Errorf("a file of %s %w", d.path, ErrChangedOnDisk)
	}
	return b, err
}

// Saved is what a save has done to the disk.
type Saved []savedFile

type savedFile struct {
	path          string
	before, after []byte // before is nil for a new file
}

// Save writes the changes to the disk, which the draft's files must be on. After an error, nothing has changed.
func (d *Draft) Save(overwrite bool) (Saved, error) {
	var plan Saved
	var conflict string
	for _, name := range slices.Sorted(maps.Keys(d.Files)) {
		plan = append(plan, savedFile{d.locate(name), d.onDisk(name), d.Files[name].Data})
		if fingerprint(d.onDisk(name)) != d.Files[name].Replaces {
			conflict = name
		}
	}
	// The character's own file comes last, so that it never names one that is missing.
	own := filepath.Base(d.path)
	if !bytes.Equal(d.Text, d.fileText) || !d.exists(own) {
		plan = append(plan, savedFile{d.path, d.onDisk(own), d.Text})
		if text, _ := userfile.ReadText(d.files, d.path, tomlfile.MaxBytes); d.Overrides || d.exists(own) && !bytes.Equal(text, d.fileText) {
			conflict = own
		}
	}
	if conflict != "" && !overwrite {
		return nil, fmt.Errorf("%s %w", conflict, ErrChangedOnDisk)
	}
	for i, file := range plan {
		if err := writeWithFolder(file.path, file.after); err != nil {
			return nil, errors.Join(err, plan[:i].Undo())
		}
	}
	return plan, nil
}

// Undo puts the files back as they were, unless one has been changed since.
func (s Saved) Undo() (err error) {
	for _, file := range s {
		if now, _ := os.ReadFile(file.path); !bytes.Equal(now, file.after) {
			return fmt.Errorf("%s has changed on disk since it was saved, so that is not undone", filepath.Base(file.path))
		}
	}
	for _, file := range slices.Backward(s) {
		if file.before == nil {
			err = cmp.Or(err, os.Remove(file.path))
		} else {
			err = cmp.Or(err, writeWithFolder(file.path, file.before))
		}
	}
	return err
}
