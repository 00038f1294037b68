package scenario

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"facebridge/emotion"
	"facebridge/internal/testenv"
)

const teaScene = `version = 1
events = ["Bell"]
node = [
  { name = "ask", say = "Tea?" }, # the question
  { name = "yes", say = "Here." },
  { name = "no", say = "Pity." },
  { name = "unsure", say = "Take your time." },
]
edge = [
  { from = "ask", to = "yes", on = ["nod", "smile"], words = ["sure", "sí", "Straße", "I'd love", "はい"] },
  { from = "ask", to = "no", on = ["shake", "bell"], words = "no" },
  { from = "ask", to = "unsure", on = "silence", words = "not sure", seconds = 2 },
  { from = "unsure", to = "ask" },
]
`

func parseScene(t *testing.T, text string) *Scenario {
	t.Helper()
	s, err := Parse("s.toml", []byte(text))
	testenv.Check(t, err)
	return s
}

func TestWordsMatchWholeWhateverTheirCaseAccentsAndPunctuation(t *testing.T) {
	ask := parseScene(t, teaScene).Nodes[0]
	for heard, want := range map[string]string{
		"SURE!": "yes", "¡Si, claro!": "yes", "si\u0301": "yes", "STRASSE": "yes", "Oh, I’d love one": "yes", "ええ、はいどうぞ": "yes",
		"no...": "no", "No, sure, no": "no", "I'm not sure.": "unsure",
		"nothing": "", "I know": "", "surely": "", "": "", "?!": "",
	} {
		var got string
		if e := ask.edgeFor(heard); e != nil {
			got = e.To.Name
		}
		if got != want {
			t.Errorf("%q leads to %q, want %q", heard, got, want)
		}
	}
}

// walkUntilStep asks for a second, and returns the first step and its time.
func walkUntilStep(t *testing.T, act func(seconds float64, w *Walk, m *Moment)) string {
	w := NewWalk(parseScene(t, teaScene).Nodes[0], 0)
	for tick := range 300 {
		m := Moment{Time: time.Duration(tick) * time.Second / 10, Speaking: tick <= 10}
		act(float64(tick)/10, w, &m)
		if step := w.Advance(m); step != nil {
			return fmt.Sprintf("%s by %s at %v", step.To.Name, step.By, m.Time)
		}
	}
	return "nowhere"
}

func TestAnAnswerCountsOnceItsQuestionHasBeenAsked(t *testing.T) {
	when := func(from, to float64, act func(*Walk, *Moment)) func(float64, *Walk, *Moment) {
		return func(seconds float64, w *Walk, m *Moment) {
			if seconds >= from && seconds <= to {
				act(w, m)
			}
		}
	}
	nod := func(_ *Walk, m *Moment) { m.Signals.Gestures[emotion.Nod] = true }
	hear := func(w *Walk, _ *Moment) { w.Hear("no") }
	for _, c := range []struct {
		act  func(float64, *Walk, *Moment)
		want string
	}{
		{when(2, 2.5, nod), "yes by nod at 2s"},
		{when(0.8, 1.3, nod), "unsure by silence at 3s"},
		{when(2, 2, hear), "no by words at 2s"},
		{when(0.5, 0.5, hear), "unsure by silence at 3s"},
		{when(2, 2, func(w *Walk, _ *Moment) { w.Happen("bell") }), "no by bell at 2s"},
		{when(2, 9, func(_ *Walk, m *Moment) { m.Player[emotion.Happy] = 0.9 }), "yes by smile at 2.6s"},
		{when(2, 2.2, func(_ *Walk, m *Moment) { m.Player[emotion.Happy] = 0.9 }), "unsure by silence at 3s"},
		{when(2, 4, func(_ *Walk, m *Moment) { m.Signals.Talking = true }), "unsure by silence at 6s"},
		{when(0, 30, func(_ *Walk, m *Moment) { m.Signals.Talking = true }), "unsure by silence at 18s"},
		{when(2, 6.9, func(_ *Walk, m *Moment) { m.Paused = true }), "unsure by silence at 8s"},
	} {
		if got := walkUntilStep(t, c.act); got != c.want {
			t.Errorf("it went to %s, want %s", got, c.want)
		}
	}
}

