package character

import (
	"context"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"facebridge/internal/testenv"
)

func TestWatchReportsEachSaveOnceWithTheLineOfAFault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := testenv.File(t, "c.toml", "version = 1\n")
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		results := make(chan error, 9)
		go Watch(ctx, path, func(_ Character, err error) { results <- err })
		save := func(text string, wait time.Duration) {
			synctest.Wait()
			testenv.Check(t, os.WriteFile(path, []byte(text), 0o666))
			time.Sleep(wait)
		}
		save("", pollEvery+1) // an editor, halfway
		save("version = 1\nblinks = 3\n", time.Minute)
		testenv.Check(t, <-results)
		for text, want := range map[string]string{
			"blinks = 3\ngaze = 9\n":                             "c.toml:3: gaze must be",
			"[poses.sad]\nAU1 = 1\n[poses.happy]\nsmirk = 1\n":   "c.toml:4: ",
			"[rig.shapes]\njawOpen.gain = 1\nnose.gain = 2\n":    "c.toml:4: rig",
			"\n[[mind.rule]]\non = 'a'\nfeel = { glee = 0.5 }\n": "c.toml:5: there is no emotion",
		} {
			save("version = 1\n"+text, time.Minute)
			testenv.Refused(t, <-results, want)
		}
		if len(results) > 0 {
			t.Error(<-results)
		}
	})
}
