package studio

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"facebridge/frame"
	"facebridge/internal/acting"
	"facebridge/internal/character"
	"facebridge/internal/pipeline"
	"facebridge/internal/station"
	"facebridge/internal/testenv"
	"facebridge/models"
)

func open(t *testing.T, options Options) *Studio {
	p, err := pipeline.New(models.NewTeam(), character.Default())
	testenv.Check(t, err)
	options.Address = "127.0.0.1:0"
	characters, err := acting.NewCharacters(p, acting.CharactersOptions{})
	testenv.Check(t, err)
	running := station.New(p)
	parts := acting.Parts{
		Characters: characters, Team: acting.NewTeam(p, "bundled", "", ""),
		Calibration: acting.NewCalibration(p.Perceiver), Performance: acting.NewPerformanceCapture(p.Performer, characters, running.Now),
	}
	s, err := Open(running, About{Browser: true, PlaysSound: func() bool { return false }, Parts: parts}, options)
	testenv.Check(t, err)
	t.Cleanup(s.Close)
	return s
}

// ask passes a request through a guard to a handler that agrees to everything.
func ask(g guard, url string, headers ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, url, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	g.protect(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(w, r)
	return w
}

func TestOtherSitesCanNeitherWatchNorSteer(t *testing.T) {
	local, _, _ := newGuard(Options{}, false)
	for _, c := range []struct {
		want    int
		url     string
		headers []string
	}{
		{200, "http://127.0.0.1:8420/whip", nil},
		{200, "http://localhost:8420/whip", []string{"Origin", "http://localhost:8420"}},
		{200, "http://[::1]:8420/", []string{"Sec-Fetch-Site", "cross-site"}},
		{403, "http://127.0.0.1:8420/whip", []string{"Origin", "http://other.example"}},
		{403, "http://127.0.0.1:8420/whip", []string{"Origin", "http://127.0.0.1:3000"}},
		{403, "http://127.0.0.1:8420/whip", []string{"Origin", "null"}},
		{403, "http://127.0.0.1:8420/studio/character.toml", []string{"Sec-Fetch-Site", "cross-site"}},
		{200, "http://[::1]:8420/stage", []string{"Sec-Fetch-Site", "cross-site"}},
		{403, "http://127.0.0.1:8420/stage/socket", []string{"Origin", "http://other.example"}},
		{403, "http://rebound.example:8420/whip", []string{"Origin", "http://rebound.example:8420"}},
	} {
		if got := ask(local, c.url, c.headers...).Code; got != c.want {
			t.Errorf("%s with %q: %d, want %d", c.url, c.headers, got, c.want)
		}
	}
	_, response, err := websocket.Dial(t.Context(), open(t, Options{}).URL+"studio/socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://other.example"}}})
	if err == nil || response.StatusCode != http.StatusForbidden {
		t.Errorf("a foreign page's socket: %v", err)
	}
}

func TestANetworkNeedsTheTokenWhichSurvivesARestartWithTheCertificate(t *testing.T) {
	options := Options{State: filepath.Join(t.TempDir(), "new")}
	g, secure, err := newGuard(options, true)
	again, _, errAgain := newGuard(options, true)
	testenv.Check(t, errors.Join(err, errAgain))
	if secure == nil || len(g.studio.token) < 16 || again.studio.token != g.studio.token || !bytes.Equal(again.certificate.Leaf.Raw, g.certificate.Leaf.Raw) {
		t.Fatal("no HTTPS, or other secrets after a restart")
	}
	for _, name := range []string{"token", "certificate.pem"} {
		if info, err := os.Stat(filepath.Join(options.State, name)); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}

	const site = "https://127.0.0.1:8420"
	welcome := ask(g, site+"/?token="+g.studio.token)
	cookie, _, _ := strings.Cut(welcome.Header().Get("Set-Cookie"), ";")
	for name, c := range map[string][2]int{
		"the printed address": {welcome.Code, 303},
		"its cookie":          {ask(g, site+"/whip", "Cookie", cookie).Code, 200},
		"a bearer":            {ask(g, site+"/whip", "Authorization", "Bearer "+g.studio.token).Code, 200},
		"no token":            {ask(g, site+"/whip").Code, 401},
		"an empty token":      {ask(g, site+"/?token=", "Authorization", "Bearer ").Code, 401},
		"a wrong token":       {ask(g, site+"/whip", "Cookie", cookie+"x").Code, 401},
		"another site":        {ask(g, site+"/whip", "Cookie", cookie, "Origin", "https://other.example").Code, 403},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: %d, want %d", name, c[0], c[1])
		}
	}

	own := filepath.Join(options.State, "certificate.pem")
	if url := open(t, Options{Certificate: own, Key: own}).URL; !strings.HasPrefix(url, "https://127.0.0.1:") {
		t.Errorf("with a certificate, the page is at %s", url)
	}
	testenv.Check(t, os.WriteFile(filepath.Join(options.State, "token"), []byte("\n"), 0o600))
	_, _, err = newGuard(options, true)
	testenv.Refused(t, err, "delete it")
}

