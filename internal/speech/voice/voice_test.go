package voice

import (
	"crypto/md5"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"facebridge/internal/testenv"
)

func patientReader(t *testing.T, choice Choice) *Reader {
	testenv.Voice(t)
	t.Setenv("FACEBRIDGE_HOME", testenv.Home(t))
	r := NewReader(func(err error) { t.Error(err) })
	r.WaitForEach()
	r.Use(choice, nil)
	return r
}

func loadDefault(t *testing.T) *model {
	testenv.Voice(t)
	t.Setenv("FACEBRIDGE_HOME", testenv.Home(t))
	m, err := load(Choice{Name: Default})
	testenv.Check(t, err)
	t.Cleanup(m.close)
	return m
}

func TestASoundThatIsMadeInChunksHasNoSeams(t *testing.T) {
	m := loadDefault(t)
	var ids []int64
	for _, symbol := range "^mˈeɪbiː bˈɑːb wɪl bˈaɪ maɪ mˈæp.$" {
		ids = append(ids, m.IDs[string(symbol)][0], m.IDs[padding][0])
	}
	steps, _, err := m.encode(ids, 0.667, 1, 0.8)
	testenv.Check(t, err)
	whole, err := m.decode(steps, 0, int(steps.Shape[2]))
	testenv.Check(t, err)
	chunked, err := m.decodeInChunks(steps)
	testenv.Check(t, err)
	const leastOf16Bits = 1.0 / (1 << 15)
	if slices.Max(whole) < 0.05 || !slices.EqualFunc(whole, chunked, func(a, b float32) bool { return max(a-b, b-a) < leastOf16Bits }) {
		t.Error("it differs from the sound that is made at once")
	}
}

func TestATextAlwaysSoundsTheSameAndAnotherSpeedIsMadeAnew(t *testing.T) {
	r, text := patientReader(t, Choice{Name: Default, Speed: 1}), Request{Text: "--help, said Bob."}
	first := r.Get(text)
	if r.Get(text) != first {
		t.Error("it was made twice")
	}
	r.Use(Choice{Name: Default, Speed: 1.6}, nil)
	if fast := r.Get(text).Sound.Duration(); fast > first.Sound.Duration()*9/10 {
		t.Errorf("it takes %v, and %v at a higher speed", first.Sound.Duration(), fast)
	}
	r.Use(Choice{Name: Default, Speed: 1}, nil)
	if again := r.Get(text); again == first || !slices.Equal(again.Sound.Samples, first.Sound.Samples) {
		t.Error("it sounds different the second time")
	}
}

func TestAVoiceThatCannotSpeakIsReportedOnceAndTheTextIsMouthed(t *testing.T) {
	settings := &fstest.MapFile{Data: []byte(testenv.Read(t, testenv.Voice(t)+ConfigEnding))}
	t.Setenv("FACEBRIDGE_HOME", testenv.Home(t))
	files := fstest.MapFS{
		"junk.onnx": {Data: []byte("junk")}, "junk.onnx.json": settings,
		"outside.onnx": {Data: []byte("\x0a\x08location\x12\x01x")}, "outside.onnx.json": settings,
		"option.onnx": {Data: []byte("junk")}, "option.onnx.json": {Data: []byte(strings.Replace(string(settings.Data), `"en"`, `"--path=/"`, 1))},
	}
	for want, choice := range map[string]Choice{
		"run facebridge voices add xx_YY-none-low": {Name: "xx_YY-none-low"},
		"it is no ONNX model":                      {Files: files, File: "junk.onnx"},
		"its weights lie in other files":           {Files: files, File: "outside.onnx"},
		"does not take espeak-ng's phonemes":       {Files: files, File: "option.onnx"},
	} {
		var warnings []string
		r := NewReader(func(err error) { warnings = append(warnings, err.Error()) })
		r.WaitForEach()
		r.Use(choice, nil)
		r.Get(Request{Text: "One."})
		if speech := r.Get(Request{Text: "Two."}); speech.Sound != nil || speech.Mouth.Seconds == 0 || len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("want %q, got %q", want, warnings)
		}
	}
}

func TestAVoiceIsInstalledWholeOrNotAtAll(t *testing.T) {
	served := map[string]string{"MODEL_CARD": "License: CC0", "de_DE-a-low.onnx": "weights", "de_DE-a-low.onnx.json": "{}"}
	var entries []string
	for name, contents := range served {
		entries = append(entries, fmt.Sprintf(`"de/%s": {"size_bytes": %d, "md5_digest": "%x"}`, name, len(contents), md5.Sum([]byte(contents))))
	}
	served["voices.json"] = `{"de_DE-a-low": {"key": "de_DE-a-low", "files": {` + strings.Join(entries, ",") + `}}}`
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		contents, has := served[path.Base(r.URL.Path)]
		if !has {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, contents)
	}))
	defer hub.Close()
	home := t.TempDir()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("FACEBRIDGE_HOME", home)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())

	if _, err := LookUp(t.Context(), "de"); err == nil || !strings.Contains(err.Error(), "choose one of de_DE-a-low") {
		t.Errorf("a language gives %v", err)
	}
	listed, err := LookUp(t.Context(), "DE-de-a-low")
	testenv.Check(t, err)
	for _, want := range []string{"License: CC0", "read it at https://huggingface.co/rhasspy/piper-voices/blob/main/de/MODEL_CARD"} {
		if card, err := listed.Card(t.Context()); err != nil || !strings.HasSuffix(card, want) {
			t.Errorf("the card is %q, %v", card, err)
		}
		delete(served, "MODEL_CARD")
	}
	served["de_DE-a-low.onnx"] = "weig"
	if _, err := listed.Install(t.Context(), func(int) {}); err == nil || len(List()) > 0 {
		t.Errorf("a cut download gives %v, and leaves %v", err, List())
	}
	served["de_DE-a-low.onnx"] = "weights"
	file, err := listed.Install(t.Context(), func(int) {})
	left, _ := os.ReadDir(filepath.Join(home, "voices"))
	if err != nil || len(left) != 2 || !slices.Equal(List(), []Installed{{"de_DE-a-low", file}}) {
		t.Errorf("%v leaves %v", err, left)
	}
}
