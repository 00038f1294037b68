package voice

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var splits = map[string]string{
	"Oh! Hello. Who are you?":                         "Oh!|Hello.|Who are you?",
	"Dr. Smith met Mrs. J. Jones at 3.45 p.m. today":  "Dr. Smith met Mrs. J. Jones at 3.45 p.m. today",
	`"Go away." She left.`:                            `"Go away."|She left.`,
	"# Menu\n1. **Tea**\n- [Cake](http://x.y/z)\n\n🙂": "Menu|1. Tea|Cake",
	"你好。再见！":                                          "你好。|再见！",
	"*** ...":                                         "",
}

func TestSentences(t *testing.T) {
	for text, want := range splits {
		if got := strings.Join(Sentences(text), "|"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestATextInPiecesLosesNoWordAndHasNoLongSentence(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("Élan said, that Dr. No. 3.5 was it? Yes! 你好 and the of " + strings.Repeat("x", 300))
	for range 200 {
		var text strings.Builder
		for range random.IntN(150) {
			text.WriteString(words[random.IntN(len(words))] + " ")
		}
		var s Splitter
		var got []string
		for piece := range slices.Chunk([]rune(text.String()), 1+random.IntN(30)) {
			got = slices.Concat(got, s.Add(string(piece)), s.Pause())
		}
		got = append(got, s.Flush()...)
		isLong := func(sentence string) bool { return utf8.RuneCountInString(sentence) > maxSentenceRunes }
		if strings.ReplaceAll(strings.Join(got, ""), " ", "") != strings.ReplaceAll(text.String(), " ", "") || slices.ContainsFunc(got, isLong) {
			t.Fatalf("%q gives %q", &text, got)
		}
	}
}

func TestWhatIsPronounced(t *testing.T) {
	for text, want := range map[string]string{
		"It is **very** nice 😀👍🏽 :)":        "It is very nice",
		"Pay $4.50, £1,200 or €3.00.":       "Pay 4 $ 50, 1,200 £ or 3 €.",
		"Open 10:00-17:30 at 20°":           "Open 10 17:30 at 20°",
		"Wait… no — yes (maybe) then":       "Wait, no, yes, maybe, then",
		"See https://www.example.org/a?b=c": "See example.org",
		// These would be espeak-ng's phonemes, its markup and its commands.
		"[[h@l'oU]] <break time='9s'/> \x0150S": "h@l'oU 50S",
	} {
		if got := pronounceable(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
