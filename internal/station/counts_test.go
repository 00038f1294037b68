package station

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/character/mind"
	"facebridge/internal/character/playback"
	"facebridge/internal/files/userfile"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/testenv"
)

func TestVisitsAndLinesAreCountedAndTheDemoIsNoVisit(t *testing.T) {
	c, err := character.Parse(userfile.Disk, "c.toml", []byte("version = 1\n[[mind.rule]]\non = 'player_arrives'\nsay = 'Hello.'"))
	testenv.Check(t, err)
	synctest.Test(t, func(t *testing.T) {
		station := New(newPipeline(t))
		testenv.Check(t, station.Pipeline.SetCharacter(0, c))
		play := func(_ context.Context, feed *input.Feed) error {
			for i, origin := range []input.Origin{input.FromDemo, input.FromSource, input.FromSource} {
				for range 8 {
					feed.Sample(emotion.Sample{Face: true, Values: smile.Values, Player: 1 + i}, origin)
					time.Sleep(500 * time.Millisecond)
				}
			}
			return nil
		}
		testenv.Check(t, station.Run(t.Context(), inputFunc(play), nil, &updates{}, 10))
		if s := station.Status(); s.Visits != 2 || s.Lines != 3 {
			t.Errorf("%d visits and %d lines, want 2 and 3", s.Visits, s.Lines)
		}
	})
}

func TestASpokenLineAndItsTextAreOneLine(t *testing.T) {
	starts, goesOn := playback.Line{Text: "Hello.", Starts: true, Says: true}, playback.Line{Text: "Hello."}
	for i, test := range []struct {
		line playback.Line
		say  string
		want uint64
	}{{starts, "", 1}, {starts, "Hello.", 1}, {starts, "Oh.", 2}, {goesOn, "", 0}, {goesOn, "Hello.", 1}} {
		if got := linesBegun(&pipeline.Update{Line: test.line, Mind: &mind.State{Say: test.say}}); got != test.want {
			t.Errorf("case %d: %d lines, want %d", i, got, test.want)
		}
	}
}
