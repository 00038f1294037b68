package acting

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
	"facebridge/internal/pipeline"
	"facebridge/internal/scenario"
	"facebridge/models"
)

// Team knows which team is live, with which style, and which scene it follows. It changes all three.
// A team is given by its file, or by "" for the bundled one.
type Team struct {
	pipeline pipeline.Pipeline

	mu    sync.Mutex
	start struct {
		given       bool   // by --team; otherwise the character's own team is the one to start with
		file, style string // as given by --team and --style
	}
	isOwn        bool // the character's own team is live, or the bundled one if it names none
	picked       bool // a page has chosen the live one
	name         string
	file         string
	info         fs.FileInfo        // of that file when it was read, or nil
	scene        *scenario.Scenario // as given to Follow
	styleChanged context.CancelFunc // tells WatchStyle; may be nil
}

// NewTeam takes the name of the team that the pipeline was started with, and what --team and --style were.
func NewTeam(p pipeline.Pipeline, name, file, style string) *Team {
	t := &Team{pipeline: p, name: name, isOwn: file == ""}
	if file != pipeline.BundledTeam {
		t.file = file
	}
	t.start.given, t.start.file, t.start.style = file != "", t.file, style
	t.info, _ = os.Stat(t.file)
	return t
}

// StartFile returns the file of the team that is live unless a page chooses another.
func (t *Team) StartFile() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if own := t.pipeline.Performer.Character().Team; own != nil && !t.start.given {
		return own.File
	}
	return t.start.file
}

// Use makes a team live with its own style, or the first team with the style that was named for it.
// A scene that is being followed starts again.
func (t *Team) Use(file string) error {
	info, _ := os.Stat(file)
	team, err := pipeline.LoadTeam(userfile.Disk, file)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	var named string
	if startInfo, _ := os.Stat(t.start.file); file == t.start.file || os.SameFile(info, startInfo) {
		named = t.start.style
	}
	if err := t.set(team, file, named); err != nil {
		return err
	}
	t.name, t.info, t.picked = pipeline.TeamName(file, team), info, true
	return nil
}

// UseStart undoes a page's choice.
func (t *Team) UseStart() (err error) {
	t.mu.Lock()
	start := t.start
	if !start.given {
		err = t.set(nil, "", start.style)
	}
	t.mu.Unlock()
	if start.given {
		err = t.Use(start.file)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.picked = t.picked && err != nil
	return err
}

// set takes nil for the character's own team. The lock must be held.
func (t *Team) set(team *models.Team, file, namedStyle string) error {
	style, err := pipeline.LoadStyle(file, namedStyle)
	if err == nil {
		err = t.pipeline.SetTeam(team, style)
	}
	if err != nil {
		return err
	}
	if t.styleChanged != nil {
		t.styleChanged()
	}
	if t.scene != nil {
		t.pipeline.Performer.Follow(t.scene)
	}
	t.file, t.info, t.isOwn = file, nil, team == nil
	return nil
}

// GiveTo makes the live team, which must have a file, that of the chosen character.
func (t *Team) GiveTo(characters *Characters) error {
	t.mu.Lock()
	file, given := t.file, t.start.given
	t.mu.Unlock()
	if file == "" {
		return errors.New("try one of the trained teams first")
	}
	if err := characters.UseTeam(file); err != nil || given {
		return err
	}
	return t.UseStart()
}

// Gather returns the chosen character as it runs: with the live team in place of its own.
func (t *Team) Gather(characters *Characters) (_ character.Bundle, err error) {
	t.mu.Lock()
	file, isOwn := t.file, t.isOwn
	t.mu.Unlock()
	draft := characters.Status().Draft
	if !isOwn {
		draft, err = withTeam(draft, file)
	}
	if err != nil {
		return character.Bundle{}, err
	}
	return draft.Gather()
}

// stopUsing gives up any team or style from a folder that is about to be deleted. What is left of the start takes their place.
func (t *Team) stopUsing(folder string) error {
	t.mu.Lock()
	isLive := isIn(folder, t.file) || isIn(folder, t.pipeline.Performer.Style().File)
	if isIn(folder, t.start.file) {
		t.start.given, t.start.file, t.start.style = false, "", ""
	}
	if isIn(folder, t.start.style) {
		t.start.style = ""
	}
	t.mu.Unlock()
	if !isLive || t.UseStart() == nil {
		return nil
	}
	return t.Use("")
}

func isIn(folder, file string) bool {
	wanted, _ := os.Stat(folder)
	own, _ := os.Stat(filepath.Dir(file))
	return file != "" && os.SameFile(wanted, own)
}

// IsLive reports whether the team is the live one. A file that has been replaced since it was read is not.
func (t *Team) IsLive(file string) bool {
	info, err := os.Stat(file)
	t.mu.Lock()
	defer t.mu.Unlock()
	if own := t.pipeline.Performer.Character().Team; own != nil && t.isOwn {
		return file == own.File
	}
	if file == "" {
		return t.file == ""
	}
	return err == nil && t.info != nil && os.SameFile(info, t.info) && info.ModTime().Equal(t.info.ModTime())
}

// Name returns the name of the live team.
func (t *Team) Name() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	own := t.pipeline.Performer.Character().Team
	switch {
	case !t.isOwn:
		return t.name
	case own != nil:
		return pipeline.TeamName(own.File, own.Networks)
	}
	return pipeline.BundledTeam + " (synthetic)"
}

// Follow makes the character follow a scene, or with nil its own.
func (t *Team) Follow(scene *scenario.Scenario) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pipeline.Performer.Follow(scene)
	t.scene = scene
}

// Scene returns what was last given to Follow.
func (t *Team) Scene() *scenario.Scenario {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.scene
}
