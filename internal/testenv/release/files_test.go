package release

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"facebridge/internal/testenv"
)

// Every reader of TOML refuses a key that it does not know, so a file that opens has lost none.
// That the keys also mean the same shows in the results.

// bakeEveryKey allows for one corrected result: the release left the mood out of expressiveness, which is 0.8 here.
// Dividing the mind's weight by that undoes the correction exactly, so any other change still shows.
func bakeEveryKey(t *testing.T, args ...string) string {
	t.Helper()
	text := strings.Replace(testenv.Read(t, "testdata/files/every-key.toml"), "weight = 0.9\n", "weight = 1.125\n", 1)
	character := testenv.File(t, "every-key.toml", text)
	return bake(t, append(args, "examples/resting-player.csv", "--rate", "1", "--character", character, "--events", "every-key-events.csv")...)
}

func TestACharacterWithEveryKey(t *testing.T) {
	compareTables(t, bakeEveryKey(t), readGzip(t, "testdata/output/character.csv.gz"))
}

func TestLearningGoesOnFromTheFile(t *testing.T) {
	learned := testenv.File(t, "learned.json", testenv.Read(t, "testdata/files/learned.json"))
	compareTables(t, bakeEveryKey(t, "--learned", learned), readGzip(t, "testdata/output/learning.csv.gz"))
	compareJSON(t, testenv.Read(t, learned), testenv.Read(t, "testdata/output/learned.json"), "power", "state", "q", "uses")
}

func TestARecordingPlaysWithItsEvents(t *testing.T) {
	got := bake(t, "recording/2026-12-26T09-27-51.648Z.csv", "--rate", "5", "--character", "examples/wolf.toml")
	compareTables(t, got, readGzip(t, "testdata/output/recording.csv.gz"))
}

func TestAnEmotionTableReadsBack(t *testing.T) {
	compareTables(t, facebridge(t, "analyze", "analysed.csv"), testenv.Read(t, "testdata/files/analysed.csv"))
}

// A calibration's values may change from release to release, so this asks only what a profile is for.
func TestAProfileStillCalibrates(t *testing.T) {
	calibrated := readTable(t, facebridge(t, "analyze", "corpus/take-1.csv", "--calibration", "corpus/profile.toml"))
	released := readTable(t, readGzip(t, "testdata/output/profile.csv.gz"))
	if len(calibrated) != len(released) {
		t.Fatalf("there are %d rows, and the release wrote %d", len(calibrated), len(released))
	}
	const firstEmotion, emotions = 2, 7
	var plainRows int
	for row := 1; row < len(released); row++ {
		for column := firstEmotion; column < firstEmotion+emotions; column++ {
			then, _ := strconv.ParseFloat(released[row][column], 64)
			now, _ := strconv.ParseFloat(calibrated[row][column], 64)
			if then < 0.8 {
				continue
			}
			plainRows++
			if now < 0.5 {
				t.Errorf("%s at %s is %g, and the release wrote %g", released[0][column], released[row][0], now, then)
			}
		}
	}
	if plainRows < len(released)/2 {
		t.Errorf("only %d rows were compared", plainRows)
	}
}

func TestAScenarioGivesTheSameShotsAndScript(t *testing.T) {
	compareTables(t, facebridge(t, "scenario", "corpus/scenario.toml", "--shots"), readGzip(t, "testdata/output/shots.csv.gz"))
	script := facebridge(t, "scenario", "corpus/scenario.toml", "--script")
	for _, line := range readLines(t, "testdata/output/script.txt") {
		if !strings.Contains(script, line) {
			t.Errorf("the script lacks %q", line)
		}
	}
}

// Only what describes the corpus and the team must be equal, because a score or a verdict may be corrected.
func TestACorpusIsEvaluatedWithTheSameKeys(t *testing.T) {
	got := facebridge(t, "evaluate", filepath.Join(copyOfFiles(t), "corpus"), "--team", "bundled-team.safetensors", "--json")
	compareJSON(t, got, readGzip(t, "testdata/output/evaluation.json.gz"),
		"corpus", "synthetic", "trained_on", "split", "takes", "emotion", "gain", "actor_spread", "edge", "target")
}

// Each manifest is tried on the installed net, as all have the same size and number of labels.
func TestTheNetsManifestsOpen(t *testing.T) {
	installed, folder := testenv.ExpressionNet(t), copyOfFiles(t)
	var blank strings.Builder
	testenv.Check(t, png.Encode(&blank, image.NewGray(image.Rect(0, 0, 64, 64))))
	picture := testenv.File(t, "blank.png", blank.String())

	for _, name := range []string{"mobilefacenet", "stand-in"} {
		stem := filepath.Join(folder, "nets", name)
		testenv.Check(t, os.Symlink(installed, stem+".onnx"))
		compareTables(t, facebridge(t, "analyze", picture, "--classifier", stem+".toml"), "time,face\n0,0\n")
	}
}

// compareJSON wants each of the release's keys, with a value of the same type. The values of equalKeys must be the same too.
func compareJSON(t *testing.T, gotText, wantText string, equalKeys ...string) {
	t.Helper()
	var compare func(path, key string, got, want any)
	compare = func(path, key string, got, want any) {
		if got != nil && want != nil && reflect.TypeOf(got) != reflect.TypeOf(want) {
			t.Errorf("%s is a %T, and the release wrote a %T", path, got, want)
			return
		}
		switch want := want.(type) {
		case map[string]any:
			object, _ := got.(map[string]any)
			for name := range want {
				if value, found := object[name]; found {
					compare(path+"."+name, name, value, want[name])
				} else {
					t.Errorf("%s.%s is gone", path, name)
				}
			}
		case []any:
			list, _ := got.([]any)
			for i := range want {
				if i < len(list) {
					compare(fmt.Sprintf("%s[%d]", path, i), key, list[i], want[i])
				} else if _, isSentence := want[i].(string); !isSentence { // Warnings and advice come and go.
					t.Errorf("%s[%d] is gone", path, i)
				}
			}
		default:
			if slices.Contains(equalKeys, key) && !sameCell(fmt.Sprint(got), fmt.Sprint(want)) {
				t.Errorf("%s is %v, and the release wrote %v", path, got, want)
			}
		}
	}
	var got, want any
	testenv.Check(t, json.Unmarshal([]byte(gotText), &got))
	testenv.Check(t, json.Unmarshal([]byte(wantText), &want))
	compare("", "", got, want)
}
