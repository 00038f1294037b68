package acting

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/face/animation"
	"facebridge/internal/face/arkit"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/sound"
	"facebridge/internal/testenv"
	"facebridge/models"
)

const (
	frameTime       = 40 * time.Millisecond
	owner, stranger = 1, 2
	voiceRate       = 8000
)

var smile = arkit.Index("mouthSmileLeft")

// booth is a capture whose character has a file, before a synthetic actor.
type booth struct {
	*PerformanceCapture
	pipeline pipeline.Pipeline
	t        *testing.T
	file     string
}

// inBooth runs a test on a fake clock.
func inBooth(t *testing.T, test func(*testing.T, booth)) {
	synctest.Test(t, func(t *testing.T) {
		p, err := pipeline.New(models.NewTeam(), character.Default())
		testenv.Check(t, err)
		file := testenv.File(t, "c.toml", "version = 1\nanimations.hello.text = 'Hello.'\n")
		characters, err := NewCharacters(p, CharactersOptions{File: file})
		testenv.Check(t, err)
		start := time.Now()
		test(t, booth{NewPerformanceCapture(p.Performer, characters, func() time.Duration { return time.Since(start) }), p, t, file})
	})
}

// show gives a face that looks sad, smiles a little and leans back at rest. An effort of 1 is a smile and a bow.
func (s booth) show(length time.Duration, effort float32) {
	for range length / frameTime {
		time.Sleep(frameTime)
		sample := emotion.Sample{Time: s.now(), Face: true, Shapes: new(emotion.Shapes), Head: emotion.Head{Known: true, Pitch: -5 + 20*effort}}
		sample.Values[emotion.Sad], sample.Values[emotion.Happy] = 1-effort, effort
		sample.Shapes[smile] = 0.1 + 0.6*effort
		s.Observe(sample)
	}
}

// perform rests for a second after the countdown, and then bows for one.
func (s booth) perform(name string, withSound bool) {
	testenv.Check(s.t, s.Start(owner, name, "", withSound))
	s.show(countdown+time.Second, 0)
	s.show(time.Second, 1)
	s.Finish()
}

func (s booth) tick() pipeline.Update {
	time.Sleep(frameTime)
	seen := s.pipeline.Perceiver.Perception()
	return s.performer.Tick(&seen, s.now())
}

func (s booth) expect(phase Phase, name, note string) {
	s.t.Helper()
	if got := s.Status(); got.Phase != phase || got.Name != name || !strings.Contains(got.Note.Text, note) || s.Capturing() != (phase == Rolling) {
		s.t.Fatalf("got %+v, want %q at %s with the note %q", got, name, phase, note)
	}
}

func (s booth) expectFiles(want ...string) {
	s.t.Helper()
	entries, err := os.ReadDir(filepath.Dir(s.file))
	testenv.Check(s.t, err)
	if !slices.EqualFunc(entries, want, func(entry os.DirEntry, name string) bool { return entry.Name() == name }) {
		s.t.Fatalf("the folder holds %v, want %v", entries, want)
	}
}

// clap returns a voice that begins half a second before the performance, and is silent but for its time 1 s.
func clap() Voice {
	samples := make([]float32, 3*voiceRate)
	samples[voiceRate*3/2] = 0.5
	return Voice{Sound: &sound.Sound{Rate: voiceRate, Samples: samples}, Start: -500 * time.Millisecond}
}

func TestAPerformanceIsTheChangeFromTheCountdownAndIsStoredOnlyWhenKept(t *testing.T) {
	inBooth(t, func(t *testing.T, s booth) {
		s.perform("Deep bow", false)
		s.expect(Reviewing, "deep_bow", "")
		s.expectFiles("c.toml")
		if playing := s.tick().Animation.Playing; playing != "deep_bow" {
			t.Errorf("under review, %q plays", playing)
		}

		testenv.Refused(t, s.Keep(0, Choice{Name: "hello"}, false), "already")
		testenv.Check(t, s.Keep(0, Choice{Name: "bow"}, false))
		s.expect(Idle, "", "bow is kept in c-bow.csv")
		testenv.Refused(t, s.Keep(0, Choice{Name: "twice"}, false), "no performance to review")
		s.expectFiles("c-bow.csv", "c.toml")

		kept := s.performer.Character().Animations["bow"].Movement
		pitch, smiling := kept.Curves[animation.HeadPitch], kept.Curves[smile]
		for name, c := range map[string][2]float32{
			"seconds": {float32(kept.Seconds), 2}, "pitch before": {pitch.At(0.85), 0}, "pitch after": {pitch.At(1.15), 20},
			"smile before": {smiling.At(0.5), 0}, "smile after": {smiling.At(1.5), 0.6},
		} {
			if math.Abs(float64(c[0]-c[1])) > 0.07 {
				t.Errorf("%s: %v, want %v", name, c[0], c[1])
			}
		}
	})
}

