package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"facebridge/internal/files/userfile"
	"facebridge/internal/speech/sound"
	"facebridge/internal/testenv"
)

// bakeLine bakes a character against a smiling player, and returns its table and its sound track.
func bakeLine(t *testing.T, character string, seconds int, events string) (table, wav string) {
	testenv.Voice(t)
	var player strings.Builder
	for i := range 4*seconds + 1 {
		fmt.Fprintf(&player, "%g,1,0,1,0,0,0,0,0\n", float64(i)/4)
	}
	wav = filepath.Join(t.TempDir(), "track.wav")
	return command(t, "bake", testenv.File(t, "player.csv", tableHeader+player.String()), "--sound-output", wav,
		"--character", testenv.File(t, "it.toml", "version = 1\n"+character), "--events", testenv.File(t, "events.csv", "time,event\n"+events)).succeeds(t), wav
}

func TestATextIsSpokenWithItsEmotionAndTheFaceTakesPart(t *testing.T) {
	t.Parallel()
	const line = "[animations.a]\ntext = 'Maybe Bob will buy my map. Will he?'\nemotion = 'sad'\n"
	baked, wav := bakeLine(t, line, 12, "4,/facebridge/play/a\n")
	table := columns(t, baked)
	during := func(name string) []float64 { return table[name][4*60 : 7*60] }
	track, err := sound.Read(userfile.Disk, wav)
	testenv.Check(t, err)
	for what, holds := range map[string]bool{
		"it sounds":              slices.Max(track.Samples[4*track.Rate:7*track.Rate]) > 0.5 && slices.Max(track.Samples[:4*track.Rate]) == 0,
		"it breathes first":      table["jawOpen"][4*60+5] > 0.02,
		"its lips close":         slices.Max(during("mouthPressLeft")) > 0.38 && slices.Max(during("jawOpen")) > 0.25,
		"it stops smiling":       table["happy"][4*60-1] > 0.3 && table["sad"][6*60] > 0.7 && table["mouthSmileLeft"][6*60] < 0.1,
		"it lets go":             table["sad"][11*60] < 0.1 && table["happy"][11*60] > 0.3,
		"its brows mark a word":  slices.Max(during("browOuterUpLeft")) > 0.25,
		"it looks away at first": max(table["eyeLookInLeft"][4*60+30], table["eyeLookOutLeft"][4*60+30]) > 0.15,
		"it blinks in the pause": slices.Max(during("eyeBlinkLeft")) > 0.6,
	} {
		if !holds {
			t.Errorf("not so: %s", what)
		}
	}

	again, wavAgain := bakeLine(t, line, 12, "4,/facebridge/play/a\n")
	if again != baked || testenv.Read(t, wavAgain) != testenv.Read(t, wav) {
		t.Error("a second bake differs")
	}
	baked, wav = bakeLine(t, line+"[voice]\nname = 'None'", 6, "4,/facebridge/play/a\n")
	track, err = sound.Read(userfile.Disk, wav)
	if err != nil || slices.Max(track.Samples) > 0 || slices.Max(columns(t, baked)["jawOpen"][4*60:]) < 0.3 {
		t.Errorf("without a voice it must be mouthed in silence: %v", err)
	}
}

// speakingDaemon is a run without a player.
type speakingDaemon struct {
	address string
	listen  []string
	wire    *dump
}

func startSpeaking(t *testing.T, args ...string) speakingDaemon {
	testenv.Voice(t)
	listen := freePort(t)
	d := speakingDaemon{address: freePort(t).String(), listen: []string{"127.0.0.1", fmt.Sprint(listen.Port)}, wire: oscdump(t)}
	run := process(t, append([]string{"run", "--source", "osc", "--http", d.address, "--listen", listen.String(), "--osc", d.wire.address}, args...)...)
	testenv.Check(t, run.Start())
	t.Cleanup(func() { _ = run.Process.Signal(os.Interrupt); run.finish() })
	d.wire.await(t, "a tick", func(tick) bool { return true })
	return d
}

