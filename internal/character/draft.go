package character

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"facebridge/emotion"
	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
)

// tunable has the top-level keys that a Setting may name, each with the way to read it.
var tunable = map[string]func(Character) float64{
	"expressiveness": func(c Character) float64 { return c.Controller.Expressiveness },
	"smoothing":      func(c Character) float64 { return c.Face.Smoothing.Seconds() },
}

// Setting names a number that can be tuned: a top-level key, or a unit or shape within a pose.
type Setting struct {
	Pose string `json:"pose"` // an emotion's name; empty for a top-level key
	Name string `json:"name"`
}

func (s Setting) String() string {
	if s.Pose == "" {
		return s.Name
	}
	return "poses." + s.Pose + "." + s.Name
}

func (s Setting) is(other Setting) bool { return strings.EqualFold(s.String(), other.String()) }

// valueIn returns 0 for a name that the pose does not use.
func (s Setting) valueIn(c Character) (float64, error) {
	if read := tunable[s.Name]; read != nil && s.Pose == "" {
		return read(c), nil
	}
	label, known := emotion.Parse(s.Pose)
	if !known {
		return 0, fmt.Errorf("%.60q cannot be tuned", s)
	}
	for name, value := range c.Face.Poses[label] {
		if strings.EqualFold(name, s.Name) {
			return value, nil
		}
	}
	return 0, nil
}

// Edit is a setting whose value is not the file's.
type Edit struct {
	Setting
	Value  float64 `json:"value"`
	InFile float64 `json:"inFile"` // the default, if the file leaves it out
}

// Changes is all that a draft has, and its files do not.
type Changes struct {
	Edits []Edit
	Texts map[string]string        // by keys such as stage.avatar
	Files map[string]userfile.Held // that are new or changed, by their names in the character file
}

// Count returns how many changes a user has made. A key and the file that it names count as one.
func (c Changes) Count() int {
	count := len(c.Edits) + len(c.Files)
	for _, text := range c.Texts {
		if _, isFile := c.Files[text]; !isFile {
			count++
		}
	}
	return count
}

func (c Changes) clone() Changes {
	cloned := Changes{slices.Clone(c.Edits), map[string]string{}, map[string]userfile.Held{}}
	maps.Copy(cloned.Texts, c.Texts)
	maps.Copy(cloned.Files, c.Files)
	return cloned
}

// Draft is a character file with the changes that have not been saved. The character is always read from the
// edited text, so what runs is what would be saved. A draft never changes: its methods return another.
type Draft struct {
	Character Character
	Text      []byte // the file's own, with the changes
	Changes

	files         fs.FS
	path          string
	fileText      []byte
	fileCharacter Character
}

// NewDraft returns a draft without changes. What the earlier character has loaded from the same files is not loaded again.
func NewDraft(files fs.FS, path string, text []byte, earlier Character) (*Draft, error) {
	c, err := parse(files, path, text, earlier.assets)
	if err != nil {
		return nil, err
	}
	return &Draft{Character: c, Text: text, files: files, path: path, fileText: text, fileCharacter: c}, nil
}

// Set changes a setting. Setting it to the file's value undoes its edit.
func (d *Draft) Set(s Setting, value float64) (*Draft, error) {
	inFile, err := s.valueIn(d.fileCharacter)
	if err != nil {
		return nil, err
	}
	edits := slices.DeleteFunc(slices.Clone(d.Edits), func(e Edit) bool { return e.is(s) })
	if value != inFile {
		edits = append(edits, Edit{Setting: s, Value: value, InFile: inFile})
	}
	return d.withEdits(edits)
}

// Undo takes the edits that match back to the file's values.
func (d *Draft) Undo(matches func(Edit) bool) (*Draft, error) {
	return d.withEdits(slices.DeleteFunc(slices.Clone(d.Edits), matches))
}

