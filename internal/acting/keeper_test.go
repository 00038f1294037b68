package acting

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"facebridge/calibration"
	"facebridge/internal/character"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/scenario"
	"facebridge/internal/testenv"
)

// keptRun is the parts of one run, as the daemon puts them together.
type keptRun struct {
	*Keeper
	performer *pipeline.Performer
}

func startIn(t *testing.T, home string, files pipeline.Files, now func() time.Duration) keptRun {
	k := OpenKeeper(filepath.Join(home, "state"), func(err error) { t.Error(err) })
	t.Cleanup(k.Close)
	loaded, err := files.Load(1)
	testenv.Check(t, err)
	characters, err := NewCharacters(loaded.Pipeline, CharactersOptions{File: files.Character, Library: filepath.Join(home, "own"), LastGood: k.LastGood})
	testenv.Check(t, err)
	k.Restore(Parts{
		characters, NewTeam(loaded.Pipeline, loaded.TeamName, files.Team, files.Style),
		NewCalibration(loaded.Perceiver), NewPerformanceCapture(loaded.Performer, characters, now),
	}, Flags{files.Character != "", files.Team != "", files.Calibration != ""})
	return keptRun{k, loaded.Performer}
}

func (r keptRun) stop() {
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	r.Run(ended)
	r.Close()
}

// chooseEverything makes each kind of choice, and saves none.
func chooseEverything(t *testing.T, r keptRun, team string) {
	loaded, err := input.LoadCalibrator(testenv.Path("cmd", "facebridge", "testdata", "release", "0.2.0", "profile.toml"))
	testenv.Check(t, err)
	r.Calibration.profile = loaded.(*calibration.Profile)
	testenv.Check(t, errors.Join(
		r.Characters.Switch(r.Characters.find(BuiltIn, "shy.toml").id),
		r.Characters.Tune(character.Setting{Name: "expressiveness"}, 2),
		r.Characters.AddNode(scenario.Line{Name: "hello", Say: "Hello."}),
		r.Calibration.SetMode(CalibrationProfile),
		r.Team.Use(team),
	))
	s := booth{PerformanceCapture: r.Performance, t: t}
	s.perform("bow", true)
	testenv.Check(t, s.AddVoice(s.Status().Serial, clap()))
}

func expectEverything(t *testing.T, r keptRun) {
	t.Helper()
	c, performance := r.performer.Character(), r.Performance.Status()
	if c.Controller.Expressiveness != 2 || c.Scenario == nil || r.Characters.Status().Chosen.File != "shy.toml" || r.Characters.Status().Draft.Count() != 2 {
		t.Errorf("the character is %+v", r.Characters.Status().Chosen)
	}
	if r.Calibration.InUse() == nil || !r.Calibration.IsInherited() || r.Notes() != nil {
		t.Errorf("the profile is lost, or in use unnoticed; the notes are %q", r.Notes())
	}
	if performance.Phase != Reviewing || performance.Name != "bow" || !performance.WithSound {
		t.Errorf("the performance is %+v", performance)
	}
}

func TestWhatThePageChoseOutlastsRestartsUnlessAFlagWins(t *testing.T) {
	home := t.TempDir()
	_, team, style := trainedSession(t)
	inBooth(t, func(t *testing.T, s booth) {
		r := startIn(t, home, pipeline.Files{}, s.now)
		chooseEverything(t, r, team)
		r.stop()

		r = startIn(t, home, pipeline.Files{Character: s.file, Team: "bundled", Calibration: "auto"}, s.now)
		notes := strings.Join(r.Notes(), " ")
		if strings.Count(notes, "wins over") != 3 || r.Team.IsLive(team) || r.Calibration.InUse() != nil || r.performer.Character().Scenario != nil {
			t.Errorf("the flags do not win, or not openly: %s", notes)
		}
		r.stop()

		r = startIn(t, home, pipeline.Files{}, s.now)
		expectEverything(t, r)
		if !r.Team.IsLive(team) || r.performer.Style().File != style {
			t.Errorf("the team is %s", r.Team.Name())
		}
		bundle, err := r.Team.Gather(r.Characters)
		if err != nil || bundle.Files["team.safetensors"] == nil || bundle.Files["team.style"] == nil || len(bundle.Files) != 4 {
			t.Errorf("an export has %d files, and not the live team: %v", len(bundle.Files), err)
		}
		testenv.Check(t, errors.Join(r.Performance.Discard(), r.Characters.Save(false)))
		r.stop()

		if left, _ := filepath.Glob(filepath.Join(home, "state", heldFolder, "*")); len(left) != 1 {
			t.Errorf("besides the profile, it keeps %q", left)
		}
		status := startIn(t, home, pipeline.Files{}, s.now).Characters.Status()
		if status.Chosen.Path != filepath.Join(home, "own", "shy", "shy.toml") || status.Chosen.Edited || status.Draft.Character.Scenario == nil {
			t.Errorf("after a save, the character is %+v", status.Chosen)
		}
	})
}

// The folder holds what chooseEverything left in version 0.3.0, with the bundled team. It is never edited.
func TestVersion1OfTheChoicesOpens(t *testing.T) {
	home := t.TempDir()
	testenv.Check(t, os.CopyFS(home, os.DirFS("testdata/v1")))
	expectEverything(t, startIn(t, home, pipeline.Files{}, nil))
}

func TestChoicesThatCannotBeReadAreLeftAloneAndNamed(t *testing.T) {
	for text, want := range map[string]string{`{"version": 1, "char`: "is damaged", `{"version": 2}`: "newer facebridge", "": "another run"} {
		home := t.TempDir()
		first, file := startIn(t, home, pipeline.Files{}, nil), filepath.Join(home, "state", choicesFile)
		if text != "" {
			first.stop()
		}
		text = cmp.Or(text, `{"version": 1}`)
		testenv.Check(t, os.WriteFile(file, []byte(text), 0o666))
		main := testenv.File(t, "c.toml", "version = 1\n")
		r := startIn(t, home, pipeline.Files{Character: main}, nil)
		testenv.Check(t, r.Characters.Tune(character.Setting{Name: "smoothing"}, 1))
		r.stop()
		if !strings.Contains(strings.Join(r.Notes(), ""), want) || testenv.Read(t, file) != text || r.LastGood(main) == "" {
			t.Errorf("with %s, the notes are %q and the last good copy is %q", text, r.Notes(), r.LastGood(main))
		}
	}
}
