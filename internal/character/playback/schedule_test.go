package playback

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"facebridge/internal/character"
	"facebridge/internal/face/animation"
)

func randomAnimation(random *rand.Rand) *character.Animation {
	chance := func() bool { return random.IntN(3) == 0 }
	a := &character.Animation{
		Movement: &animation.Animation{Seconds: float64(random.IntN(4)) * random.Float64()},
		Varies:   chance(), IsLine: chance(), Interrupts: chance(), Patience: time.Duration(random.IntN(3)) * time.Second,
	}
	a.Movement.Curves[jawOpen] = animation.Curve{{Value: 1}}
	if chance() {
		lapse := time.Duration(random.IntN(3)) * time.Second
		a.Lapse = &lapse
	}
	return a
}

// The mind goes on when it hears of an ending, so one that went missing would stall a scene.
func TestWhateverIsAskedForEndsOnceAndLinesNeverOverlap(t *testing.T) {
	for seed := range uint64(30) {
		random, s := rand.New(rand.NewPCG(seed, 0)), NewSchedule(seed)
		open, lines := map[string]bool{}, map[string]bool{}
		for tick := range 3000 {
			busy := tick < 300
			for i := 0; busy && random.IntN(3) == 0; i++ {
				name, a := fmt.Sprint(tick, "_", i), randomAnimation(random)
				open[name], lines[name] = true, a.IsLine
				s.Play(name, a, 1)
			}
			for _, ending := range s.Tick(time.Duration(tick)*25*time.Millisecond, busy && tick/40%2 == 0) {
				if !open[ending.Name] {
					t.Fatalf("seed %d: %s ends twice", seed, ending.Name)
				}
				delete(open, ending.Name)
			}
			state, _ := s.State()
			playing := strings.Fields(state.Playing)
			spoken := slices.DeleteFunc(slices.Clone(playing), func(name string) bool { return !lines[name] })
			var face animation.Overlay
			s.AddTo(&face)
			if len(spoken) > 1 || len(playing) > maxGestures+1 || !(face.Speech.Share >= 0 && face.Speech.Share <= 1) {
				t.Fatalf("seed %d: %q play, of which %q are lines, with the mouth taken by %v", seed, playing, spoken, face.Speech.Share)
			}
		}
		if len(open) > 0 || len(s.plays) > 0 || s.Speaking() {
			t.Errorf("seed %d: %v never ended", seed, open)
		}
	}
}
