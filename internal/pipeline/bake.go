package pipeline

import (
	"fmt"
	"iter"
	"time"

	"facebridge/emotion"
)

// timeRounding allows for a table's rounded times, which must still meet the ticks that they fall on.
const timeRounding = time.Millisecond

// BakeInput is what a character is baked against.
type BakeInput struct {
	Samples  iter.Seq2[emotion.Sample, error]
	Scripted bool           // the player is no person, as in Observe
	Script   []TimedCommand // its times count from the first sample
}

// Bake plays an input without a clock, and hands over each tick from the first sample's time to the last one's.
// It returns warnings about the parts of the script that had no effect.
func (p Pipeline) Bake(in BakeInput, rate float64, sink Sink) (warnings []string, err error) {
	seen, script, ticks := p.Perceiver.Perception(), in.Script, 0
	tickUntil := func(end time.Duration) error {
		for ; TickTime(ticks, rate) < end; ticks++ {
			t := TickTime(ticks, rate)
			for len(script) > 0 && script[0].Time <= t+timeRounding {
				p.Handle(script[0].Command)
				script = script[1:]
			}
			u := p.Performer.Tick(&seen, t)
			if err := sink.Send(&u); err != nil {
				return err
			}
		}
		return nil
	}

	var start, last time.Duration
	started := false
	for s, err := range in.Samples {
		if err != nil {
			return nil, err
		}
		if !started {
			start, started = s.Time, true
		}
		s.Time -= start
		if err := tickUntil(s.Time - timeRounding); err != nil {
			return nil, err
		}
		seen = p.Perceiver.Observe(s, in.Scripted)
		last = s.Time
	}
	if err := tickUntil(last + timeRounding); err != nil {
		return nil, err
	}
	if ignored := p.Performer.Ignored(); ignored.Unknown > 0 {
		warnings = append(warnings, fmt.Sprintf("events that the character does not name were ignored: %d, the last %q", ignored.Unknown, ignored.LastUnknown))
	}
	if refused := p.Performer.Ignored().RefusedLines; refused > 0 {
		warnings = append(warnings, fmt.Sprintf("%d texts to speak were left out, as they had no words or too many were waiting", refused))
	}
	if len(script) > 0 {
		warnings = append(warnings, fmt.Sprintf("%d events come after the input ends at %.1f s, and were not played", len(script), last.Seconds()))
	}
	return warnings, nil
}
