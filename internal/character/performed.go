package character

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/pelletier/go-toml/v2"

	"facebridge/internal/face/animation"
	"facebridge/internal/files/tomlfile"
	"facebridge/internal/speech/sound"
)

// Entry is an animation that is to be written into a character file. Sound and Text may be empty.
type Entry struct {
	Name        string
	File, Sound string // beside the character file
	Text        string
}

// NewEntry checks a name and a text as a person has typed them. It joins the name's words by underscores, in lower case.
func NewEntry(name, text string) (Entry, error) {
	name, text = norm.NFC.String(name), norm.NFC.String(text)
	e := Entry{Name: strings.ToLower(strings.Join(strings.Fields(name), "_")), Text: strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " ")}
	if !animationName.MatchString(e.Name) {
		return e, fmt.Errorf("%.70q cannot name an animation: use up to 64 letters, digits, underscores and hyphens", name)
	}
	if !isOneShortLine(e.Text) {
		return e, errLongText
	}
	return e, nil
}

// WriteInto returns a character file's text with the entry, and every other byte as it was. If the file has an
// animation of that name, this replaces its file, sound and text, and keeps its other keys.
func (e Entry) WriteInto(text []byte) ([]byte, error) {
	var f struct{ Animations map[string]animationSpec }
	if err := toml.Unmarshal(text, &f); err != nil {
		return nil, err
	}
	fields := []tomlfile.Field{{Key: "file", Text: e.File}, {Key: "sound", Text: e.Sound}, {Key: "text", Text: e.Text}}
	key := e.Name
	for name, old := range f.Animations {
		if !strings.EqualFold(norm.NFC.String(name), e.Name) {
			continue
		}
		key = name
		if old.hasLineKeys() && e.Sound == "" && e.Text == "" {
			return nil, fmt.Errorf("%s is a line with keys such as interrupt, wait or lapse, which a gesture cannot have: give this one a text, or another name", name)
		}
	}
	return tomlfile.SetTexts(text, fields, "animations", key), nil
}

// Performed returns a movement as it will play once it is in a character file, but for two things:
// it does not vary, and as a line it interrupts. The sound may be nil.
func Performed(movement animation.Animation, s *sound.Sound, text string) *Animation {
	parts := &animationParts{movement: &movement, sound: s}
	parts.completeMouth(text)
	a := parts.animation(text)
	a.Interrupt()
	a.Outlasts = true
	return a
}
