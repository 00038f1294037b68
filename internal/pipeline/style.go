package pipeline

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"facebridge/blendshape"
	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
)

// noStyle is named in place of a style's file, to do without any.
const noStyle = "none"

// Style is the style that goes with a team: one that the user has named, or else the team's own.
type Style struct {
	// File is empty if there can be none. A team's own need not exist.
	File string

	named       bool // it takes the place of the character's, which otherwise wins
	ofOtherTeam bool // than the one that the character names
	movement    *blendshape.Style
}

// LoadStyle reads the named style. Without a name it reads the team's own, which lies beside its file and ends in .style.
func LoadStyle(teamFile, named string) (Style, error) {
	s := Style{File: named, named: named != ""}
	switch {
	case strings.EqualFold(named, noStyle):
		s.File = ""
	case named == "" && teamFile != "":
		s.File = character.StyleBeside(teamFile)
	}
	return s.Reload()
}

// Reload reads the style's file again.
func (s Style) Reload() (reloaded Style, err error) {
	s.movement = nil
	if _, err := os.Stat(s.File); s.File == "" || !s.named && errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	s.movement, err = character.LoadStyle(userfile.Disk, s.File)
	return s, err
}

// playedBy returns the style that a character moves in, and its file. They are nil and empty for none.
func (s Style) playedBy(c character.Character) (*blendshape.Style, string) {
	switch {
	case !s.named && c.Face.Style != nil:
		return c.Face.Style, c.StyleFile
	case !s.named && !s.ofOtherTeam && c.Team != nil && c.Team.Style != nil:
		return c.Team.Style, c.Team.StyleFile
	case s.movement != nil:
		return s.movement, s.File
	}
	return nil, ""
}

// SetStyle changes the style that goes with the team.
func (p *Performer) SetStyle(style Style) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.face.style = style
	_ = p.face.configure(p.character) // the character's options were checked when it was set
}

// Style returns what was last given to SetStyle.
func (p *Performer) Style() Style {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.face.style
}

// LiveStyle returns the file of the style that the character moves in, or "".
func (p *Performer) LiveStyle() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, file := p.face.style.playedBy(p.character)
	return file
}
