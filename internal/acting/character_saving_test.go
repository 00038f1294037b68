package acting

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"facebridge/internal/character"
	"facebridge/internal/scenario"
	"facebridge/internal/testenv"
)

const greeting = "[[node]] # first\nname = 'hello'\nsay = 'Hello.'\n"

func deskWithScene(t *testing.T) (d *desk, sceneFile string) {
	d = newDesk(t)
	d.write("scene.toml", "version = 1\n"+greeting)
	d.save("main.toml", "scenario = 'scene.toml' # mine\n")
	testenv.Check(t, d.SetLine(scenario.Line{Name: "hello", Say: "Good day."}))
	return d, filepath.Join(d.dir, "scene.toml")
}

func TestASaveKeepsCommentsAndCanBeUndone(t *testing.T) {
	d, sceneFile := deskWithScene(t)
	before := testenv.Read(t, sceneFile)
	testenv.Check(t, errors.Join(d.Tune(character.Setting{Name: "smoothing"}, 1), d.Save(false)))
	own := testenv.Read(t, filepath.Join(d.dir, "main.toml"))
	if got := testenv.Read(t, sceneFile); got != strings.Replace(before, "'Hello.'", `"Good day."`, 1) || !strings.Contains(own, "# mine") || d.Status().Chosen.Edited {
		t.Errorf("it wrote\n%s\n%s", got, own)
	}
	for _, unsaved := range []int{2, 1, 0} {
		testenv.Check(t, d.Undo())
		if got := d.Status().Draft.Count(); got != unsaved || testenv.Read(t, sceneFile) != before {
			t.Errorf("%d edits are unsaved, want %d", got, unsaved)
		}
	}
	testenv.Refused(t, d.Undo(), "nothing to undo")
}

func TestWhatAnEditorHasWrittenIsNeverOverwrittenUnasked(t *testing.T) {
	for _, noticed := range []bool{false, true} {
		d, sceneFile := deskWithScene(t)
		theirs := "version = 1\n" + greeting + "hold = 2\n"
		d.write("scene.toml", theirs)
		if noticed {
			d.look()
			d.look()
		}
		testenv.Check(t, d.SetLine(scenario.Line{Name: "hello", Say: "Good evening."}))
		if err := d.Save(false); !errors.Is(err, character.ErrChangedOnDisk) || testenv.Read(t, sceneFile) != theirs {
			t.Fatalf("it saved, with %v", err)
		}
		testenv.Check(t, errors.Join(d.Save(true), d.Undo()))
		if testenv.Read(t, sceneFile) != theirs {
			t.Error("undoing does not bring their text back")
		}
		testenv.Check(t, d.Save(true))
		d.write("scene.toml", theirs)
		testenv.Refused(t, d.Undo(), "has changed on disk")
	}
}

func TestAnImportNeverReplacesACharacterAndAFaultyOneChangesNothing(t *testing.T) {
	d, _ := deskWithScene(t)
	d.options.Library = t.TempDir()
	bundle, err := d.Status().Draft.Gather()
	testenv.Check(t, err)
	pack := func() []byte {
		var archive strings.Builder
		testenv.Check(t, bundle.WritePack(&archive))
		return []byte(archive.String())
	}
	bundle.Files["run-me.sh"] = nil
	testenv.Check(t, errors.Join(d.Import("a.zip", pack()), d.Import("a.zip", pack())))
	delete(bundle.Files, "scene.toml")
	testenv.Refused(t, d.Import("a.zip", pack()), "scene.toml")

	folders, _ := os.ReadDir(d.options.Library)
	files, _ := filepath.Glob(filepath.Join(d.options.Library, "*", "*"))
	if status := d.Status(); len(folders) != 2 || len(files) != 4 || status.Chosen.Path != filepath.Join(d.options.Library, "main-2", "main.toml") {
		t.Errorf("it runs %s, of %q", status.Chosen.Path, files)
	}
}
