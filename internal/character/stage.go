package character

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	// These are the kinds of picture that every browser shows.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	"golang.org/x/image/colornames"
	_ "golang.org/x/image/webp"

	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
)

// MaxMediaBytes bounds an avatar or a background.
const MaxMediaBytes = 200 << 20

// Framing says how much of an avatar the stage shows.
type Framing string

// The framings.
const (
	FrameFace  Framing = "face"
	FrameBust  Framing = "bust"
	FrameWhole Framing = "whole"
)

// Stage is how the stage shows a character.
type Stage struct {
	Avatar    *Media // nil for the bundled head
	Picture   *Media // behind it; may be nil
	Colour    string // behind it, as in CSS; empty for the stage's own
	Framing   Framing
	Subtitles bool
}

// Media is a file for a browser. It is held in memory, so that it outlasts a faulty export over it.
type Media struct {
	Name string // without the folder
	ID   string // the same for the same contents
	Data []byte
}

// stageSpec is the table [stage], which docs/using/stage.md describes.
type stageSpec struct {
	Avatar     string `toml:"avatar,omitempty"`
	Background string `toml:"background,omitempty"`
	Framing    string `toml:"framing,omitempty"`
	Subtitles  bool   `toml:"subtitles,omitempty"`
}

var hexColour = regexp.MustCompile(`^#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$`)

// background returns a colour or the name of a picture, whichever was written.
func (spec stageSpec) background() (colour, picture string) {
	colour = strings.ToLower(strings.TrimSpace(spec.Background))
	if _, named := colornames.Map[colour]; named || colour == "transparent" || hexColour.MatchString(colour) {
		return colour, ""
	}
	return "", spec.Background
}

func (l *loader) loadStage(spec stageSpec, lines tomlfile.KeyLines) (s Stage, err error) {
	s.Framing, s.Subtitles = cmp.Or(Framing(strings.ToLower(spec.Framing)), FrameBust), spec.Subtitles
	if !slices.Contains([]Framing{FrameFace, FrameBust, FrameWhole}, s.Framing) {
		return s, lines.Errorf("stage.framing", `framing is %.40q: write "face", "bust" or "whole"`, spec.Framing)
	}
	s.Avatar, err = l.loadMedia(spec.Avatar, CheckAvatar)
	if err != nil {
		return s, lines.Errorf("stage.avatar", "%w", err)
	}
	colour, picture := spec.background()
	if picture != "" && filepath.Ext(picture) == "" {
		return s, lines.Errorf("stage.background", `background is %.60q: write a colour such as "#203040" or "navy", a picture's file, or "transparent"`, picture)
	}
	s.Colour = colour
	s.Picture, err = l.loadMedia(picture, checkPicture)
	if err != nil {
		return s, lines.Errorf("stage.background", "%w", err)
	}
	return s, nil
}

// loadMedia returns nil without a name.
func (l *loader) loadMedia(name string, check func([]byte) error) (*Media, error) {
	if name == "" {
		return nil, nil
	}
	return loadAsset(l, name, func(path string) (*Media, error) {
		data, err := userfile.Read(l.files, path, MaxMediaBytes)
		if err != nil {
			return nil, err
		}
		if err := check(data); err != nil {
			return nil, fmt.Errorf("%s cannot be shown: %w", path, err)
		}
		return &Media{Name: filepath.Base(path), ID: fmt.Sprintf("%.12x", sha256.Sum256(data)), Data: data}, nil
	})
}

func checkPicture(data []byte) error {
	if _, _, err := image.DecodeConfig(bytes.NewReader(data)); err != nil {
		return errors.New("it is no JPEG, PNG, WebP or GIF picture")
	}
	return nil
}
