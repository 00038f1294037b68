package acting

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"facebridge/internal/character"
	"facebridge/internal/face/animation"
	"facebridge/internal/files/userfile"
	"facebridge/internal/speech/sound"
	"facebridge/internal/testenv"
)

func bow(name string, degrees float32) NewAnimation {
	movement := &animation.Animation{Seconds: 1}
	movement.Curves[animation.HeadPitch] = animation.Curve{{}, {Seconds: 1, Value: degrees}}
	return NewAnimation{Name: name, Movement: movement}
}

func spokenBow(name string) NewAnimation {
	a := bow(name, 10)
	a.Text, a.Sound = ` Say "hi"`+"\n# now", &sound.Sound{Rate: 8000, Samples: make([]float32, 8000)}
	return a
}

// filesBeside returns the contents of a character's folder, by name.
func filesBeside(t *testing.T, file string) map[string]string {
	entries, err := os.ReadDir(filepath.Dir(file))
	testenv.Check(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = testenv.Read(t, filepath.Join(filepath.Dir(file), entry.Name()))
	}
	return files
}

func TestAnAddedAnimationRunsAtOnceAndLeavesEditsUnsaved(t *testing.T) {
	const before = "version = 1 # mine\n"
	file := testenv.File(t, "my host.toml", before)
	c := newCharacters(t, file)
	testenv.Check(t, c.Tune(character.Setting{Name: "expressiveness"}, 2))
	_, err := c.addAnimation(0, spokenBow(" Deep  Bow"), false)
	testenv.Check(t, err)

	want := before + "\n[animations]\n" + `deep_bow = { file = "my_host-deep_bow.csv", sound = "my_host-deep_bow.wav", text = "Say \"hi\" # now" }` + "\n"
	if got := testenv.Read(t, file); got != want {
		t.Errorf("the file is %q, want %q", got, want)
	}
	running := c.pipeline.Performer.Character()
	if a := running.Animations["deep_bow"]; a == nil || a.Sound == nil || running.Controller.Expressiveness != 2 {
		t.Errorf("it runs as %+v, with an expressiveness of %v", a, running.Controller.Expressiveness)
	}
}

func TestReplacingAnAnimationOverwritesNoFileOfItsAndKeepsItsOtherKeys(t *testing.T) {
	file := testenv.File(t, "c.toml", "version = 1\n[animations.Bow]\ntext = 'Old.'\nvary = false\n")
	c := newCharacters(t, file)
	_, err := c.addAnimation(0, spokenBow("bow"), true)
	testenv.Check(t, err)
	first := filesBeside(t, file)
	_, err = c.addAnimation(0, bow("bow", 20), true)
	testenv.Check(t, err)

	second := filesBeside(t, file)
	if second["c-bow.csv"] != first["c-bow.csv"] || second["c-bow.wav"] == "" || second["c-bow-2.csv"] == "" {
		t.Errorf("the folder holds %v", slices.Collect(maps.Keys(second)))
	}
	if a := c.pipeline.Performer.Character().Animations["bow"]; a.IsLine || a.Varies || a.Movement.Curves[animation.HeadPitch].At(1) != 20 {
		t.Errorf("it runs as %+v", a)
	}
}

func TestARefusedAnimationChangesNoFile(t *testing.T) {
	file := testenv.File(t, "c.toml", "version = 1\nanimations.hello = { text = 'Hello.', lapse = 2 }\n")
	c := newCharacters(t, file)
	before := filesBeside(t, file)
	talkative, unreadable := bow("bow", 1), spokenBow("bow")
	talkative.Text = strings.Repeat("la", 501)
	unreadable.Sound.Rate = 1
	for _, each := range []struct {
		id      int
		a       NewAnimation
		replace bool
		want    string
	}{
		{0, bow("HELLO", 1), false, "named hello already"},
		{0, bow("nod", 1), false, "named nod already"},
		{0, bow("hello", 1), true, "which a gesture cannot have"},
		{0, bow("", 1), false, "cannot name an animation"},
		{0, bow("../bow", 1), false, "cannot name an animation"},
		{0, bow(`a\b`, 1), false, "cannot name an animation"},
		{0, talkative, false, "at most 1000 bytes"},
		{0, unreadable, false, "c-bow.wav"},
		{1, bow("bow", 1), false, "another character has been chosen"},
	} {
		_, err := c.addAnimation(each.id, each.a, each.replace)
		testenv.Refused(t, err, each.want)
		if !maps.Equal(filesBeside(t, file), before) {
			t.Fatalf("the folder has changed, despite %q", err)
		}
	}

	testenv.Check(t, os.WriteFile(file, []byte("version = "), 0o600))
	_, err := c.addAnimation(0, bow("bow", 1), false)
	testenv.Refused(t, err, "mend the character's file first")
}

func TestACharacterWithoutAFileComesAsAnArchiveThatLoads(t *testing.T) {
	c := newCharacters(t, "")
	var archive bytes.Buffer
	file, err := c.zipWithAnimation(&archive, spokenBow("bow"))
	testenv.Check(t, err)
	members, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	testenv.Check(t, err)
	folder := t.TempDir()
	testenv.Check(t, os.CopyFS(folder, members))
	loaded, err := character.Load(userfile.Disk, filepath.Join(folder, file))
	testenv.Check(t, err)
	if a := loaded.Animations["bow"]; a == nil || a.Sound == nil {
		t.Errorf("it loads as %+v", a)
	}
}
