package pipeline

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/character/playback"
	"facebridge/internal/face/animation"
	"facebridge/internal/files/userfile"
	"facebridge/internal/scenario"
	"facebridge/internal/testenv"
)

const tickLength = 20 * time.Millisecond

// visit ticks a pipeline before a player who shows nothing, and keeps the updates.
type visit struct {
	*rehearsal
	talking bool
}

// newVisit reads a character, and the files beside it that are given as pairs of a name and its contents.
func newVisit(t *testing.T, text string, files ...string) *visit {
	folder := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		testenv.Check(t, os.WriteFile(filepath.Join(folder, pair[0]), []byte(pair[1]), 0o600))
	}
	c, err := character.Parse(userfile.Disk, filepath.Join(folder, "c.toml"), []byte("version = 1\n"+text))
	testenv.Check(t, err)
	v := &visit{rehearsal: newRehearsal(t, c)}
	v.Handle(Override{Label: emotion.Neutral, Value: 1, For: time.Hour}) // the team's rest is not quite neutral
	return v
}

func (v *visit) run(seconds float64, commands ...Command) (all updates) {
	for _, c := range commands {
		v.Handle(c)
	}
	seen := v.Perceiver.Perception()
	for i := range int(math.Round(seconds / tickLength.Seconds())) {
		v.now += tickLength
		if i%25 == 0 {
			seen = v.Perceiver.Observe(emotion.Sample{Time: v.now, Face: true, Values: emotion.Rest(), Player: 1, Talking: v.talking}, false)
		}
		all = append(all, v.Performer.Tick(&seen, v.now))
	}
	return all
}

// span returns the least and the most of a shape, or of an angle of the head.
func (all updates) span(name string) (least, most float32) {
	channel := animation.FindChannels(name)[0]
	least, most = math.MaxFloat32, -math.MaxFloat32
	for _, u := range all {
		x := slices.Concat(u.Weights[:], u.Head[:])[channel]
		least, most = min(least, x), max(most, x)
	}
	return least, most
}

func (all updates) most(name string) float32 {
	_, most := all.span(name)
	return most
}

// story returns each value that a text takes, in order, with - for an empty one.
func (all updates) story(text func(Update) string) string {
	var texts []string
	for _, u := range all {
		texts = append(texts, strings.ReplaceAll(text(u), " ", "+"))
		if text(u) == "" {
			texts[len(texts)-1] = "-"
		}
	}
	return strings.Join(slices.Compact(texts), " ")
}

func spoken(u Update) string  { return u.Line.Name }
func playing(u Update) string { return u.Animation.Playing }
func said(u Update) string    { return u.Mind.Say }

func hold(label emotion.Label) Override { return Override{Label: label, Value: 0.9, For: time.Hour} }

const (
	// A face that only overrides and animations move.
	still = "life = 0\nmotion = 0\nblinks = 0\n"
	// A line of one second, which opens the mouth wide and then shuts it.
	cues = "0.00\tD\n0.40\tA\n0.80\tX\n1.00\tX\n"
)

func TestANodMovesTheHeadAndLeavesTheSmile(t *testing.T) {
	plain, nodding := newVisit(t, ""), newVisit(t, "")
	plain.run(3, hold(emotion.Happy))
	nodding.run(3, hold(emotion.Happy))
	depths, lengths := map[int]bool{}, map[int]bool{}
	for range 6 {
		without, with := plain.run(2), nodding.run(2, Play{" Nod", 1})
		var depth float32
		length := 0
		for i, u := range with {
			depth = max(depth, without[i].Head[0]-u.Head[0])
			if u.Animation.Newest == "nod" {
				length++
			}
			if u.Character != without[i].Character {
				t.Fatal("a gesture changed the emotions")
			}
		}
		smile, smileWithout := with.most("mouthSmileLeft"), without.most("mouthSmileLeft")
		if depth < 5 || smile < 0.5 || smile != smileWithout || with[len(with)-1].Head != without[len(with)-1].Head {
			t.Fatalf("the head dips by %.1f°, and the smile is %.2f in place of %.2f", depth, smile, smileWithout)
		}
		depths[int(10*depth)], lengths[length] = true, true
	}
	if len(depths) < 4 || len(lengths) < 3 {
		t.Errorf("six nods have the depths %v and the lengths %v", depths, lengths)
	}
}

