package acting

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"facebridge/internal/character"
	"facebridge/internal/face/animation"
	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
	"facebridge/internal/speech/sound"
)

// NewAnimation is an animation that has no files yet.
type NewAnimation struct {
	Name, Text string // as typed
	Movement   *animation.Animation
	Sound      *sound.Sound // may be nil
}

// animationFile is a file that is still to be written.
type animationFile struct {
	name  string
	write func(io.Writer) error
}

var unsafeInFileName = regexp.MustCompile(`[^\p{L}\p{N}_-]+`)

// safeStem returns a character file's name without its folder and extension, and with nothing that means anything in a path.
func safeStem(characterFile string) string {
	return unsafeInFileName.ReplaceAllString(strings.TrimSuffix(filepath.Base(characterFile), filepath.Ext(characterFile)), "_")
}

// plan returns the animation's entry and files. They are named after the character and the animation, and
// numbered if such a name is taken. An animation's name holds no separator, so they lie beside the character file.
func (a NewAnimation) plan(characterFile string, taken func(name string) bool) (character.Entry, []animationFile, error) {
	entry, err := character.NewEntry(a.Name, a.Text)
	if err != nil {
		return entry, nil, err
	}
	plain := safeStem(characterFile) + "-" + entry.Name
	stem := plain
	for number := 2; taken(stem+".csv") || taken(stem+".wav"); number++ {
		stem = fmt.Sprintf("%s-%d", plain, number)
	}
	entry.File = stem + ".csv"
	files := []animationFile{{entry.File, func(w io.Writer) error { return animation.Write(w, a.Movement) }}}
	if a.Sound != nil {
		entry.Sound = stem + ".wav"
		files = append(files, animationFile{entry.Sound, func(w io.Writer) error { return sound.Write(w, a.Sound) }})
	}
	return entry, files, nil
}

// addAnimation writes an animation beside the chosen character's file, and adds it to that file. id is the character
// that the caller takes to be chosen. Unsaved edits stay unsaved, unless a copy has to be made first. After an error, nothing has changed.
//
// No file but the character's is ever overwritten, so replacing that is the one step in which an animation is replaced.
func (c *Characters) addAnimation(id int, a NewAnimation, replace bool) (character.Entry, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.chosen
	if e.id != id {
		return character.Entry{}, errors.New("another character has been chosen meanwhile: try again if it is meant for that one")
	}
	if e.group != InFolder {
		if err := c.saveCopy(e); err != nil {
			return character.Entry{}, err
		}
	}
	if e.isLastGood {
		return character.Entry{}, fmt.Errorf("mend the character's file first: %w", e.fault)
	}
	beside := func(name string) string { return filepath.Join(filepath.Dir(e.path), name) }
	entry, files, err := a.plan(e.path, func(name string) bool {
		_, err := os.Lstat(beside(name))
		return err == nil
	})
	if err != nil {
		return entry, err
	}
	text, err := textWithEntry(e.path, entry, replace)
	if err != nil {
		return entry, err
	}
	if err := writeAll(e.path, text, files); err != nil {
		for _, file := range files {
			_ = os.Remove(beside(file.name)) // It may not have been written.
		}
		return entry, err
	}
	e.fault = c.reload(e, text)
	return entry, nil
}

// textWithEntry reads the file anew, as an editor may have saved it since it was last looked at.
func textWithEntry(characterFile string, entry character.Entry, replace bool) ([]byte, error) {
	text, err := userfile.ReadText(userfile.Disk, characterFile, tomlfile.MaxBytes)
	if err != nil {
		return nil, err
	}
	saved, err := character.Parse(userfile.Disk, characterFile, text)
	if err != nil {
		return nil, fmt.Errorf("mend the character's file first: %w", err)
	}
	if saved.Animations[entry.Name] != nil && !replace {
		return nil, fmt.Errorf("the character has an animation named %s already", entry.Name)
	}
	return entry.WriteInto(text)
}

// writeAll writes the character file last, and only if it loads with the new files.
func writeAll(characterFile string, text []byte, files []animationFile) error {
	for _, file := range files {
		if err := userfile.Write(filepath.Join(filepath.Dir(characterFile), file.name), file.write); err != nil {
			return err
		}
	}
	if _, err := character.Parse(userfile.Disk, characterFile, text); err != nil {
		return err
	}
	return userfile.WriteText(characterFile, string(text))
}

// zipWithAnimation writes a pack of the chosen character, with its changes and an animation added.
// It returns the name of the character file in it.
func (c *Characters) zipWithAnimation(w io.Writer, a NewAnimation) (characterFile string, err error) {
	status := c.Status()
	entry, files, err := a.plan(status.Chosen.File, func(string) bool { return false })
	if err != nil {
		return "", err
	}
	text, err := entry.WriteInto(status.Draft.Text)
	if err != nil {
		return "", err
	}
	more := map[string][]byte{}
	for _, file := range files {
		var contents bytes.Buffer
		if err := file.write(&contents); err != nil {
			return "", err
		}
		more[file.name] = contents.Bytes()
	}
	bundle, err := status.Draft.GatherWith(text, more)
	if err != nil {
		return "", err
	}
	return bundle.Main, bundle.WritePack(w)
}
