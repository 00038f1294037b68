package pipeline

import (
	"errors"
	"strings"
	"testing"

	"facebridge/emotion"
	"facebridge/internal/character"
)

// meet ticks before a player of a number, or with 0 before nobody.
func (v *visit) meet(player int, seconds float64, commands ...Command) (all updates) {
	for _, c := range commands {
		v.Handle(c)
	}
	var seen Perception
	for i := range int(seconds / tickLength.Seconds()) {
		v.now += tickLength
		if i%10 == 0 {
			seen = v.Perceiver.Observe(emotion.Sample{Time: v.now, Face: player > 0, Values: emotion.Rest(), Player: player, Talking: v.talking}, false)
		}
		all = append(all, v.Performer.Tick(&seen, v.now))
	}
	return all
}

func (all updates) subtitles() string {
	return strings.Trim(strings.NewReplacer(" -", "", "+", " ").Replace(" "+all.story(func(u Update) string { return u.Line.Subtitle })), " ")
}

var longText = strings.TrimSpace(strings.Repeat("la ", 50))

func TestLinesEndWithTheirVisit(t *testing.T) {
	host := `animations = { long.text = "` + longText + `", next.text = "Next", kept = { text = "Kept", outlast = true }, bye.text = "Goodbye, and mind the step" }
		mind.rule = [{ on = "player_arrives", say = "Hi" }, { on = "player_leaves", play = "bye", say = "Alone" }]`
	lines := []Command{Play{"long", 1}, Play{"next", 1}, Speak{Text: "Outside"}, Play{"kept", 1}}
	for what, c := range map[string]struct {
		gap  float64
		want string
	}{
		"somebody takes over":               {0, "Kept Hi"},
		"somebody comes during the goodbye": {4.9, "Hi"},
	} {
		v := newVisit(t, host)
		v.meet(1, 2)
		v.meet(1, 1, lines...)
		gap := v.meet(0, c.gap)
		if got := v.meet(2, 8).subtitles(); got != c.want || c.gap > 0 && !strings.HasSuffix(gap.subtitles(), "Kept Goodbye, and mind the step") {
			t.Errorf("%s: the newcomer hears %q, after %q", what, got, strings.TrimPrefix(gap.subtitles(), longText))
		}
	}
	v := newVisit(t, host)
	v.meet(0, 0.5, Speak{Text: "Roll up. Roll up!"})
	if got := v.meet(1, 6).subtitles(); got != "Roll up. Roll up! Hi" {
		t.Errorf("a line from before the visit: %q", got)
	}
}

func TestAChattyVisitorOnlyDelaysALine(t *testing.T) {
	v := newVisit(t, `animations = { usual.text = "Usual", polite = { text = "Polite", wait = true } }`)
	v.talking = true
	v.meet(1, 1)
	if early, late := v.meet(1, 2.5, Play{"polite", 1}, Play{"usual", 1}).subtitles(), v.meet(1, 20).subtitles(); early != "" || late != "Usual" {
		t.Errorf("it says %q at once, and then %q", early, late)
	}
}

func TestASayGoesOutOnceAndIsSpokenInItsTurn(t *testing.T) {
	v := newVisit(t, `animations.long.text = "la la la la la"
		mind.rule = [{ on = "poke", say = "Ouch" }, { on = "animation_ended", when = 'agent != "long"', say = "Again" }]`)
	v.meet(1, 0.2, Play{"long", 1})
	all := v.meet(1, 5, Event{Name: "poke", Value: 1})
	var said []string
	for _, u := range all {
		if u.Mind.Say != "" || u.Line.Says {
			said = append(said, u.Mind.Say)
		}
	}
	if all[0].Mind.Say != "Ouch" || len(said) != 1 || all.subtitles() != "la la la la la Ouch" {
		t.Errorf("%q went out, and %q was spoken", said, all.subtitles())
	}
}

func TestLinesThatComeTooOftenAreRefused(t *testing.T) {
	v := newVisit(t, "")
	line := character.NewLine("Hi", nil)
	line.Interrupt()
	taken := func() (n int) {
		for ; n < 100; n++ {
			if _, err := v.Performer.Speak(line, false); errors.Is(err, ErrTooOften) {
				break
			}
		}
		return n
	}
	burst := taken()
	v.meet(1, 1)
	if second := taken(); burst != speakBurst || second != speakRate {
		t.Errorf("it takes %d at once, and %d a second later", burst, second)
	}
}