func TestEachBuiltInGestureShowsWithoutAJumpAndEndsAtRest(t *testing.T) {
	for name, shows := range map[string]struct {
		channel string
		reach   float32
	}{
		"nod": {"headPitch", 8}, "shake": {"headYaw", 15}, "wink": {"eyeBlinkLeft", 0.99}, "brow_flash": {"browOuterUpLeft", 0.6},
		"glance_away": {"headYaw", 7}, "laugh": {"mouthSmileLeft", 0.7}, "yawn": {"jawOpen", 0.7}, "sigh": {"headPitch", 8},
	} {
		all := newVisit(t, still).run(5, Play{name, 1})
		if least, most := all.span(shows.channel); most-least < shows.reach || all.story(playing) != name+" -" {
			t.Errorf("%s moves %s from %.2f to %.2f, and plays as %q", name, shows.channel, least, most, all.story(playing))
		}
		if last := all[len(all)-1]; last.Weights != all[0].Weights || last.Head != all[0].Head {
			t.Errorf("%s does not end as it began", name)
		}
		for i := range all[1:] {
			for _, channel := range []string{"jawOpen", "mouthSmileLeft", "browInnerUp"} {
				if least, most := all[i : i+2].span(channel); most-least > 0.2 {
					t.Fatalf("%s: %s jumps by %.2f in a tick", name, channel, most-least)
				}
			}
		}
	}
}

func TestTheEyesStayOnThePlayerInANodAndLeaveInAGlance(t *testing.T) {
	v := newVisit(t, still)
	if up := v.run(2, Play{"nod", 1}).most("eyeLookUpLeft"); up < 0.2 {
		t.Errorf("in a nod the eyes turn up by %.2f", up)
	}
	sides := map[bool]bool{}
	for range 8 {
		turned := v.run(2.5, Play{"glance_away", 1})[45:46]
		right := turned.most("headYaw") > 0
		if with := map[bool]string{true: "eyeLookInLeft", false: "eyeLookOutLeft"}[right]; turned.most(with) < 0.3 {
			t.Fatalf("the head turns by %.1f°, and %s is %.2f", turned.most("headYaw"), with, turned.most(with))
		}
		sides[right] = true
	}
	if len(sides) != 2 {
		t.Error("it always glances to the same side")
	}
}

func TestAnOwnTableBlendsInAndOutAtItsStrength(t *testing.T) {
	v := newVisit(t, still+"[animations]\nFrown = { file = 'a.csv', vary = false }", "a.csv", "time,browDown,headRoll\n0,0.8,10\n1,0.8,10\n")
	all := v.run(2, Play{"frown", 0.5})
	if first, held, after := all[:2].most("browDownRight"), all[25:26], all[55:56].most("browDownRight"); first > 0.05 ||
		held.most("browDownRight") != 0.4 || held.most("headRoll") != 5 || after < 0.1 || after > 0.39 || all[70:].most("browDownRight") != 0 {
		t.Errorf("the brow starts at %v, holds %v, and is %v just after the end", first, held.most("browDownRight"), after)
	}
	if all := v.run(1, Play{"frown", 0}); all.story(playing) != "-" {
		t.Error("a strength of 0 plays")
	}
}

func TestAFloodOfPlaysStaysAsLargeAsOne(t *testing.T) {
	v := newVisit(t, still)
	var all updates
	for range 100 {
		all = append(all, v.run(0.02, slices.Repeat([]Command{Play{"nod", 1}}, 50)...)...)
	}
	for range 10 {
		all = append(all, v.run(0.34, Play{"nod", 1})...)
	}
	if least, _ := all.span("headPitch"); least < -13 || all.story(playing) != "nod" {
		t.Errorf("the head dips to %.1f°, playing %q", least, all.story(playing))
	}
}

func TestALineTalksThroughASmileAndItsLipsStillClose(t *testing.T) {
	for _, label := range []emotion.Label{emotion.Happy, emotion.Surprised} {
		v := newVisit(t, still+"animations.hi.file = 'hi.tsv'", "hi.tsv", cues)
		before := v.run(1, hold(label))[49:]
		all := v.run(2, Play{"hi", 1})
		open, shut := all[10:11], all[30:31]
		gap := shut.most("jawOpen") - shut.most("mouthClose") + shut.most("mouthLowerDownLeft") + shut.most("mouthUpperUpLeft")
		if open.most("jawOpen") < 0.5 || gap > 0.01 {
			t.Errorf("%s: the jaw opens to %.2f, and the shut lips are %.2f apart", label, open.most("jawOpen"), gap)
		}
		for _, kept := range []string{"mouthSmileLeft", "cheekSquintLeft", "browInnerUp"} {
			if least, most := all.span(kept); most-least > 0.01 {
				t.Errorf("%s: %s goes from %.2f to %.2f", label, kept, least, most)
			}
		}
		if math.Abs(float64(all[99:].most("jawOpen")-before.most("jawOpen"))) > 0.01 {
			t.Errorf("%s does not get its jaw back", label)
		}
	}
}

