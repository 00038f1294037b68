package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"facebridge/ferclient"
	"facebridge/internal/testenv"
)

// These tests hold the second promise of docs/developing/development.md: what a release has stored opens whole.
// The files under testdata/release were written or read by the version that names their folder, and are never edited.
// Every reader of TOML refuses a key that it does not know, so such a file has lost nothing if it opens.
// The style, the actor's session and the page's choices are pinned in their own packages.

// storedBy returns a copy of a release's files.
func storedBy(t *testing.T, version string) string {
	folder := t.TempDir()
	testenv.Check(t, os.CopyFS(folder, os.DirFS(testenv.Path("cmd", "facebridge", "testdata", "release", version))))
	return folder
}

func TestStoredFilesOpen(t *testing.T) {
	for version, commands := range map[string][][2]string{
		"0.1.0": {
			{"bake examples/resting-player.csv --character every-key.toml --events every-key-events.csv --learned learned.json", "Ouch."},
			{"bake visitors.csv --character examples/wolf.toml --events show-control.csv", "call_hunter"},
			{"bake recording/2026-12-26T09-27-51.648Z.csv --character examples/wolf.toml", "call_hunter"},
			{"bake examples/resting-player.csv --character examples/learner.toml --events examples/learner-events.csv", "Really?"},
			{"bake examples/resting-player.csv --character examples/mother.toml --events examples/mother-events.csv", "implore"},
			{"bake examples/resting-player.csv --character examples/teammate.toml --events examples/teammate-events.csv", "protect_team"},
			{"bake visitors.csv --character examples/own-rig.toml", "rig:Mouth Open"},
			{"bake visitors.csv --character examples/shy.toml --scenario corpus/scenario.toml", "node"},
			{"scenario corpus/scenario.toml --shots", "high,1"},
			{"evaluate corpus --team bundled-team.safetensors --takes all --json", `"takes": 3`},
		},
		"0.2.0": {{"bake smile.csv --character host.toml", "mood:bored"}},
		"0.3.0": {{"bake demo --character portrait.zip", "you have stopped"}},
	} {
		t.Chdir(storedBy(t, version))
		for _, c := range commands {
			args := strings.Fields(c[0])
			if args[0] == "bake" {
				args = append(args, "--rate", "5")
			}
			if got := command(t, args...).succeeds(t); !strings.Contains(got, c[1]) {
				t.Errorf("%s of %s does not give %q", c[0], version, c[1])
			}
		}
	}
}

func TestStoredTablesReadBackAndStoredProfilesCalibrateThem(t *testing.T) {
	t.Parallel()
	first, second := storedBy(t, "0.1.0")+"/", storedBy(t, "0.2.0")+"/"
	for _, table := range []string{first + "analysed.csv", second + "smile.csv"} {
		stored, read := columns(t, testenv.Read(t, table)), columns(t, command(t, "analyze", table, "--shapes").succeeds(t))
		for name, values := range stored {
			if fmt.Sprint(read[name]) != fmt.Sprint(values) {
				t.Errorf("%s: %s reads back as %v", table, name, read[name])
			}
		}
	}
	for table, profile := range map[string]string{first + "corpus/take-1.csv": first + "corpus/profile.toml", second + "smile.csv": second + "profile.toml"} {
		if happy := columns(t, command(t, "analyze", table, "--calibration", profile).succeeds(t))["happy"]; slices.Max(happy) < 0.5 {
			t.Errorf("%s reads its smile as %v", profile, happy)
		}
	}
}

// Each manifest is tried on the installed net, as all have the same size and number of labels.
func TestStoredManifestsOpen(t *testing.T) {
	t.Parallel()
	nets := filepath.Join(storedBy(t, "0.1.0"), "nets")
	for _, name := range []string{"mobilefacenet", "stand-in"} {
		testenv.Check(t, os.Symlink(testenv.ExpressionNet(t), filepath.Join(nets, name+".onnx")))
		faces, err := ferclient.New(ferclient.Options{Classifier: filepath.Join(nets, name+".toml"), NoLandmarks: true})
		testenv.Check(t, err)
		faces.Close()
	}
}

func TestAStoredConfigWithEveryKeyRuns(t *testing.T) {
	t.Parallel()
	folder, d := storedBy(t, "0.1.0"), oscdump(t)
	p := process(t, "run", "--config", filepath.Join(folder, "run.toml"), "--osc", d.address).underRaceDetector()
	testenv.Check(t, p.Start())
	d.await(t, "the scene", func(k tick) bool { return k["/facebridge/scene/node"] == `"0"` && k.value("player/present") == 1 })
	d.await(t, "a line", func(k tick) bool { return k["/facebridge/say"] == `"Ouch."` })
	if log := p.stop(t); !strings.Contains(log, `bundled-team.safetensors (synthetic)","character":"Every key"`) {
		t.Error(log)
	}
	if recorded, _ := filepath.Glob(filepath.Join(folder, "recorded", "*Z.csv")); len(recorded) != 1 {
		t.Errorf("the recordings are %v, want one", recorded)
	}
	if learned := testenv.Read(t, filepath.Join(folder, "learned.json")); !strings.Contains(learned, "juggle") || !strings.Contains(learned, "joke") {
		t.Errorf("what was learned is now %s", learned)
	}
}
