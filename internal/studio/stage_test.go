package studio

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"facebridge/internal/testenv"
)

func TestTheStagesTokenOpensNothingElse(t *testing.T) {
	g, _, err := newGuard(Options{State: t.TempDir()}, true)
	testenv.Check(t, err)
	const site = "https://127.0.0.1:8420"
	welcome := ask(g, site+g.stage.link())
	cookie, _, _ := strings.Cut(welcome.Header().Get("Set-Cookie"), ";")
	if welcome.Code != http.StatusOK || g.stage.token == g.studio.token {
		t.Fatalf("the stage's link answers %d", welcome.Code)
	}
	for path, want := range map[string]int{
		"/stage": 200, "/stage/socket": 200, "/stage/media/1": 200,
		"/": 401, "/?token=" + g.stage.token: 401, "/studio/socket": 401, "/healthz": 401, "/whip": 401, "/speak": 401, "/stages": 401, "/stage/../studio/socket": 401,
	} {
		for _, header := range [][]string{{"Cookie", cookie}, {"Cookie", g.studio.cookie + "=" + g.stage.token + "; " + cookie}, {"Authorization", "Bearer " + g.stage.token}} {
			if got := ask(g, site+path, header...).Code; got != want {
				t.Errorf("%s by %s: %d, want %d", path, header[0], got, want)
			}
		}
	}
	if ask(g, site+"/stage").Code != http.StatusUnauthorized || ask(g, site+"/stage", "Authorization", "Bearer "+g.studio.token).Code != http.StatusOK {
		t.Error("the stage must need a token, and take the studio's too")
	}
}

func TestAStageGetsOnlyTheCharacterTakesNoCommandAndNoPlaceOfTheStudios(t *testing.T) {
	s := open(t, Options{})
	dial := func(path string) *websocket.Conn {
		conn, _, err := websocket.Dial(t.Context(), s.URL+path, nil)
		testenv.Check(t, err)
		t.Cleanup(func() { _ = conn.CloseNow() })
		return conn
	}
	var stage *websocket.Conn
	for range maxPages + 1 {
		stage = dial("stage/socket")
	}
	dial("studio/socket")

	var first map[string]json.RawMessage
	var pose map[string]any
	testenv.Check(t, wsjson.Read(t.Context(), stage, &first))
	testenv.Check(t, json.Unmarshal(first["pose"], &pose))
	keys := slices.Concat(slices.Sorted(maps.Keys(first)), slices.Sorted(maps.Keys(pose)))
	if got := strings.Join(keys, " "); got != "look playsSound pose subtitle voice character head rig time weights" {
		t.Errorf("a stage is sent %s", got)
	}

	testenv.Check(t, wsjson.Write(t.Context(), stage, map[string]any{"do": "hold", "args": []int{1}}))
	for wsjson.Read(t.Context(), stage, &first) == nil {
	}
	if s.hub.hold.Label() != nil {
		t.Error("a stage has held an expression")
	}
	if status, _ := fetch(t, s.URL+"stage/index.html"); status != http.StatusNotFound {
		t.Errorf("the studio's page is served below the stage: %d", status)
	}
}
