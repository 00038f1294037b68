package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"facebridge/internal/testenv"
)

func TestDamageInAVideoReachesTheUserOfEveryCommand(t *testing.T) {
	t.Parallel()
	data := []byte(testenv.Read(t, testenv.FFmpeg(t, "a.mp4", "-f", "lavfi", "-i", "testsrc2=d=1.5:s=160x120:r=20", "-g", "5", "-movflags", "faststart")))
	clear(data[len(data)*40/100 : len(data)*50/100])
	video := testenv.File(t, "hole.mp4", string(data))
	corpus := filepath.Dir(video)
	testenv.Check(t, os.WriteFile(filepath.Join(corpus, "takes.csv"), []byte("stimulus,response\nhole.mp4,smile.csv\n"), 0o666))
	testenv.Check(t, os.WriteFile(filepath.Join(corpus, "smile.csv"), []byte(smileTable), 0o666))
	train := []string{"train", corpus, "--batches", "1", "-o", filepath.Join(t.TempDir(), "team.safetensors")}

	for _, p := range []*program{
		command(t, "analyze", video),
		command(t, "bake", video),
		runDaemon(t, oscdump(t), "--source", video),
		command(t, train...),
		command(t, train...), // The second run must not take the video for sound because it has been analysed before.
	} {
		err := p.Run()
		// The video shows nobody, so there is nothing to train on.
		if strings.Count(p.log.String(), "hole.mp4 is damaged between 0.") != 1 || err != nil && p.Args[1] != "train" {
			t.Errorf("%v: %v\n%s", p.Args[1:], err, &p.log)
		}
	}
}

func TestAFaceReadsTheSameAtAnySizeAndShapeOfPixel(t *testing.T) {
	t.Parallel()
	clip := testenv.Data(t, "video/neutral-then-smile.mp4")
	var playlist strings.Builder
	for i, size := range []string{"320x180", "960x540", "320x360"} {
		part := testenv.FFmpeg(t, "a.ts", "-i", clip, "-ss", fmt.Sprint(0.5*float64(i)), "-t", "0.5", "-s", size, "-aspect", "16:9", "-c:v", "mpeg2video", "-q:v", "2")
		fmt.Fprintf(&playlist, "file '%s'\n", part)
	}
	changing := testenv.FFmpeg(t, "call.ts", "-f", "concat", "-safe", "0", "-i", testenv.File(t, "parts", playlist.String()), "-c", "copy")

	got, want := columns(t, command(t, "analyze", changing).succeeds(t)), columns(t, command(t, "analyze", clip).succeeds(t))
	if len(got["face"]) < 43 || slices.Min(got["face"]) != 1 || slices.Max(got["player"]) != 1 {
		t.Fatalf("faces %v, players %v", got["face"], got["player"])
	}
	for column, tolerance := range map[string]float64{"happy": 0.06, "x": 0.03, "y": 0.03} {
		for _, from := range []int{22, 35} { // the second size and the third
			if a, b := stat.Mean(got[column][from:from+6], nil), stat.Mean(want[column][from:from+6], nil); math.Abs(a-b) > tolerance {
				t.Errorf("%s from frame %d is %.2f, want %.2f", column, from, a, b)
			}
		}
	}
}
