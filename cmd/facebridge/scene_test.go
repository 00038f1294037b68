package main

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"facebridge/internal/testenv"
)

// Its lines are mouthed in silence, so that their lengths do not depend on a voice.
const teaCharacter = `version = 1
scenario = "tea.toml"
voice.name = "none"
mind.rule = [{ on = "knock", when = 'node == "ask"', say = "Come in." }]
`

const teaScene = `version = 1
node = [
  { name = "ask", say = "Good day to you. It is rather cold and wet outside this afternoon. Tea?", emotion = "sad" },
  { name = "yes", say = "Here you are." },
  { name = "no", say = "Pity." },
]
edge = [
  { from = "ask", to = "yes", on = "nod", words = "please" },
  { from = "ask", to = "no", on = ["shake", "silence"], seconds = 20 },
]
`

func teaFolder(t *testing.T) (character string) {
	character = testenv.File(t, "host.toml", teaCharacter)
	testenv.Check(t, os.WriteFile(filepath.Join(filepath.Dir(character), "tea.toml"), []byte(teaScene), 0o666))
	return character
}

// actedVisit is a synthetic table, with a letter for each second: a visitor is gone (.), still (s), nodding (n),
// looking away (a), or passing by in profile (p). After a gap it is another person.
func actedVisit(t *testing.T, acts string) string {
	var b strings.Builder
	b.WriteString("time,face,neutral,happy,sad,angry,surprised,scared,disgusted,x,y,size,player,faces,talking,headPitch,headYaw,headRoll\n")
	for frame := range len(acts) * mindRate {
		at, second := float64(frame)/mindRate, frame/mindRate
		x, pitch, yaw := 0.5, 0.0, 0.0
		switch acts[second] {
		case '.':
			fmt.Fprintf(&b, "%.1f,0\n", at)
			continue
		case 'n':
			pitch = -12 * math.Sin(math.Pi*min((at-float64(second))/0.6, 1))
		case 'a':
			yaw = 45
		case 'p':
			x, yaw = 0.1+0.25*math.Mod(at, 3), 55
		}
		fmt.Fprintf(&b, "%.1f,1,1,0,0,0,0,0,0,%.2f,0.4,0.2,%d,1,0,%.1f,%.1f,0\n", at, x, 1+strings.Count(acts[:second], "."), pitch, yaw)
	}
	return testenv.File(t, "visit.csv", b.String())
}

func bakeTea(t *testing.T, acts, events string) scene {
	script := testenv.File(t, "events.csv", "time,event\n0,/facebridge/heard/please\n"+events)
	text := command(t, "bake", actedVisit(t, acts), "--character", teaFolder(t), "--events", script, "--rate", fmt.Sprint(mindRate)).succeeds(t)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	testenv.Check(t, err)
	return scene{columns(t, text), rows}
}

func TestASceneFollowsItsVisitor(t *testing.T) {
	t.Parallel()
	const asks = "Good day to you. It is rather cold and wet outside this afternoon. Tea?"
	for _, c := range []struct{ what, acts, events, column, want string }{
		{"a nod", "ssssssssssnssss", "", "say", asks + " Here you are."},
		{"a nod before the question", "sssnsssssssssss", "", "node", "ask"},
		{"words", "sssssssssssssss", "10,\"/facebridge/heard/Oh, PLEASE!\"\n", "node", "ask yes"},
		{"a look away", "sssaaaaassssssss", "", "say", asks + " It is rather cold and wet outside this afternoon. Tea?"},
		{"the next visitor", "ssssssssssnssss............sssss", "", "line", "ask yes ask"},
		{"a passer-by", "ppp.....", "", "line", ""},
		{"a remark of the mind", "ssssssssssssss", "2,knock\n", "line", "ask say"},
	} {
		if got := bakeTea(t, c.acts, c.events).story(c.column, 0, 60); got != c.want {
			t.Errorf("with %s, the %s is %q, want %q", c.what, c.column, got, c.want)
		}
	}
	s := bakeTea(t, "sssaaaaassssssssssss", "")
	expect(t, map[string]bool{
		"silence while they look away":       s.story("line", 6, 8) == "",
		"the node's emotion during its line": s.at("sad", 2.5) > 0.5,
		"and no longer after it":             s.at("sad", 19) < 0.1,
	})
}