const threeLines = `
[animations]
one = { file = 'hi.tsv', text = 'One.' }
two = { file = 'hi.tsv', text = 'Two.' }
urgent = { file = 'hi.tsv', interrupt = true }
hasty = { file = 'hi.tsv', lapse = 0.5 }
rude = { file = 'hi.tsv', wait = false }
[[mind.rule]]
on = 'animation_ended'
when = 'agent == "one" && value == 1'
say = 'whole'
[[mind.rule]]
on = 'animation_ended'
when = 'value == 0'
say = 'cut'
`

func TestLinesTakeTurns(t *testing.T) {
	play := func(names ...string) (commands []Command) {
		for _, name := range names {
			commands = append(commands, Play{name, 1})
		}
		return commands
	}
	for name, c := range map[string]struct {
		first, later []Command
		talking      bool
		spoken, said string
	}{
		"together":               {first: play("one", "two"), spoken: "one - two - say -", said: "- whole -"},
		"with a gesture":         {first: play("one", "nod"), spoken: "one - say -", said: "- whole -"},
		"interrupted":            {first: play("one", "two"), later: play("urgent"), spoken: "one urgent - two - say -", said: "- cut -"},
		"two that interrupt":     {first: play("urgent", "urgent"), spoken: "urgent - urgent -", said: "-"},
		"lapsed":                 {first: play("two", "hasty"), spoken: "two - say -", said: "- cut -"},
		"in time":                {first: play("hasty"), spoken: "hasty -", said: "-"},
		"while the player talks": {first: play("one", "rude"), talking: true, spoken: "rude -", said: "-"},
		"reset":                  {first: play("one", "two"), later: []Command{Reset{}}, spoken: "one -", said: "-"},
	} {
		v := newVisit(t, threeLines, "hi.tsv", cues)
		v.talking = c.talking
		v.run(0.6)
		all := append(v.run(0.4, c.first...), v.run(map[bool]float64{true: 2, false: 4}[c.talking], c.later...)...)
		if all.story(spoken) != c.spoken || all.story(said) != c.said {
			t.Errorf("%s: spoke %q and said %q, want %q and %q", name, all.story(spoken), all.story(said), c.spoken, c.said)
		}
		v.talking = false
		if after := v.run(3).story(spoken); c.talking && !strings.Contains(after, "one") {
			t.Errorf("%s: afterwards it spoke %q", name, after)
		}
	}
}

func TestALineSendsItsTextAndPositionAtEveryTick(t *testing.T) {
	all := newVisit(t, threeLines, "hi.tsv", cues).run(1.2, Play{"one", 1}, Play{"wink", 1})
	for i, u := range all[:50] {
		if want := (playback.Line{Name: "one", Text: "One.", Subtitle: "One.", Says: i == 0, Position: time.Duration(i) * tickLength, Length: time.Second, Number: 1, Starts: i == 0}); u.Line != want {
			t.Fatalf("tick %d has %+v", i, u.Line)
		}
	}
	if want := (playback.Animations{Newest: "one", Playing: "wink one", Started: 2}); all[0].Animation != want || all[59].Line != (playback.Line{Number: 1}) {
		t.Errorf("it starts as %+v, and ends as %+v", all[0].Animation, all[59].Line)
	}
}

func TestAnEditLetsALineFinishAndASwitchDoesNot(t *testing.T) {
	v := newVisit(t, threeLines, "hi.tsv", cues)
	speaker := v.Performer.Character()
	v.run(0.2, Play{"one", 1})
	testenv.Check(t, v.SetCharacter(0, parse(t, "")))
	if got := v.run(2).story(spoken); got != "one -" {
		t.Errorf("after an edit: %q", got)
	}
	testenv.Check(t, v.SetCharacter(0, speaker))
	v.run(0.2, Play{"one", 1}, Play{"two", 1})
	testenv.Check(t, v.SetCharacter(1, speaker))
	if got := v.run(2).story(spoken); got != "-" {
		t.Errorf("after a switch: %q", got)
	}
}

func TestUnknownNamesAreCountedAndLeadToNoFile(t *testing.T) {
	path := testenv.File(t, "a.csv", "time,jawOpen\n0,1\n1,1\n")
	v := newVisit(t, still)
	all := v.run(0.5, Play{path, 1}, Layer{"elbow", 1})
	if ignored := v.Performer.Ignored(); ignored.Unknown != 2 || ignored.LastUnknown != "/facebridge/layer/elbow" || all.most("jawOpen") != 0 {
		t.Errorf("%+v, with the jaw at %v", ignored, all.most("jawOpen"))
	}
}

