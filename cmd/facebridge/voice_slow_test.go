//go:build slow

package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"facebridge/internal/testenv"
)

// wordErrors returns the share of words that have to be changed, added or removed to get from what was heard to the text.
func wordErrors(text, heard string) float64 {
	words := func(s string) []string { return regexp.MustCompile(`[a-z']+`).FindAllString(strings.ToLower(s), -1) }
	want, got := words(text), words(heard)
	edits := make([]int, len(got)+1)
	for j := range edits {
		edits[j] = j
	}
	for _, word := range want {
		diagonal := edits[0]
		edits[0]++
		for j, other := range got {
			if word != other {
				diagonal++
			}
			diagonal, edits[j+1] = edits[j+1], min(diagonal, edits[j]+1, edits[j+1]+1)
		}
	}
	return float64(edits[len(got)]) / float64(len(want))
}

func TestSlowWhisperUnderstandsTheVoiceAsItDoesPipers(t *testing.T) {
	file := testenv.Path("internal", "speech", "voice", "testdata", "sentences.txt")
	text := testenv.Read(t, file)
	var lines strings.Builder
	sentences := strings.Split(strings.TrimSpace(text), "\n")
	fmt.Fprintf(&lines, "[animations]\na.text = %q\nb.text = %q\n", strings.Join(sentences[:15], " "), strings.Join(sentences[15:], " "))
	_, wav := bakeLine(t, lines.String(), 110, "0,/facebridge/play/a\n1,/facebridge/play/b\n")
	ours := wordErrors(text, testenv.Transcribe(t, testenv.FFmpeg(t, "cut.wav", "-i", wav, "-af", "areverse,silenceremove=1,areverse")))

	wav = filepath.Join(t.TempDir(), "piper.wav")
	testenv.Run(t, testenv.Piper(t), "-m", testenv.Voice(t), "--sentence-silence", "0.3", "-f", wav, "--", strings.Join(sentences, " "))
	pipers := wordErrors(text, testenv.Transcribe(t, wav))
	t.Logf("word errors: %.1f%%, and with Piper's program %.1f%%", 100*ours, 100*pipers)
	if ours >= 0.1 || ours > pipers+0.02 {
		t.Fail()
	}
}

func TestSlowTheChatExampleTellsTheModelHowTheVisitorLooksAndSpeaksAsItWrites(t *testing.T) {
	port := freePort(t)
	d := startSpeaking(t, "--osc", port.String(), "--source", testenv.File(t, "smile.csv", tableHeader+"0,1,0,1,0,0,0,0,0\n0.2,1,0,1,0,0,0,0,0\n"), "--loop")
	asked, spoken := make(chan string, 2), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		asked <- r.URL.Path + string(body)
		fmt.Fprint(w, `data: {"choices":[{"delta":{"role":"assistant"}}]}`+"\n\n"+`data: {"choices":[{"delta":{"content":"What a smile! "}}]}`+"\n\n")
		w.(http.Flusher).Flush()
		<-spoken
		fmt.Fprint(w, `data: {"choices":[{"delta":{"content":"Stay."}}]}`+"\n\ndata: [DONE]\n\n")
	}))
	defer server.Close()

	chat := exec.CommandContext(t.Context(), testenv.Tool(t, "python3"), testenv.Path("examples", "chat.py"),
		"--server", server.URL+"/v1", "--model", "any", "--facebridge", "http://"+d.address, "--port", fmt.Sprint(port.Port))
	typed, err := chat.StdinPipe()
	testenv.Check(t, err)
	var printed strings.Builder
	chat.Stdout, chat.Stderr = &printed, &printed
	testenv.Check(t, chat.Start())
	fmt.Fprintln(typed, "Hello?")
	d.says(t, "What a smile!")
	close(spoken)
	d.says(t, "Stay.")
	fmt.Fprintln(typed, "Why?")
	_ = typed.Close()
	testenv.Check(t, chat.Wait())
	<-asked
	if second := <-asked; !regexp.MustCompile(`^/v1/chat/completions.*looks happy.*Hello\?.*What a smile! Stay\..*Why\?`).MatchString(second) {
		t.Errorf("the server was asked %s\n%s", second, &printed)
	}
}

func TestSlowUnityPlaysALineThatNoClipHolds(t *testing.T) {
	port := freePort(t)
	unity := exec.CommandContext(t.Context(), testenv.Tool(t, "mono"), compileUnity(t), "speaks", fmt.Sprint(port.Port))
	out, err := unity.StdoutPipe()
	testenv.Check(t, err)
	testenv.Check(t, unity.Start())
	said := bufio.NewReader(out)
	_, err = said.ReadString('\n')
	testenv.Check(t, err)
	command(t, "speak", "--to", startSpeaking(t, "--osc", port.String()).address, "Good morning to you.").succeeds(t)
	if rest, _ := io.ReadAll(said); unity.Wait() != nil {
		t.Errorf("%s", rest)
	}
}
