package acting

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"facebridge/internal/acting/session"
	"facebridge/internal/files/userfile"
	"facebridge/internal/pipeline"
	"facebridge/internal/scenario"
	"facebridge/internal/testenv"
	"facebridge/models"
)

func copyStyle(t *testing.T, to string) string {
	testenv.Check(t, userfile.WriteText(to, testenv.Read(t, testenv.Path("blendshape", "testdata", "v1.style"))))
	return to
}

// trainedSession returns the folder of sessions, and the team and style of the one in it, which is named Ada.
func trainedSession(t *testing.T) (root, team, style string) {
	root = t.TempDir()
	s, err := scenario.Parse("scene", []byte(scene))
	testenv.Check(t, err)
	_, err = session.Create(root, "Ada", s)
	testenv.Check(t, err)
	team = filepath.Join(root, "Ada", "team.safetensors")
	testenv.Check(t, userfile.Write(team, models.NewTeam().Write))
	return root, team, copyStyle(t, filepath.Join(root, "Ada", "team.style"))
}

func startWith(t *testing.T, files pipeline.Files) (*Team, *pipeline.Performer) {
	loaded, err := files.Load(1)
	testenv.Check(t, err)
	return NewTeam(loaded.Pipeline, loaded.TeamName, files.Team, files.Style), loaded.Performer
}

func TestATeamBringsItsStyleUnlessAnotherIsNamed(t *testing.T) {
	_, file, own := trainedSession(t)
	other := copyStyle(t, filepath.Join(t.TempDir(), "other.style"))
	styled := filepath.Join(filepath.Dir(other), "styled.toml")
	testenv.Check(t, userfile.WriteText(styled, "version = 1\nstyle = 'other.style'"))
	for _, c := range []struct {
		files                pipeline.Files
		atStart, withBundled string
	}{
		{pipeline.Files{Team: file}, own, ""},
		{pipeline.Files{Team: file, Style: own}, own, ""},
		{pipeline.Files{Team: file, Style: other}, other, ""},
		{pipeline.Files{Team: file, Style: "none"}, "", ""},
		{pipeline.Files{Team: file, Character: styled}, other, other},
		{pipeline.Files{Team: file, Character: styled, Style: own}, own, other},
	} {
		team, performer := startWith(t, c.files)
		got := [3]string{performer.LiveStyle()}
		for i, next := range []string{"", file} {
			testenv.Check(t, team.Use(next))
			got[i+1] = performer.LiveStyle()
		}
		if want := [3]string{c.atStart, c.withBundled, c.atStart}; got != want {
			t.Errorf("%+v: got %q, want %q", c.files, got, want)
		}
	}
}

func TestNothingOfADeletedSessionStaysLive(t *testing.T) {
	for _, start := range []string{"with its team", "with its style", "plain"} {
		root, file, style := trainedSession(t)
		team, performer := startWith(t, map[string]pipeline.Files{"with its team": {Team: file}, "with its style": {Style: style}}[start])
		if start == "plain" {
			testenv.Check(t, team.Use(file))
		}
		runner := NewRunner(RunnerOptions{Root: root, Team: team})
		testenv.Check(t, runner.DeleteSession("Ada"))
		if !team.IsLive("") || team.StartFile() != "" || performer.LiveStyle() != "" {
			t.Errorf("started %s: %s is live, with the style %q", start, team.Name(), performer.LiveStyle())
		}
	}
}

func TestAStyleIsLoadedAgainWhenItsFileChanges(t *testing.T) {
	_, file, style := trainedSession(t)
	team, performer := startWith(t, pipeline.Files{Team: file})
	reloads := make(chan error, 100)
	go func() { _ = team.WatchStyle(t.Context(), func(_ string, err error) { reloads <- err }) }()
	// Nothing tells when the watch has begun, so the first change is repeated until it is noticed.
	for len(reloads) == 0 {
		testenv.Check(t, userfile.WriteText(style, "no style"))
		time.Sleep(time.Second)
	}
	if err := <-reloads; err == nil || performer.LiveStyle() != style {
		t.Errorf("a faulty file gave %v, and the style %q", err, performer.LiveStyle())
	}
	testenv.Check(t, os.Remove(style))
	for <-reloads != nil {
	}
	if performer.LiveStyle() != "" {
		t.Error("a deleted style is still live")
	}
	copyStyle(t, style)
	if err := <-reloads; err != nil || performer.LiveStyle() != style {
		t.Errorf("a new file gave %v, and the style %q", err, performer.LiveStyle())
	}
}