func TestAnOutsideWeightLapses(t *testing.T) {
	v := newVisit(t, still)
	all := v.run(1, Layer{"JAWOPEN", 0.7}, Layer{"browDown", 5}, Layer{"headYaw", -20})
	if least, most := all[:13].span("jawOpen"); least != 0.7 || most != 0.7 || all[12:13].most("browDownRight") != 1 || all[12:13].most("headYaw") != -20 {
		t.Errorf("within a quarter of a second, the jaw is %v to %v, in %+v", least, most, all[12])
	}
	if all[20:].most("jawOpen") != 0 || all[20:].most("browDownLeft") != 0 {
		t.Errorf("after 0.4 s the jaw is %v", all[20:].most("jawOpen"))
	}
}

func TestVisemesTakeTheMouthUntilTheyFallSilent(t *testing.T) {
	v := newVisit(t, still)
	surprised := v.run(1, hold(emotion.Surprised))[49:]
	stream := func(viseme string) (last updates) {
		for range 10 {
			var all []Command
			for _, name := range []string{"sil", "PP", "aa", "U"} {
				all = append(all, Layer{name, map[bool]float64{true: 1}[name == viseme]})
			}
			last = v.run(0.1, all...)[4:]
		}
		return last
	}
	if shut := stream("PP"); shut.most("jawOpen") > shut.most("mouthClose") || shut.most("browOuterUpLeft") < 0.8 {
		t.Errorf("PP leaves the jaw at %v and the brows at %v", shut.most("jawOpen"), shut.most("browInnerUp"))
	}
	if open, round := stream("aa").most("jawOpen"), stream("U").most("mouthPucker"); open < 0.5 || round < 0.5 {
		t.Errorf("aa opens by %v, and U rounds by %v", open, round)
	}
	if got := stream("sil").most("jawOpen"); math.Abs(float64(got-surprised.most("jawOpen"))) > 0.01 {
		t.Errorf("in silence the jaw is %v, and surprise wants %v", got, surprised.most("jawOpen"))
	}
}

func TestANewEmotionShowsItsOwnPose(t *testing.T) {
	v := newVisit(t, still+"[poses.Bored]\nAU43 = 0.4\nheadRoll = 10\n[mind.emotions.bored]\nsustain = 3\n[[mind.rule]]\non = 'speech'\nfeel = { bored = 0.5 }")
	all := v.run(10, Event{Name: "speech", Value: 1})
	if lids, tilt := all.most("eyeBlinkRight"), all.most("headRoll"); math.Abs(float64(lids-0.2)) > 0.01 || math.Abs(float64(tilt-5)) > 0.1 || all[499:].most("headRoll") > 0.01 {
		t.Errorf("the lids sink by %v, and the head tilts by %v°", lids, tilt)
	}
}

func TestRulesAndDecisionsPlayAndKnowTheHourAndWhetherALineIsSpoken(t *testing.T) {
	v := newVisit(t, `
animations.hi.file = 'hi.tsv'
[[mind.rule]]
when = 'hour == 21'
play = 'HI'
[[mind.decision]]
when = 'speaking'
action = 'talk'
play = ['brow_flash']
`, "hi.tsv", cues)
	if got := v.run(1).story(playing); got != "-" {
		t.Errorf("at noon: %q", got)
	}
	v.Performer.SetHours(func(time.Duration) int { return 21 })
	if got := v.run(2).story(playing); got != "hi hi+brow_flash hi -" {
		t.Errorf("at nine: %q", got)
	}
}

func TestAScenariosNodesPlayForEachPlayer(t *testing.T) {
	const text = "version = 1\n[[node]]\nname = 'a'\nplay = 'nod'\n[[node]]\nname = 'b'\nplay = [%q]\n[[edge]]\nfrom = 'a'\nto = 'b'\nemotion = 'happy'\nseconds = 5\n"
	s, err := scenario.Parse("s.toml", fmt.Appendf(nil, text, "Wink"))
	testenv.Check(t, err)
	v := newVisit(t, "")
	testenv.Check(t, errors.Join(s.UnknownAnimations(v.Performer.Character().AnimationNames())...))
	v.Performer.Follow(s)
	for range 2 {
		if got := v.run(6, Reset{}, hold(emotion.Happy)).story(playing); got != "- nod - wink -" {
			t.Errorf("played %q", got)
		}
	}
	s, err = scenario.Parse("s.toml", fmt.Appendf(nil, text, "wnik"))
	testenv.Check(t, err)
	testenv.Refused(t, errors.Join(s.UnknownAnimations(v.Performer.Character().AnimationNames())...), "s.toml:7: ", `"wnik"`)
}