func TestAFailedAttemptBringsBackTheOneBefore(t *testing.T) {
	for note, fail := range map[string]func(booth){
		"Cancelled":           func(s booth) { s.Cancel() },
		"closed or hidden":    func(s booth) { s.Leave(owner) },
		"as soon as it began": func(s booth) { s.Finish() },
		"your face was lost":  func(s booth) { s.show(time.Second, 1); time.Sleep(longestGap + frameTime) },
		"Stay in view":        func(s booth) { time.Sleep(2 * time.Second); s.show(time.Second, 1); s.Finish() },
	} {
		inBooth(t, func(t *testing.T, s booth) {
			s.perform("first", false)
			testenv.Check(t, s.Start(owner, "second", "", false))
			testenv.Refused(t, s.Start(stranger, "third", "", false), "under way")
			s.Leave(stranger)
			s.show(countdown, 0)
			s.expect(Rolling, "second", "")
			fail(s)
			s.expect(Reviewing, "first", note)
			s.Leave(owner)
			testenv.Check(t, s.Keep(0, Choice{Name: "first"}, false))
		})
	}
}

func TestAForgottenPerformanceEndsAndLetsTheCharacterSpeakAgain(t *testing.T) {
	inBooth(t, func(t *testing.T, s booth) {
		testenv.Check(t, s.Start(owner, "long", "", false))
		s.pipeline.Handle(pipeline.Play{Name: "hello", Strength: 1})
		if line := s.tick().Line.Name; line != "" {
			t.Errorf("%s is spoken into the performance", line)
		}
		s.show(countdown+MaxPerformance+time.Second, 0)
		s.expect(Reviewing, "long", "")
		s.tick()
		testenv.Check(t, s.Discard())
		if playing := s.tick().Animation.Playing; playing != "hello" {
			t.Errorf("after it was discarded, %q plays", playing)
		}
		s.expectFiles("c.toml")
	})
}

func TestTheVoiceIsCutToTheMovementAndCanBeShifted(t *testing.T) {
	inBooth(t, func(t *testing.T, s booth) {
		s.perform("hi", true)
		s.expect(AwaitingSound, "hi", "")
		testenv.Check(t, s.AddVoice(s.Status().Serial, clap()))
		testenv.Refused(t, s.ShiftSound(1), "500ms at most")
		testenv.Check(t, s.ShiftSound(0.2))
		testenv.Check(t, s.Keep(0, Choice{Name: "hi", Text: "Hi."}, false))

		kept := s.performer.Character().Animations["hi"]
		at := float64(slices.Index(kept.Sound.Samples, 0.5)) / voiceRate
		if want := 1.2 + cameraDelay.Seconds(); math.Abs(at-want) > 0.001 || math.Abs(kept.Sound.Duration().Seconds()-2) > 0.07 {
			t.Errorf("the clap is at %v s of %v, want %v of 2s", at, kept.Sound.Duration(), want)
		}
	})
}

func TestNoVoiceIsStoredWithoutConsentFromStartToEnd(t *testing.T) {
	for name, act := range map[string]func(booth){
		"never given": func(s booth) { s.perform("hi", false) },
		"withdrawn while performing": func(s booth) {
			testenv.Check(t, s.Start(owner, "hi", "", true))
			s.show(countdown+time.Second, 0)
			s.WithdrawSound()
			s.Finish()
		},
		"withdrawn before it arrives": func(s booth) { s.perform("hi", true); s.WithdrawSound() },
		"its page has left":           func(s booth) { s.perform("hi", true); s.Leave(owner) },
		"withdrawn under review": func(s booth) {
			s.perform("hi", true)
			testenv.Check(t, s.AddVoice(1, clap()))
			s.tick()
			s.WithdrawSound()
		},
		"withdrawn during the next attempt": func(s booth) {
			s.perform("hi", true)
			testenv.Check(t, s.AddVoice(1, clap()))
			testenv.Check(t, s.Start(owner, "again", "", true))
			s.WithdrawSound()
			s.Cancel()
		},
	} {
		inBooth(t, func(t *testing.T, s booth) {
			act(s)
			testenv.Refused(t, s.AddVoice(1, clap()), "only if its box stayed ticked")
			if s.tick().Voice.Sound != nil {
				t.Errorf("%s: the voice is played", name)
			}
			testenv.Check(t, s.Keep(0, Choice{Name: "hi"}, false))
			s.expectFiles("c-hi.csv", "c.toml")
		})
	}
}

func TestAnOldOrSilentVoiceIsNoticed(t *testing.T) {
	inBooth(t, func(t *testing.T, s booth) {
		s.perform("first", true)
		s.Cancel()
		s.perform("second", true)
		testenv.Refused(t, s.AddVoice(1, clap()), "the last performance")
		testenv.Check(t, s.AddVoice(2, Voice{Sound: &sound.Sound{Rate: voiceRate}}))
		s.expect(Reviewing, "second", "heard nothing")
	})
}
