package studio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/internal/testenv"
)

// openWithALine runs a studio whose character can say hello, with half a minute of sound. Nobody is in view.
func openWithALine(t *testing.T) *Studio {
	tone := testenv.FFmpeg(t, "hello.wav", "-f", "lavfi", "-i", "sine=700:d=30:r=8000")
	c, err := character.Parse(userfile.Disk, filepath.Join(filepath.Dir(tone), "c.toml"), []byte("version = 1\nanimations.hello = { sound = 'hello.wav', text = 'Hello.' }"))
	testenv.Check(t, err)
	s := open(t, Options{})
	testenv.Check(t, s.hub.station.Pipeline.SetCharacter(0, c))
	nobody, err := input.Open(t.Context(), "osc", input.Options{})
	testenv.Check(t, err)
	go func(ctx context.Context) { _ = s.hub.station.Run(ctx, nobody, nil, nowhere{}, 60) }(t.Context())
	return s
}

// seenByPage is the part of a message that these tests read.
type seenByPage struct {
	Settings settings
	State    struct{ Animation animationState }
}

func awaitMessage(t *testing.T, conn *websocket.Conn, wanted func(seenByPage) bool) seenByPage {
	for range 1000 {
		var m seenByPage
		testenv.Check(t, wsjson.Read(t.Context(), conn, &m))
		if wanted(m) {
			return m
		}
	}
	t.Fatal("the message never came")
	return seenByPage{}
}

func fetch(t *testing.T, url string) (status int, body []byte) {
	response, err := http.Get(url)
	testenv.Check(t, err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	testenv.Check(t, err)
	return response.StatusCode, body
}

func TestALineIsListedPlayedAndServedByItsSoundsIDAlone(t *testing.T) {
	s := openWithALine(t)
	conn := dial(t, s)
	listed := awaitMessage(t, conn, func(m seenByPage) bool { return m.Settings.Animations != nil }).Settings.Animations
	hello := listed[slices.IndexFunc(listed, func(a listedAnimation) bool { return a.IsLine })]
	if len(listed) != 9 || hello.Name != "hello" || hello.Text != "Hello." {
		t.Fatalf("the list is %+v", listed)
	}
	if status, body := fetch(t, s.URL+"stage/sounds/"+hello.Sound); status != http.StatusOK || !bytes.HasPrefix(body, []byte("RIFF")) || len(body) < 30*8000*2 {
		t.Errorf("its sound: status %d, with %d bytes", status, len(body))
	}
	for _, name := range []string{"hello", "hello.wav", "..%2Fhello.wav"} {
		if status, _ := fetch(t, s.URL+"stage/sounds/"+name); status != http.StatusNotFound {
			t.Errorf("%s: status %d", name, status)
		}
	}

	testenv.Check(t, wsjson.Write(t.Context(), conn, map[string]any{"do": "play", "args": []string{"hello"}}))
	line := awaitMessage(t, conn, func(m seenByPage) bool { return m.State.Animation.Line != nil }).State.Animation.Line
	if line.Text != "Hello." || line.Seconds != hello.Seconds {
		t.Errorf("the line is %+v, of %v s", line, hello.Seconds)
	}
	stream, err := http.Get(s.URL + "studio/voice")
	testenv.Check(t, err)
	defer stream.Body.Close()
	var voice voiceState
	for events := bufio.NewScanner(stream.Body); events.Scan(); {
		if data, found := strings.CutPrefix(events.Text(), "data: "); found {
			testenv.Check(t, json.Unmarshal([]byte(data), &voice))
			break
		}
	}
	if voice.Sound != hello.Sound || voice.Position < line.Position {
		t.Errorf("after the line %+v, the voice is %+v", line, voice)
	}
}

type nowhere struct{}

func (nowhere) Send(*pipeline.Update) error { return nil }
