package character

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"facebridge/internal/testenv"
)

func stageFiles(t *testing.T) (files fstest.MapFS, bust []byte) {
	bust = []byte(testenv.Read(t, testenv.Path("head", "bust.glb")))
	var picture bytes.Buffer
	testenv.Check(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	return fstest.MapFS{
		"a.glb": {Data: bust}, "hall.png": {Data: picture.Bytes()}, "text.glb": {Data: []byte("solid cube")}, "cut.glb": {Data: bust[:len(bust)/2]},
		"zeros.glb":         {Data: append(bytes.Clone(bust[:len(bust)*9/10]), make([]byte, len(bust)/10+9)...)},
		"outside.glb":       {Data: bytes.Replace(bust, []byte(`"name":"Skin","bufferView"`), []byte(`"uri":"a.png","bufferView"`), 1)},
		"\u00e9e\u0301.png": {Data: picture.Bytes()},
	}, bust
}

func TestTheStageTableIsReadOrRefusedWithItsLine(t *testing.T) {
	files, _ := stageFiles(t)
	for written, want := range map[string]string{
		``:                                 `"" bust false`,
		`background = " #A0B0C0"`:          `"#a0b0c0" bust false`,
		`background = "Transparent"`:       `"transparent" bust false`,
		`background = "hall.png"`:          `"" bust true`,
		"background = '\u00e9e\u0301.png'": `"" bust true`,
		`framing = "Whole"`:                `"" whole false`,
		`framing = "torso"`:                `it.toml:3: framing is "torso"`,
		`background = "#12"`:               `it.toml:3: background is "#12"`,
		`background = "a.glb"`:             `it.toml:3: a.glb cannot be shown: it is no JPEG`,
		`avatar = "none.glb"`:              `it.toml:3: none.glb does not exist`,
		`avatar = "text.glb"`:              `it.toml:3: text.glb cannot be shown: it is not a .glb`,
		`avatar = "cut.glb"`:               `it.toml:3: cut.glb cannot be shown: it is damaged`,
		`avatar = "zeros.glb"`:             `it.toml:3: zeros.glb cannot be shown: it is damaged`,
		`avatar = "outside.glb"`:           `it.toml:3: outside.glb cannot be shown: it needs other files`,
	} {
		c, err := Parse(files, "it.toml", []byte("version = 1\n[stage]\n"+written))
		got := fmt.Sprintf("%q %s %t", c.Stage.Colour, c.Stage.Framing, c.Stage.Picture != nil)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s, want %s", written, got, want)
		}
	}
}

func TestASentAvatarNeverTakesTheNameOfAnotherFile(t *testing.T) {
	files, bust := stageFiles(t)
	draft, err := NewDraft(files, "it.toml", []byte("version = 1\n"), Character{})
	testenv.Check(t, err)
	for sent, want := range map[string]string{"a.glb": "a.glb", "cut.glb": "cut-2.glb", "new.glb": "new.glb"} {
		draft, err = draft.SetFile("stage.avatar", sent, bust)
		testenv.Check(t, err)
		if draft.Character.Stage.Avatar.Name != want || draft.Count() != 1 {
			t.Errorf("%s became %s, with %d changes", sent, draft.Character.Stage.Avatar.Name, draft.Count())
		}
	}
	draft, err = draft.SetFile("stage.avatar", "", nil)
	if err != nil || draft.Count() != 0 || string(draft.Text) != "version = 1\n" {
		t.Errorf("without the avatar there are %d changes: %v", draft.Count(), err)
	}
}