func TestThePortraitIsSoundAndShort(t *testing.T) {
	t.Parallel()
	story := testenv.Path("examples", "portrait", "story.toml")
	summary := command(t, "scenario", story).succeeds(t)
	if ofCharacter := command(t, "scenario", filepath.Dir(story)).succeeds(t); ofCharacter != summary {
		t.Errorf("through its character, it is %s", ofCharacter)
	}
	lines := strings.Count(testenv.Read(t, story)+testenv.Read(t, testenv.Path("examples", "portrait", "portrait.toml")), "\n")
	if !strings.Contains(summary, "16 nodes") || lines >= 120 {
		t.Errorf("it has %d lines, and %s", lines, summary)
	}
}

func TestScenarioAndTheMindNameEachFaultWithItsLine(t *testing.T) {
	t.Parallel()
	character := teaFolder(t)
	file := filepath.Join(filepath.Dir(character), "tea.toml")
	faulty := strings.NewReplacer(`"silence"`, `"knock", "nock"`, `say = "Pity."`, `play = "pout"`).Replace(teaScene)
	testenv.Check(t, os.WriteFile(file, []byte(faulty), 0o666))
	p := command(t, "scenario", file)
	if p.finish() != 1 || strings.Count(p.log.String(), "\n") != 4 {
		t.Errorf("want three faults and their sum, got:\n%s", &p.log)
	}
	waiting := testenv.File(t, "c.toml", "version = 1\n[[mind.rule]]\non = 'animation_ended'\nwhen = 'agent == \"helo\"'\nplay = 'nod'")
	warned := command(t, "bake", actedVisit(t, "s"), "--character", waiting)
	warned.succeeds(t)
	for _, want := range []string{"tea.toml:3: node ask can wait for ever", "tea.toml:5: the character has no animation", `tea.toml:9: the event "nock"`, "c.toml:4: "} {
		if log := p.log.String() + warned.log.String(); !strings.Contains(log, want) {
			t.Errorf("no %q in:\n%s", want, log)
		}
	}
}

func TestAPackBakesTheSameTableElsewhere(t *testing.T) {
	t.Parallel()
	character, pack := teaFolder(t), filepath.Join(t.TempDir(), "host.zip")
	folder, team := filepath.Dir(character), filepath.Join(storedBy(t, "0.1.0"), "bundled-team.safetensors")
	for path, contents := range map[string]string{
		character:                             fmt.Sprintf("team = %q\n", team) + teaCharacter,
		filepath.Join(folder, "profile.toml"): "version = 2\n",
		strings.Replace(team, ".safetensors", ".style", 1): testenv.Read(t, testenv.Path("blendshape", "testdata", "v1.style")),
	} {
		testenv.Check(t, os.WriteFile(path, []byte(contents), 0o666))
	}
	visit := composedVisit(t)
	bake := func(args ...string) string {
		return command(t, append([]string{"bake", visit, "--rate", "5", "--character"}, args...)...).succeeds(t)
	}
	want := bake(character)
	if want != bake(character, "--team", team) || want == bake(character, "--team", "bundled") {
		t.Error("the character's own team is not used, or the flag does not win")
	}
	command(t, "pack", character, "-o", pack).succeeds(t)
	testenv.Check(t, os.RemoveAll(folder))
	testenv.Check(t, os.Remove(team))
	if bake(pack) != want {
		t.Error("the pack bakes another table")
	}
	archive, err := zip.OpenReader(pack)
	testenv.Check(t, err)
	defer archive.Close()
	if len(archive.File) != 4 || slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "profile.toml" }) {
		t.Errorf("it holds %d files, want the character, its scene, its team and its style", len(archive.File))
	}
}

