package character

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"facebridge/internal/face/animation"
	"facebridge/internal/face/arkit"
	"facebridge/internal/files/userfile"
	"facebridge/internal/testenv"
)

// folderWith returns the path of a character file in a new folder, beside a table of the brows and a second of sound.
func folderWith(t *testing.T, text string) string {
	tone := testenv.FFmpeg(t, "tone.wav", "-f", "lavfi", "-i", "sine=700:d=1")
	folder := filepath.Dir(tone)
	for name, contents := range map[string]string{
		"c.toml": "version = 1\n" + text, "brows.csv": "time,browInnerUp\n0,0\n0.5,1\n", "faulty.csv": "time,jawOpen\n0,0\n1,wide\n",
		"jaw.csv": "time,jawOpen\n0,0\n2,0.77\n", "faulty.wav": "RIFF but no more",
	} {
		testenv.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(contents), 0o600))
	}
	return filepath.Join(folder, "c.toml")
}

func TestALinesMouthComesFromItsFileOrItsSoundOrItsText(t *testing.T) {
	c, err := Load(userfile.Disk, folderWith(t, `[animations]
performed = { file = 'jaw.csv', sound = 'tone.wav' }
heard = { file = 'brows.csv', sound = 'tone.wav', text = 'A far longer text than the sound is.' }
read = { text = 'Aha.' }
nod = { file = '.\brows.csv' }`))
	testenv.Check(t, err)
	jaw := func(name string) animation.Curve { return c.Animations[name].Movement.Curves[arkit.Index("jawOpen")] }
	if a := c.Animations["performed"]; !a.IsLine || a.Seconds() != 2 || jaw("performed").At(2) != 0.77 {
		t.Errorf("performed: %.2f s, with the jaw %v", a.Seconds(), jaw("performed"))
	}
	if a := c.Animations["heard"]; a.Seconds() < 1 || a.Seconds() > 1.3 || jaw("heard").At(0.5) < 0.1 || a.Movement.Curves[arkit.Index("browInnerUp")].At(0.5) != 1 {
		t.Errorf("heard: %.2f s, with the jaw at %v", a.Seconds(), jaw("heard").At(0.5))
	}
	if a := c.Animations["read"]; !a.IsLine || a.Sound != nil || len(jaw("read")) == 0 {
		t.Errorf("read: %+v", a)
	}
	if a := c.Animations["nod"]; a.IsLine || a.Seconds() != 0.5 || Default().Animations["nod"] == a || c.Animations["wink"] == nil {
		t.Errorf("its own nod: %+v", a)
	}
}

func TestFaultyAnimationsAreRefusedWithTheirFileAndLine(t *testing.T) {
	path := folderWith(t, "")
	for text, want := range map[string][]string{
		"[animations.a]\nfile = 'gone.csv'":                            {"c.toml:3: ", "gone.csv"},
		"[animations.a]\nfile = 'faulty.csv'":                          {"c.toml:3: ", "faulty.csv:3"},
		"[animations.a]\ntext = 'Hi'\nsound = 'faulty.wav'":            {"c.toml:4: ", "faulty.wav"},
		"[animations.a]\nsound = '.'":                                  {"c.toml:3: ", "folder"},
		"[animations.a]":                                               {"c.toml:2: ", "a file, a sound or a text"},
		"[animations.'a b']\ntext = 'Hi'":                              {"c.toml:2: ", "no spaces"},
		"animations.A.text = 'Hi'\nanimations.a.text = 'Ho'":           {"c.toml:2: ", "two animations"},
		"[animations.a]\ntext = '" + strings.Repeat("a", 1001) + "'":   {"c.toml:3: ", "1000 bytes"},
		"[animations.a]\ntext = 'Hi'\nlapse = nan":                     {"c.toml:4: ", "0 to 3600"},
		"[animations.a]\nfile = 'brows.csv'\ninterrupt = true":         {"c.toml:2: ", "only a line"},
		"[[mind.rule]]\non = 'x'\nplay = ['nod', 'nood']":              {"c.toml:4: ", `"nood"`, "brow_flash, glance_away"},
		"[poses.bored]\nAU43 = 1":                                      {"c.toml:2: ", "poses.bored"},
		"[mind.emotions.bored]\n[poses.sad]\n[poses.bored]\nelbow = 1": {"c.toml:4: ", `"elbow" is unknown`},
		"[mind.emotions.bored]":                                        {"c.toml:2: ", "[poses.bored]"},
	} {
		_, err := Parse(userfile.Disk, path, []byte("version = 1\n"+text))
		testenv.Refused(t, err, want...)
	}
}

func TestAnAnimationsFileIsReadAgainOnlyWhenItChanges(t *testing.T) {
	path := folderWith(t, "animations.a.file = 'brows.csv'")
	first, err := NewDraft(userfile.Disk, path, []byte(testenv.Read(t, path)), Default())
	testenv.Check(t, err)
	reloaded := func() *Animation {
		d, _, err := first.Reload(userfile.Disk, path, first.Text)
		testenv.Check(t, err)
		return d.Character.Animations["a"]
	}
	if reloaded().Movement != first.Character.Animations["a"].Movement {
		t.Error("an unchanged file was read again")
	}
	testenv.Check(t, os.WriteFile(filepath.Join(filepath.Dir(path), "brows.csv"), []byte("time,browInnerUp\n0,0\n3,1\n"), 0o600))
	if seconds := reloaded().Seconds(); seconds != 3 || first.Character.Animations["a"].Seconds() != 0.5 {
		t.Errorf("after a new export, it lasts %v s", seconds)
	}
}
