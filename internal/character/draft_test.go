package character

import (
	"maps"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"facebridge/emotion"
	"facebridge/internal/files/userfile"
	"facebridge/internal/testenv"
)

func draftOf(t *testing.T, text string) *Draft {
	t.Helper()
	d, err := NewDraft(userfile.Disk, "c.toml", []byte(text), Default())
	testenv.Check(t, err)
	return d
}

func set(t *testing.T, d *Draft, pose, name string, value float64) *Draft {
	t.Helper()
	edited, err := d.Set(Setting{Pose: pose, Name: name}, value)
	testenv.Check(t, err)
	return edited
}

func TestEditingAnExampleChangesOnlyWhatWasEdited(t *testing.T) {
	paths, _ := filepath.Glob(testenv.Path("examples", "*.toml"))
	if len(paths) == 0 {
		t.Fatal("no examples")
	}
	for _, path := range paths {
		text := testenv.Read(t, path)
		edited := set(t, set(t, draftOf(t, text), "", "expressiveness", 1.5), "sad", "AU18", 0.25)

		want := draftOf(t, text).Character
		want.Controller.Expressiveness = 1.5
		want.Face.Poses[emotion.Sad]["AU18"] = 0.25
		if !reflect.DeepEqual(edited.Character, want) {
			t.Errorf("%s has become %+v", path, edited.Character)
		}
		for line := range strings.Lines(text) {
			if !strings.Contains(string(edited.Text), line) && !strings.HasPrefix(line, "expressiveness") {
				t.Errorf("%s has lost %q", path, line)
			}
		}
		undone, err := edited.Undo(func(Edit) bool { return true })
		if err != nil || string(undone.Text) != text {
			t.Errorf("%s does not go back to its own text: %v", path, err)
		}
	}
}

func TestANewPoseKeepsThoseThatAreWrittenInAnotherWay(t *testing.T) {
	for _, poses := range []string{"[Poses.Happy]\nau6 = 1", "poses.happy.au6 = 1", "poses = { happy = { au6 = 1 } }", "[poses]\nhappy = { au6 = 1 }"} {
		d := set(t, set(t, draftOf(t, "version = 1\n"+poses), "happy", "AU6", 0.5), "sad", "AU1", 0)
		sad := Default().Face.Poses[emotion.Sad]
		sad["AU1"] = 0
		if got := d.Character.Face.Poses; !maps.Equal(got[emotion.Happy], map[string]float64{"au6": 0.5}) || !maps.Equal(got[emotion.Sad], sad) {
			t.Errorf("poses %v, from:\n%s", got, d.Text)
		}
	}
}

func TestEditsOutlastAReloadUntilTheFileHasThem(t *testing.T) {
	d := draftOf(t, "version = 1\nsmoothing = 1\n[units.wink]\neyeBlinkLeft = 1\n")
	d = set(t, set(t, set(t, d, "", "smoothing", 0.5), "", "expressiveness", 2), "happy", "WINK", 1)

	d, dropped, err := d.Reload(d.files, d.path, []byte("version = 1\nsmoothing = 0.7 # slow\nexpressiveness = 2\n"))
	testenv.Check(t, err)
	if want := "version = 1\nsmoothing = 0.5 # slow\nexpressiveness = 2\n"; string(d.Text) != want {
		t.Errorf("the text is:\n%s", d.Text)
	}
	if want := []Edit{{Setting{Name: "smoothing"}, 0.5, 0.7}}; !reflect.DeepEqual(d.Edits, want) {
		t.Errorf("the edits are %+v", d.Edits)
	}
	if len(dropped) != 1 || dropped[0].Name != "WINK" {
		t.Errorf("dropped %+v", dropped)
	}
	if back := set(t, d, "", "smoothing", 0.7); len(back.Edits) != 0 {
		t.Errorf("the file's own value counts as an edit: %+v", back.Edits)
	}
}

func TestOnlySettingsCanBeTuned(t *testing.T) {
	for setting, want := range map[Setting]string{
		{Name: "version"}:                   `"version" cannot be tuned`,
		{Pose: "glad", Name: "AU1"}:         `"poses.glad.AU1" cannot be tuned`,
		{Pose: "sad", Name: "a = 1\n[rig]"}: "is unknown",
	} {
		_, err := draftOf(t, "version = 1").Set(setting, 1)
		testenv.Refused(t, err, want)
	}
}

func TestOtherKindsOfFileAreToldFromFaultyCharacters(t *testing.T) {
	for text, want := range map[string]bool{
		testenv.Read(t, testenv.Path("examples", "scenarios", "starter.toml")): true,
		"version = 1\n[levels.happy]\nrest = 1":                                true,
		"version = 1\nsource = 'demo'\nfps = 30":                               true,
		"[tool.ruff]":                                                          true,
		"version = 1\n[pose.happy]":                                            false,
		"Blinks = 1\nwings = 2\ntail = 1":                                      false,
		"name = 'no version'":                                                  false,
		"version = 1\ngaze = 0,5":                                              false,
	} {
		if IsOtherKind([]byte(text)) != want {
			t.Errorf("not %v: %.60q", want, text)
		}
	}
}
