package pipeline

import (
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"facebridge/internal/character/playback"
	"facebridge/internal/face/animation"
)

// animations is what is laid over the face: gestures, lines, and another program's weights.
type animations struct {
	schedule *playback.Schedule
	outside  playback.Outside
	overlay  animation.Overlay // filled anew at each tick
}

// play looks the name up among what was loaded with the character, so no name from outside ever leads to a file.
func (p *Performer) play(name string, strength float64) *playback.Ticket {
	known := strings.ToLower(strings.TrimSpace(norm.NFC.String(name)))
	if a := p.character.Animations[known]; a != nil {
		return p.animations.schedule.Play(known, a, strength)
	}
	p.ignored.add(playPrefix + name)
	return nil
}

// tickAnimations returns what lies over the face at time t. The mind hears of the animations that end at its next tick.
func (p *Performer) tickAnimations(t time.Duration, playerTalks bool) *animation.Overlay {
	a, running := &p.animations, p.mind.running
	a.overlay = animation.Overlay{}
	for _, ending := range a.schedule.Tick(t, playerTalks) {
		if running != nil {
			running.AnimationEnded(ending.Name, ending.Whole)
		}
	}
	if running != nil && p.face.held == nil {
		for _, posed := range p.character.MoodPoses {
			a.overlay.Mood.Add(&posed.Pose, running.Shown(posed.Emotion, p.character.Controller.Expressiveness))
		}
	}
	a.schedule.AddTo(&a.overlay)
	a.outside.AddTo(&a.overlay, t)
	return &a.overlay
}

// Schedule lets change work on what plays and waits, between two ticks.
func (p *Performer) Schedule(change func(*playback.Schedule)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(p.animations.schedule)
}
