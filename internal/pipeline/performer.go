package pipeline

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"facebridge/blendshape"
	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/character/mind"
	"facebridge/internal/character/playback"
	"facebridge/internal/files/tomlfile"
)

// Performer is the half of a character that works once a tick. It is safe for concurrent use.
type Performer struct {
	seed uint64 // the first character's, which all later ones share

	mu         sync.Mutex
	character  character.Character
	revision   int           // counts the changes of character
	input      int           // Perception.input at the last tick
	now        time.Duration // of that tick
	visit      currentVisit
	speech     speech
	mind       runningMind
	overrides  overrides
	animations animations
	face       face
	scene      scene
	ignored    Ignored
}

func newPerformer(c character.Character) (*Performer, error) {
	animator, err := blendshape.New(c.Face)
	if err != nil {
		return nil, err
	}
	p := &Performer{seed: c.Face.Seed, mind: newRunningMind(), face: face{animator: animator}}
	p.animations.schedule = playback.NewSchedule(p.seed)
	p.scene.random = rand.New(rand.NewPCG(p.seed, 18))
	return p, p.setCharacter(firstCharacter, c)
}

// Character returns the character in use. Its maps must not be changed.
func (p *Performer) Character() character.Character {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.character
}

func (p *Performer) setCharacter(number int, c character.Character) error {
	c.Face.Seed = p.seed
	if err := c.Check(); err != nil {
		return err
	}
	rig, err := blendshape.NewRig(c.Rig, c.Face)
	if err != nil {
		return err
	}
	var next *mind.Mind
	if c.Mind != nil {
		next, err = mind.New(c.Mind, tomlfile.KeyLines{}, p.seed)
		if err != nil {
			return err
		}
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if number != p.mind.number {
		p.animations.schedule.Stop()
		p.restartScene()
	}
	if wentOn := p.mind.replace(number, next); !wentOn {
		p.ignored.LastUnknown = ""
	}
	p.character = c
	p.revision++
	p.chooseScenario()
	p.prepareSpeech()
	p.face.setRig(rig)
	return p.face.configure(c)
}

// TickTime returns when a tick falls, at a rate in ticks a second.
func TickTime(tick int, rate float64) time.Duration {
	return time.Duration(float64(tick) / rate * float64(time.Second))
}

// Tick returns the character at a time on the samples' clock. The caller fills in the state of the source.
func (p *Performer) Tick(seen *Perception, t time.Duration) Update {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.now = t
	p.visit.ended, p.visit.began = false, false
	if seen.input != p.input {
		p.input = seen.input
		p.mind.newPlayer(seen.standIn)
		p.visit.changeInput(seen.standIn)
		p.restartScene()
	}
	player := seen.playerAt(t)
	in := blendshape.Input{
		Emotions: seen.Reaction.At(t), Present: player.Present, Place: seen.player.Place,
		Player: player.Number, Talking: player.Signals.Talking, Head: player.Signals.Head, Steady: p.face.held != nil,
	}
	if p.character.Company {
		in.Faces, in.Companion = player.Signals.Faces, seen.player.Companion
	}
	mindState := p.tickMind(player, t, &in)
	p.tickVisit(player, t)
	if mindState != nil {
		p.cue(mindState)
	}
	in.Overlay = p.tickAnimations(t, in.Talking)
	in.Emotions = p.overrides.apply(t, p.showLineEmotion(in.Emotions))
	if p.face.held != nil {
		in.Emotions = emotion.Rest().Lerp(*p.face.held, float32(p.character.Controller.Expressiveness)).Clamp()
	}

	u := p.updateOf(t, p.face.tick(t, in))
	u.Present, u.Mind = in.Present, mindState
	u.Player, u.Signals = player.Values, player.Signals
	u.Animation, u.Line = p.animations.schedule.State()
	u.Voice = p.animations.schedule.Voice()
	if u.Line.Says {
		p.mind.lastLine = u.Line.Text
	}
	p.tickScene(&u, player)
	return u
}

// NeutralUpdate is the last update of a run. Receivers keep what they were last sent, so it must be a face at rest.
func (p *Performer) NeutralUpdate(t time.Duration) Update {
	p.mu.Lock()
	defer p.mu.Unlock()
	u := p.updateOf(t, p.face.rig.Apply(blendshape.Face{Emotions: emotion.Rest()}))
	u.Source = SourceDown
	playing, line := p.animations.schedule.State()
	u.Animation.Started, u.Line.Number = playing.Started, line.Number
	return u
}

func (p *Performer) updateOf(t time.Duration, f blendshape.Rigged) Update {
	u := Update{Time: t, Revision: p.revision, Weights: f.Weights, Head: f.Head, Character: f.Emotions}
	u.Rig = slices.Grow(u.Rig, len(p.face.shapes))
	for i, name := range p.face.shapes {
		u.Rig = append(u.Rig, Shape{Name: name, Weight: f.Shapes[i]})
	}
	return u
}