func TestEachFlawHasItsLine(t *testing.T) {
	if flaws := parseScene(t, teaScene).Flaws(nil); flaws != nil {
		t.Errorf("a sound scene has %v", flaws)
	}
	for _, c := range [][3]string{
		{`to = "no"`, `to = "yes"`, "s.toml:6: node no is unreachable"},
		{"Pity.", "Why not?", "s.toml:6: node no is a dead end"},
		{`from = "unsure", to = "ask"`, `from = "unsure", to = "unsure"`, "s.toml:7: node unsure is a dead end"},
		{`on = "silence", `, "", "s.toml:4: node ask can wait for ever"},
		{`"bell"`, `"bel"`, `s.toml:11: the event "bel" is unknown`},
		{`say = "Here."`, `play = "pour"`, `s.toml:5: the character has no animation named "pour"`},
	} {
		s := parseScene(t, strings.Replace(teaScene, c[0], c[1], 1))
		if flaws := append(s.Flaws(nil), s.UnknownAnimations(nil)...); len(flaws) != 1 || !strings.HasPrefix(flaws[0].Error(), c[2]) {
			t.Errorf("got %v, want %s", flaws, c[2])
		}
	}
}

// outline lists all that the page can edit.
func outline(s *Scenario) (lines []Line, answers []Answer) {
	for _, n := range s.Nodes {
		lines = append(lines, Line{Name: n.Name, Say: n.Say})
	}
	for _, e := range s.Edges {
		answers = append(answers, Answer{e.From.Name, e.To.Name, e.On, e.Words})
	}
	return lines, answers
}

func TestAnySeriesOfEditsChangesOnlyWhatItNames(t *testing.T) {
	tables := "version = 1\n\n[[node]]\nname = 'ask' # the question\nsay = \"\"\"\nTea?\"\"\"\n\n[[edge]]\nfrom = 'ask'\nto = 'ask'\nwords = [\n  'a',\n]"
	texts := []string{"Plain.", `"Quoted" \ # }, ]`, "[[node]]", "Grüße 😀"}
	for seed, start := range []string{teaScene, tables, strings.ReplaceAll(teaScene, "\n", "\r\n"), strings.ReplaceAll(tables, "\n", "\r\n")} {
		s, random := parseScene(t, start), rand.New(rand.NewPCG(uint64(seed), 0))
		for step := range 150 {
			lines, answers := outline(s)
			n, say := random.IntN(len(lines)), texts[random.IntN(len(texts))]
			name, e := lines[n].Name, random.IntN(len(answers)+1)
			answer := Answer{name, lines[random.IntN(len(lines))].Name, Answers[n%4 : n%4+1+step%2], texts[:step%3]}
			var text []byte
			var err error
			switch kind := random.IntN(6); {
			case kind == 0:
				lines = append(lines, Line{Name: fmt.Sprint("n", step), Say: say})
				text = s.WithLine(lines[len(lines)-1])
			case kind == 1:
				lines[n].Say = say
				text = s.WithLine(lines[n])
			case kind == 2 && n > 0:
				lines = slices.Delete(lines, n, n+1)
				answers = slices.DeleteFunc(answers, func(a Answer) bool { return a.From == name || a.To == name })
				text = s.WithoutNode(name)
			case kind == 3 || e == len(answers):
				answers = append(answers, answer)
				text, err = s.WithAnswer(-1, answer)
			case kind == 4:
				answer.From = answers[e].From
				answers[e] = answer
				text, err = s.WithAnswer(e, answer)
			default:
				text, err = s.WithoutEdge(e, answers[e].From)
				answers = slices.Delete(answers, e, e+1)
			}
			testenv.Check(t, err)
			s = parseScene(t, string(text))
			if got, want := fmt.Sprint(outline(s)), fmt.Sprint(lines, answers); got != want || !strings.Contains(string(text), "# the question") {
				t.Fatalf("seed %d, step %d gave\n%s\nwant %s", seed, step, text, want)
			}
		}
	}
}

func TestAStoryIsDrawnFromTheTopDown(t *testing.T) {
	s := parseScene(t, strings.Replace(teaScene, `from = "unsure", to = "ask"`, `from = "unsure", to = "no"`, 1))
	var rows []string
	for _, row := range s.Rows() {
		rows = append(rows, "|")
		for _, n := range row {
			rows = append(rows, n.Name)
		}
	}
	if got := strings.Join(rows, " "); got != "| ask | yes unsure | no" {
		t.Errorf("the rows are %s", got)
	}
}