// Reload lays the edits over the file's new text. Those that the file now holds are edits no longer.
// It also returns those that the new text has no place for, such as one of a unit that was removed.
func (d *Draft) Reload(text []byte) (reloaded *Draft, dropped []Edit, err error) {
	reloaded, err = NewDraft(d.files, d.path, text, d.Character)
	if err == nil && len(d.Texts)+len(d.Files) > 0 {
		reloaded, err = reloaded.With(Changes{Texts: d.Texts, Files: d.Files})
	}
	if err != nil {
		return nil, nil, err
	}
	for _, edit := range d.Edits {
		next, err := reloaded.Set(edit.Setting, edit.Value)
		if err != nil {
			dropped = append(dropped, edit)
			continue
		}
		reloaded = next
	}
	return reloaded, dropped, nil
}

func (d *Draft) withEdits(edits []Edit) (*Draft, error) {
	return d.With(Changes{Edits: edits, Texts: d.Texts, Files: d.Files})
}

// With returns the draft with these changes in place of its own.
func (d *Draft) With(changes Changes) (_ *Draft, err error) {
	edited := *d
	edited.Text, edited.Changes = d.fileText, changes.clone()
	// The order in which sliders were moved should not show in the file.
	slices.SortFunc(edited.Edits, func(a, b Edit) int { return strings.Compare(a.String(), b.String()) })
	for _, edit := range edited.Edits {
		edited.Text = edit.writeInto(edited.Text)
	}
	for _, key := range slices.Sorted(maps.Keys(changes.Texts)) {
		before := edited.Text
		edited.Text = tomlfile.SetText(before, changes.Texts[key], strings.Split(key, ".")...)
		if bytes.Equal(edited.Text, before) {
			delete(edited.Texts, key)
		}
	}
	edited.Character, err = parse(edited.allFiles(), d.path, edited.Text, d.Character.assets)
	if err != nil {
		return nil, err
	}
	return &edited, nil
}

// locate returns the path of a file that the character names.
func (d *Draft) locate(name string) string {
	return (&loader{files: d.files, path: d.path}).stamp(name).path
}

// allFiles returns the files as they would be after saving.
func (d *Draft) allFiles() fs.FS {
	held := map[string]userfile.Held{}
	for name, file := range d.Files {
		held[d.locate(name)] = file
	}
	return userfile.Memory{Files: held, Below: d.files}
}

// SetFile makes a key name a file with these contents, beside the character's. The name is numbered
// if another file has it. With an empty name, the key names nothing.
func (d *Draft) SetFile(key, name string, data []byte) (*Draft, error) {
	changes := d.clone()
	delete(changes.Files, changes.Texts[key])
	stem, ending := strings.TrimSuffix(name, filepath.Ext(name)), filepath.Ext(name)
	for number := 2; name != ""; number++ {
		if _, err := fs.Stat(d.files, d.locate(name)); err != nil {
			changes.Files[name] = userfile.Held{Data: data, Changed: time.Now()}
			break
		}
		if existing, _ := userfile.Read(d.files, d.locate(name), int64(len(data))); bytes.Equal(existing, data) {
			break
		}
		name = fmt.Sprintf("%s-%d%s", stem, number, ending)
	}
	changes.Texts[key] = name
	return d.With(changes)
}

func (e Edit) writeInto(text []byte) []byte {
	label, inPose := emotion.Parse(e.Pose)
	if !inPose {
		return tomlfile.SetNumber(text, e.Value, e.Name)
	}
	if !tomlfile.Has(text, "poses", e.Pose) {
		// A file's pose replaces the built-in one whole, so it must begin as a copy of that.
		builtIn := Default().Face.Poses[label]
		for _, name := range slices.Sorted(maps.Keys(builtIn)) {
			text = tomlfile.SetNumber(text, builtIn[name], "poses", e.Pose, name)
		}
	}
	return tomlfile.SetNumber(text, e.Value, "poses", e.Pose, e.Name)
}