// post returns at once. The channel gets the status and the reply.
func (d speakingDaemon) post(query, mediaType string, body io.Reader) <-chan string {
	reply := make(chan string, 1)
	go func() {
		response, err := http.Post("http://"+d.address+"/speak"+query, mediaType, body)
		if err != nil {
			reply <- err.Error()
			return
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		reply <- fmt.Sprint(response.StatusCode, " ", strings.TrimSpace(string(text)))
	}()
	return reply
}

func (d speakingDaemon) says(t *testing.T, text string) tick {
	t.Helper()
	return d.wire.await(t, text, func(k tick) bool { return strings.Contains(k["/facebridge/line/text"], text) })
}

func replies(t *testing.T, reply <-chan string, want string) {
	t.Helper()
	if got := <-reply; !strings.HasPrefix(got, want) {
		t.Errorf("the reply is %s, want %s", got, want)
	}
}

func TestAnotherProgramSpeaks(t *testing.T) {
	t.Parallel()
	d := startSpeaking(t)
	const text, spoken = "text/plain", `200 {"outcome":"spoken"}`
	long := strings.Repeat("This goes on and on. ", 40)

	body, stream := io.Pipe()
	reply := d.post("?emotion=sad", text, body)
	fmt.Fprint(stream, "The first sentence")
	fmt.Fprint(stream, ".")
	address := strings.Trim(strings.Fields(d.says(t, "The first sentence.")["/facebridge/line/sound"])[0], `"`)
	response, err := http.Get(address)
	testenv.Check(t, err)
	wav, err := io.ReadAll(response.Body)
	if _ = response.Body.Close(); err != nil || !strings.HasPrefix(string(wav), "RIFF") {
		t.Fatalf("%s gives %.40q: %v", address, wav, err)
	}
	fmt.Fprint(stream, " The second")
	_ = stream.Close()
	d.says(t, "The second")
	replies(t, reply, spoken)
	replies(t, d.post("", "audio/wav", strings.NewReader(string(wav))), spoken)

	reply = d.post("", text, strings.NewReader(long))
	d.says(t, "goes on")
	command(t, "speak", "--to", d.address, "--interrupt", "Stop.").succeeds(t)
	replies(t, reply, `409 {"outcome":"interrupted"}`)

	body, stream = io.Pipe()
	defer stream.Close()
	reply = d.post("", text, body)
	fmt.Fprint(stream, "It never ends. ")
	d.says(t, "never ends")
	testenv.Run(t, "oscsend", append(d.listen, "/facebridge/hush")...)
	replies(t, reply, `409 {"outcome":"hushed"}`)
	testenv.Run(t, "oscsend", append(d.listen, "/facebridge/speak", "ss", "By OSC. "+long, "happy")...)
	d.says(t, "By OSC")

	for want, reply := range map[string]<-chan string{
		`413 {"outcome":"refused","error":"a line may have 4000`: d.post("", text, strings.NewReader(strings.Repeat("a ", 2001))),
		`400 {"outcome":"refused","error":"the text has no`:      d.post("", text, strings.NewReader(" 🙂 ")),
		`400 {"outcome":"refused","error":"the text is not`:      d.post("", text, strings.NewReader("Gr\xfc\xdfe")),
		`400 {"outcome":"refused","error":"the emotion`:          d.post("?emotion=glad", text, strings.NewReader("Hi")),
		`400 {"outcome":"refused","error":"the sound is no WAV`:  d.post("", "audio/wav", strings.NewReader("Hi")),
		`415`: d.post("", "application/json", strings.NewReader("{}")),
	} {
		replies(t, reply, want)
	}
	refused := make(chan string, 17)
	for range cap(refused) {
		go func() { refused <- <-d.post("", text, strings.NewReader("One of many.")) }()
	}
	select {
	case reply := <-refused:
		if !strings.HasPrefix(reply, "429") {
			t.Errorf("a line beyond the queue: %s", reply)
		}
	case <-time.After(patience):
		t.Error("no line was refused")
	}
	command(t, "speak", "--to", freePort(t).String(), "Hi").fails(t, "no facebridge answers at")
}