func dial(t *testing.T, s *Studio) *websocket.Conn {
	conn, _, err := websocket.Dial(t.Context(), s.URL+"studio/socket", nil)
	testenv.Check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

func TestPagesAreLimitedAndLeaveNothingRunning(t *testing.T) {
	s := open(t, Options{})
	before := runtime.NumGoroutine()
	var pages []*websocket.Conn
	for range maxPages {
		pages = append(pages, dial(t, s))
	}
	if _, response, err := websocket.Dial(t.Context(), s.URL+"studio/socket", nil); err == nil || response.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("one page too many: %v", err)
	}
	http.DefaultClient.CloseIdleConnections()

	_ = wsjson.Write(t.Context(), pages[0], map[string]string{"do": "openCharacter", "text": strings.Repeat("#", maxCommandBytes)})
	for _, _, err := pages[0].Read(t.Context()); err == nil; { // until it is hung up on
		_, _, err = pages[0].Read(t.Context())
	}
	for _, conn := range pages {
		_ = conn.CloseNow()
	}
	for tries := 0; runtime.NumGoroutine() > before; tries++ {
		time.Sleep(20 * time.Millisecond)
		if tries == 1500 {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
	s.hub.preview.offer(&frame.Frame{Width: 1, Height: 1, Pix: make([]byte, 3)})
	if s.hub.preview.picture != nil {
		t.Error("a picture is copied for nobody")
	}
}

func TestFaultyCommandsAreAnsweredAndChangeNothing(t *testing.T) {
	s := open(t, Options{})
	conn := dial(t, s)
	for text, want := range map[string]string{
		`{"do":"tune","args":[{"name":"expressiveness"},99]}`:      "0 to 4",
		`{"do":"tune","args":[{"pose":"sad","name":"wings"},1]}`:   `"wings" is unknown`,
		`{"do":"hold","args":[7]}`:                                 "no such emotion",
		`{"do":"hold"}`:                                            "a value is missing",
		`{"do":"switchCharacter","args":[99]}`:                     "unknown",
		`{"do":"play","args":["../nod.csv"]}`:                      "no animation named",
		`{"do":"perform","args":[{"name":"a/b"},false]}`:           "cannot name an animation",
		`{"do":"keepPerformance","args":[0,{"name":"bow"},false]}`: "no performance to review",
		`{"do":"dance"}`:                                           `"dance" is unknown`,
		`{"do":"take","args":["first",[]]}`:                        "cannot unmarshal",
		`{"do":"take","args":[0,null]}`:                            "no session is open",
		`{"do":"finishCalibration"}`:                               "no resting face",
		`{"do":"calibrationMode","args":["profile"]}`:              "calibrate first",
	} {
		testenv.Check(t, conn.Write(t.Context(), websocket.MessageText, []byte(text)))
		var reply struct{ Error string }
		for reply.Error == "" {
			testenv.Check(t, wsjson.Read(t.Context(), conn, &reply))
		}
		testenv.Refused(t, errors.New(reply.Error), want)
	}
	if got := s.hub.station.Pipeline.Performer.Character(); !reflect.DeepEqual(got.Face, character.Default().Face) || got.Controller != character.Default().Controller {
		t.Errorf("the character is now %+v", got)
	}
}