func TestAPackNamesTheVoiceThatIsMissing(t *testing.T) {
	t.Parallel()
	character, pack := teaFolder(t), filepath.Join(t.TempDir(), "host.zip")
	testenv.Check(t, os.WriteFile(character, []byte(strings.Replace(teaCharacter, "none", "cy_GB-gwryw_gogleddol-medium", 1)), 0o666))
	command(t, "pack", character, "-o", pack).succeeds(t)
	p := command(t, "bake", actedVisit(t, "sss"), "--character", pack)
	if p.succeeds(t); !strings.Contains(p.log.String(), "voices add cy_GB-gwryw_gogleddol-medium") {
		t.Errorf("the log is %s", &p.log)
	}
}

func TestVisitsCountsTheNodesAndARecordingHoldsNoWords(t *testing.T) {
	t.Parallel()
	d, listen, recordings, character := oscdump(t), freePort(t), t.TempDir(), teaFolder(t)
	p := runDaemon(t, d, "--source", actedVisit(t, strings.Repeat("s", 200)), "--character", character, "--listen", listen.String(), "--record", recordings, "--rate", "20")
	testenv.Check(t, p.Start())
	d.await(t, "the question", func(k tick) bool { return strings.HasPrefix(k["/facebridge/line"], `"ask"`) })
	d.await(t, "its end", func(k tick) bool { return strings.HasPrefix(k["/facebridge/line"], `""`) })
	d.await(t, "the answer", func(k tick) bool {
		send(t, listen, "/facebridge/heard", "s", "My password is swordfish, please")
		return k["/facebridge/scene/node"] == `"yes"`
	})
	d.await(t, "its line", func(k tick) bool { return strings.HasPrefix(k["/facebridge/line"], `"yes"`) })
	d.await(t, "its end", func(k tick) bool { return strings.HasPrefix(k["/facebridge/line"], `""`) })
	stored := p.stop(t)
	files, _ := filepath.Glob(filepath.Join(recordings, "*.csv"))
	for _, file := range files {
		if strings.Contains(stored+testenv.Read(t, file), "swordfish") {
			t.Errorf("the words are in the log, or in %s", file)
		}
	}
	if got := command(t, "visits", recordings, "--format", "nodes").succeeds(t); !strings.HasPrefix(got, "node,came,left,answers\nask,1,0,words → yes: 1\nyes,1,") {
		t.Errorf("the nodes are\n%s", got)
	}
	if replayed := command(t, "bake", slices.Max(files), "--character", character).succeeds(t); !strings.Contains(replayed, ",yes,") {
		t.Error("the recording does not replay the answer")
	}
}

func TestATypoIsReportedAndTheNextStartRunsTheLastGoodCopy(t *testing.T) {
	t.Parallel()
	character, state, page := teaFolder(t), t.TempDir(), freeTCP(t)
	start := func() *program {
		d := oscdump(t)
		p := runDaemon(t, d, "--source", "demo", "--character", character, "--listen", "off", "--http", page, "--state", state)
		testenv.Check(t, p.Start())
		d.await(t, "the scene", func(k tick) bool { return k["/facebridge/scene/node"] == `"ask"` })
		return p
	}
	awaitHealth := func(status int, text string) {
		waitUntil(t, text, func() bool {
			got, body := get(t, "http://"+page+"/healthz")
			return got == status && strings.Contains(body, text)
		})
	}
	p := start()
	waitUntil(t, "the copy", func() bool {
		copies, _ := filepath.Glob(filepath.Join(state, "last-good", "*.zip"))
		return copies != nil
	})
	testenv.Check(t, os.WriteFile(character, []byte(teaCharacter+"smothing = 1\n"), 0o666))
	awaitHealth(http.StatusServiceUnavailable, "host.toml:5")
	p.stop(t)

	p = start()
	awaitHealth(http.StatusServiceUnavailable, "host.toml:5")
	testenv.Check(t, os.WriteFile(character, []byte(teaCharacter), 0o666))
	awaitHealth(http.StatusOK, `"ok":true`)
	if log := p.stop(t); !strings.Contains(log, "last good copy is running") {
		t.Errorf("the log is %s", log)
	}
}
