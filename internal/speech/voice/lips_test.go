//go:build slow

package voice

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"facebridge/internal/face/animation"
	"facebridge/internal/face/arkit"
	"facebridge/internal/speech/lipsync"
	"facebridge/internal/speech/sound"
	"facebridge/internal/testenv"
)

func weight(mouth *animation.Animation, shape string, seconds float64) float32 {
	return mouth.Curves[arkit.Index(shape)].At(seconds)
}

// isShutNear looks at the ticks of a run at 60 Hz.
func isShutNear(mouth *animation.Animation, seconds float64) bool {
	for tick := math.Ceil((seconds - 0.05) * 60); tick/60 <= seconds+0.05; tick++ {
		at := func(shape string) float32 { return weight(mouth, shape, tick/60) }
		if at("jawOpen")-at("mouthClose") < 0.01 && at("mouthLowerDownLeft") < 0.02 && at("mouthPressLeft") > 0.3 {
			return true
		}
	}
	return false
}

func TestSlowTheVoicesLipsCloseTouchAndRound(t *testing.T) {
	m := loadDefault(t)
	met, all := map[string]float64{}, map[string]float64{}
	for _, sentence := range Sentences(testenv.Read(t, "testdata/sentences.txt")) {
		reading, err := m.read(sentence, 1)
		testenv.Check(t, err)
		mouth := reading.Speech().Mouth
		for _, p := range reading.Phonemes {
			middle := (p.Start + p.End) / 2
			for symbols, holds := range map[string]bool{
				"pbm": isShutNear(mouth, middle),
				"fv":  weight(mouth, "mouthRollLower", middle) > 0.35,
				"wu":  max(weight(mouth, "mouthPucker", middle), weight(mouth, "mouthPucker", p.End-0.01)) > 0.4,
				"aɑ":  weight(mouth, "jawOpen", middle) > 0.15,
			} {
				if strings.ContainsRune(symbols, p.Symbol) {
					all[symbols]++
					met[symbols] += map[bool]float64{true: 1}[holds]
				}
			}
		}
	}
	for symbols, least := range map[string]float64{"pbm": 0.95, "fv": 0.9, "wu": 0.9, "aɑ": 0.85} {
		t.Logf("%s: %g of %g", symbols, met[symbols], all[symbols])
		if !(met[symbols] >= least*all[symbols] && all[symbols] > 15) {
			t.Errorf("%s shows too seldom", symbols)
		}
	}
}

// gridTexts are the sentences that the clips' names stand for.
var gridTexts = map[string]string{
	"bbaf2n": "Bin blue at F two now.", "brbk7n": "Bin red by K seven now.", "lbax4n": "Lay blue at X four now.",
	"lwbsza": "Lay white by S zero again.", "swwp2s": "Set white with P two soon.",
}

func TestSlowARecordingsLipsCloseWhenTheSpeakersDo(t *testing.T) {
	const width, height, fps = 360, 288, 25
	m := loadDefault(t)
	var shut, all float64
	for name, text := range gridTexts {
		clip := filepath.Join(testenv.Data(t, "video/talking"), name+".mpg")
		recording, err := sound.ReadFromVideo(t.Context(), clip)
		testenv.Check(t, err)
		reading, err := m.read(text, 1)
		testenv.Check(t, err)
		aligned, matches := reading.AlignTo(recording)
		if !matches {
			t.Fatalf("%s does not match its text", name)
		}
		faces := testenv.MediaPipe(t, testenv.FFmpeg(t, "frames.raw", "-i", clip, "-f", "rawvideo", "-pix_fmt", "bgr24"), width, height, fps)
		// The lips' outer edges tell a closure from a w, in which the inner ones nearly meet too.
		gap := func(frame int) float64 { return faces[frame].Landmarks[17][1] - faces[frame].Landmarks[0][1] }
		for _, p := range aligned.Phonemes {
			if !strings.ContainsRune("pbm", p.Symbol) {
				continue
			}
			// The real closure is where the lips are narrowest, within a quarter of a second. Of several such frames it is the last.
			narrowest := int((p.End - 0.25) * fps)
			for frame, least := narrowest, math.Inf(1); frame <= int((p.End+0.15)*fps); frame++ {
				least = min(least, gap(frame))
				if gap(frame) < least+0.3 {
					narrowest = frame
				}
			}
			isShut := isShutNear(aligned.Speech().Mouth, float64(narrowest)/fps)
			t.Logf("%s: %c at %.2f to %.2f s; the speaker's at %.2f s: %t", name, p.Symbol, p.Start, p.End, float64(narrowest)/fps, isShut)
			shut, all = shut+map[bool]float64{true: 1}[isShut], all+1
		}
	}
	if all != 7 || shut < 0.8*all {
		t.Errorf("the lips are shut at %g of %g", shut, all)
	}
}

func TestSlowARecordingOfOtherWordsKeepsTheMouthOfItsSound(t *testing.T) {
	recording, err := sound.ReadFromVideo(t.Context(), testenv.Data(t, "video/talking/brbk7n.mpg"))
	testenv.Check(t, err)
	r, fromSound := patientReader(t, Choice{Name: Default, Speed: 1}), lipsync.FromSound(recording)
	for _, text := range []string{"Oh, hello there, friend.", "Laughs", strings.Repeat("Bin red by K seven now. ", 4)} {
		if speech := r.Get(Request{text, recording}); speech.Sound != recording || weight(speech.Mouth, "jawOpen", 1) != weight(fromSound, "jawOpen", 1) {
			t.Errorf("it was aligned with %q", text)
		}
	}
}
