// Package voice reads text aloud, with Piper's voices:
//
//	text → sentences → espeak-ng → phonemes → the voice's net → a sound, and each phoneme's time → lipsync
//
// espeak-ng is run as a program, and knows the language. A Reader does all this on a goroutine of its own.
package voice

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"facebridge/internal/files/userfile"
	"facebridge/models"
)

const (
	// Default is the voice of a character that names none.
	Default = "en_US-ljspeech-medium"
	// None is named in place of a voice, to have texts mouthed in silence.
	None = "none"

	modelEnding = ".onnx"
	// ConfigEnding follows the whole name of a voice's model, to make that of its settings.
	ConfigEnding = ".json"
)

// Choice is the voice that a character asks for.
type Choice struct {
	Name  string // of an installed one, or None; empty with a file
	Files fs.FS  // that hold the file
	File  string
	Stamp string // changes with that file
	Speed float64
}

// key is the same for two choices that sound the same.
func (c Choice) key() string { return fmt.Sprint(c.Name, "|", c.File, "|", c.Stamp, "|", c.Speed) }

var validName = regexp.MustCompile(`^[\p{L}\p{N}_][\p{L}\p{N}_-]{0,99}$`)

// CheckName refuses what cannot be the name of a voice.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("%.60q is no voice's name: write one such as %s, which facebridge voices lists", name, Default)
	}
	return nil
}

// folders returns where voices are installed: beside the program, and for a user who may not write there.
func folders() (all []string) {
	if home, err := models.Home(); err == nil {
		all = append(all, filepath.Join(home, "voices"))
	}
	if config, err := os.UserConfigDir(); err == nil {
		all = append(all, filepath.Join(config, "facebridge", "voices"))
	}
	return all
}

// Installed is a voice on this machine.
type Installed struct{ Name, File string }

// List returns the installed voices, by name.
func List() (all []Installed) {
	for _, folder := range folders() {
		entries, _ := os.ReadDir(folder) // Most machines have only one of the folders.
		for _, entry := range entries {
			if name, isModel := strings.CutSuffix(entry.Name(), modelEnding); isModel {
				all = append(all, Installed{name, filepath.Join(folder, entry.Name())})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Installed) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(all, func(a, b Installed) bool { return a.Name == b.Name })
}

// Language returns the language that a voice speaks, in words.
func (v Installed) Language() (string, error) {
	c, err := readConfig(userfile.Disk, v.File)
	return strings.TrimSpace(c.Language.Name + " " + cmp.Or(c.Language.Code, c.Espeak.Voice)), err
}

// locate returns the choice with its file, or says how to install what is missing.
func (c Choice) locate() (Choice, error) {
	if c.File == "" {
		installed := List()
		i := slices.IndexFunc(installed, func(v Installed) bool { return sameName(v.Name, c.Name) })
		if i < 0 {
			return c, fmt.Errorf("the voice %s is not installed: run facebridge voices add %[1]s", c.Name)
		}
		c.Files, c.File = userfile.Disk, installed[i].File
	}
	if _, err := exec.LookPath(espeak); err != nil {
		return c, errors.New("a voice needs the program espeak-ng: install it, and put it on the PATH")
	}
	return c, nil
}

func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "-", "_"), strings.ReplaceAll(b, "-", "_"))
}

// Missing says what has to be installed before a voice can speak, or returns nil.
func (c Choice) Missing() error {
	if c.Name == None {
		return nil
	}
	_, err := c.locate()
	return err
}

// Try loads a voice, and has it say a number.
func (c Choice) Try() error {
	m, err := load(c)
	if err != nil {
		return err
	}
	defer m.close()
	_, err = m.read("1", c.Speed)
	return err
}
