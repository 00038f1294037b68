// Package session keeps the folder in which an actor records a scenario. The folder is a corpus at every
// moment: each file is whole before a list names it, and a retake adds files and overwrites none.
// Every take stays until it is deleted, and takes.csv says which take of each shot is in use.
package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"facebridge/emotion"
	"facebridge/internal/files/userfile"
	"facebridge/internal/scenario"
	"facebridge/internal/team/corpus"
)

const scenarioFile = "scenario.toml"

// Reader returns the samples of a video or table.
type Reader func(path string, fps float64) ([]emotion.Sample, error)

// Folder is an open session. Apart from the scenario it reads everything from the disk each time, so files may be
// edited or deleted while it is open. It may be read from any goroutine, and changed from one at a time.
type Folder struct {
	Path     string
	Scenario *scenario.Scenario
	Shots    []scenario.Shot

	read       Reader
	judgements judgementCache
}

// List returns the folders under root that hold a scenario.
func List(root string) (names []string) {
	entries, _ := os.ReadDir(root)
	for _, e := range entries {
		if exists(filepath.Join(root, e.Name(), scenarioFile)) {
			names = append(names, e.Name())
		}
	}
	return names
}

// Locate returns the path of one of the sessions that List returns.
func Locate(root, name string) (string, error) {
	if !slices.Contains(List(root), name) {
		return "", fmt.Errorf("there is no session named %.80q", name)
	}
	return filepath.Join(root, name), nil
}

// validName accepts people's names in any script, with their marks and joiners, and nothing that a
// file system or a quoted command treats specially.
var validName = regexp.MustCompile(`^[\p{L}\p{N}'’][\p{L}\p{M}\p{N}\x{200C}\x{200D}\x{3000} _.,'’·・&()+-]{0,59}$`)

// Create makes a new folder under root, with a copy of the scenario, and returns the folder's name.
func Create(root, name string, s *scenario.Scenario) (string, error) {
	name = strings.TrimRight(name, ". ") // Windows drops these from the end of a folder's name.
	if !validName.MatchString(name) || !filepath.IsLocal(name) {
		return "", errors.New("give the session a name of letters and digits, at most 60, with spaces, dashes, dots or apostrophes between them")
	}
	folder := filepath.Join(root, name)
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return "", fmt.Errorf("%s exists already: open it, or choose another name", folder)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", fmt.Errorf("cannot record in %s: give a writable folder with --corpora (%w)", root, err)
	}
	return name, userfile.WriteText(filepath.Join(folder, scenarioFile), string(s.Text))
}

// Open reads the folder's scenario.
func Open(path string, read Reader) (*Folder, error) {
	s, err := scenario.LoadRecordable(userfile.Disk, filepath.Join(path, scenarioFile))
	if err != nil {
		return nil, err
	}
	return &Folder{Path: path, Scenario: s, Shots: s.Shots(), read: read}, nil
}

// CheckExists fails if the session has been moved or deleted since it was opened.
func (f *Folder) CheckExists() error {
	if !exists(f.file(scenarioFile)) {
		return fmt.Errorf("%s is gone: put it back, or close this session", f.file(scenarioFile))
	}
	return nil
}

// updateAbout changes corpus.toml.
func (f *Folder) updateAbout(change func(*corpus.About)) error {
	about, err := corpus.ReadAbout(f.Path)
	if err != nil {
		return err
	}
	about.Scenario = cmp.Or(about.Scenario, scenarioFile)
	change(&about)
	return about.Write(f.Path)
}
