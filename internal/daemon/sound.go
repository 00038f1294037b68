package daemon

import (
	"context"
	"strings"

	"facebridge/internal/character/playback"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/speaker"
	"facebridge/internal/speech/voice"
)

// startSinks starts the voice. It returns where the updates go: to the wire, and then to a speaker unless that is off.
func (d *daemon) startSinks(ctx context.Context) pipeline.Sink {
	d.loaded.Performer.SetReader(voice.NewReader(func(err error) { d.console.Log.Warn().Msg(err.Error()) }))
	if d.speaker == nil {
		return d.sender
	}
	d.loaded.Performer.Schedule(func(s *playback.Schedule) { s.SetSoundOffset(d.Sound.Offset) })
	go d.speaker.Run(ctx, d.loaded.Performer.MakesSound)
	return pipeline.WithVoice(d.sender, d.speaker.Add)
}

func (d *daemon) openSpeaker() error {
	if !strings.EqualFold(d.Sound.Device, "off") {
		d.speaker = speaker.New(d.Sound, d.console.Log)
	}
	return nil
}

// playsSound reports whether the daemon has a sound device, as far as it has looked for one.
func (d *daemon) playsSound() bool { return d.speaker != nil && !d.speaker.Missing() }
