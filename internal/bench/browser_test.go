//go:build bench

package bench

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"facebridge/internal/testenv"
)

func BenchmarkBrowserSource(b *testing.B) {
	out := testenv.Run(b, "node", testenv.Path("web", "tests", "bench.js"))
	found := regexp.MustCompile(`([\d.]+)% of one core, at (\d+) fps`).FindStringSubmatch(out)
	if found == nil {
		b.Fatal(out)
	}
	percent, _ := strconv.ParseFloat(found[1], 64)
	fps, _ := strconv.Atoi(found[2])
	fmt.Println("\nThe daemon, while Chromium sends it 640x480 at 30 fps and shows the page")
	Target(b, "CPU: at most 40% of one core", percent <= 40 && fps >= 27, "%.1f%%, at %d fps", percent, fps)
}

// stageFigures runs web/tests/stage-bench.js, and decodes what it has measured.
func stageFigures(b *testing.B, figures any, args ...string) {
	out := testenv.Run(b, "node", append([]string{testenv.Path("web", "tests", "stage-bench.js")}, args...)...)
	if err := json.Unmarshal([]byte(regexp.MustCompile(`\{".*\}`).FindString(out)), figures); err != nil {
		b.Fatal(out)
	}
}

func BenchmarkStage(b *testing.B) {
	var stage struct{ More, FirstPicture, Script, Rate, Pixels float64 }
	stageFigures(b, &stage)
	fmt.Println("\nThe stage in Chromium, at 1280x720")
	Target(b, "the daemon: at most 2% of a core more than without it", stage.More <= 2, "%.1f%%", stage.More)
	Target(b, "its script: under 2 ms a frame, drawing aside", stage.Script < 2, "%.2f ms", stage.Script)
	Target(b, "its first picture: within 3 s", stage.FirstPicture <= 3, "%.1f s", stage.FirstPicture)
	Figure("what it draws", "%.0f frames a second, of %.0f pixels", stage.Rate, stage.Pixels)
}

func BenchmarkStageSoak(b *testing.B) {
	minutes := cmp.Or(os.Getenv("STAGE_MINUTES"), "60")
	var stage struct{ Sizes []float64 }
	stageFigures(b, &stage, minutes)
	fmt.Printf("\nChromium's megabytes over %s minutes, before each change of avatar: %v\n", minutes, stage.Sizes)
	early, late := slices.Max(stage.Sizes[1:4]), slices.Min(stage.Sizes[9:])
	Target(b, "at the end: at most 1.05 of the start", late <= 1.05*early, "%.2f", late/early)
}
