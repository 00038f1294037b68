package character

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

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
	Texts map[string]string  // by keys such as stage.avatar
	Files map[string]NewFile // by their names in the character file

	// Overrides is set once the file has changed a value that is edited here too.
	Overrides bool
}

// NewFile is one that has not been written yet.
type NewFile struct {
	userfile.Held
	Replaces string // the fingerprint of the file that it was made from; empty if there was none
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
	cloned := Changes{slices.Clone(c.Edits), map[string]string{}, map[string]NewFile{}, c.Overrides}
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
	named         []stampedFile // by the file, as they were when it was loaded
}

// NewDraft returns a draft without changes. What the earlier character has loaded from the same files is not loaded again.
func NewDraft(files fs.FS, path string, text []byte, earlier Character) (*Draft, error) {
	named := (&loader{files: files, path: path}).namedFiles(text)
	c, err := parse(files, path, text, earlier.assets)
	if err != nil {
		return nil, err
	}
	return &Draft{Character: c, Text: text, files: files, path: path, fileText: text, fileCharacter: c, named: named}, nil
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

// Reload lays the changes over the file's new text, as Restore does.
func (d *Draft) Reload(files fs.FS, path string, text []byte) (reloaded *Draft, dropped []Edit, err error) {
	reloaded, err = NewDraft(files, path, text, d.Character)
	if err != nil || d.Count() == 0 {
		return reloaded, nil, err
	}
	return reloaded.Restore(d.Changes)
}

// Restore takes changes that were made when the files may have been different. Those that the files now hold are changes
// no longer. It also returns the edits that the text has no place for, such as one of a unit that was removed.
func (d *Draft) Restore(changes Changes) (restored *Draft, dropped []Edit, err error) {
	changes = changes.clone()
	maps.DeleteFunc(changes.Files, func(name string, file NewFile) bool { return bytes.Equal(d.onDisk(name), file.Data) })
	restored, err = d.With(Changes{Texts: changes.Texts, Files: changes.Files})
	if err != nil {
		return nil, nil, err
	}
	for _, edit := range changes.Edits {
		next, err := restored.Set(edit.Setting, edit.Value)
		if err != nil {
			dropped = append(dropped, edit)
			continue
		}
		inFile, _ := edit.valueIn(d.fileCharacter) // Set has read it.
		changes.Overrides = changes.Overrides || inFile != edit.InFile && inFile != edit.Value
		restored = next
	}
	restored.Overrides = changes.Overrides && len(restored.Edits) > 0
	return restored, dropped, nil
}

func (d *Draft) withEdits(edits []Edit) (*Draft, error) {
	return d.With(Changes{Edits: edits, Texts: d.Texts, Files: d.Files, Overrides: d.Overrides && len(edits) > 0})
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
