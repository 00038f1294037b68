package daemon

import (
	"context"
	"strings"

	"facebridge/internal/character/playback"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/speaker"
)

// startSinks returns where the updates go: to the wire, and then to a speaker unless that is off.
func (d *daemon) startSinks(ctx context.Context) pipeline.Sink {
	if d.speaker == nil {
		return d.sender
	}
	d.loaded.Performer.Schedule(func(s *playback.Schedule) { s.SetSoundOffset(d.Sound.Offset) })
	go d.speaker.Run(ctx, d.characterHasSounds)
	return pipeline.WithVoice(d.sender, d.speaker.Add)
}

// characterHasSounds may change during a run, as the character is edited or replaced.
func (d *daemon) characterHasSounds() bool {
	for _, a := range d.loaded.Performer.Character().Animations {
		if a.Sound != nil {
			return true
		}
	}
	return false
}

func (d *daemon) openSpeaker() error {
	if !strings.EqualFold(d.Sound.Device, "off") {
		d.speaker = speaker.New(d.Sound, d.console.Log)
	}
	return nil
}

// playsSound reports whether the daemon has a sound device, as far as it has looked for one.
func (d *daemon) playsSound() bool { return d.speaker != nil && !d.speaker.Missing() }
