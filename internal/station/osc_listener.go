package station

import (
	"facebridge/emotion"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
	"facebridge/osc"
)

// Listener passes what arrives over OSC to a station.
type Listener struct{ *osc.Listener }

// Listen opens an address for the allowed senders, written as for osc.Listen.
func Listen(address string, allow ...string) (*Listener, error) {
	listener, err := osc.Listen(address, allow...)
	if err != nil {
		return nil, err
	}
	return &Listener{listener}, nil
}

// Forward returns when the listener is closed. An outside analyser's readings count only with takeReadings.
func (l *Listener) Forward(to *Station, takeReadings bool) {
	to.countRefused(l.Refused)
	for {
		message, err := l.Receive()
		if err != nil {
			return
		}
		switch m := message.(type) {
		case osc.Heartbeat:
			to.Heartbeat(m.Name)
		case osc.Player:
			if takeReadings {
				to.Feed.Sample(emotion.Sample{Face: m.Values != emotion.Vector{}, Values: m.Values}, input.FromSource)
			}
		case osc.Event:
			to.Handle(pipeline.Event{Name: m.Name, Value: float64(m.Strength), Agent: m.Agent})
		case osc.Fact:
			to.Handle(pipeline.Event{Name: m.Name, Value: float64(m.Value), Agent: m.Source})
		case osc.Play:
			to.Handle(pipeline.Play{Name: m.Name, Strength: float64(m.Strength)})
		case osc.Layer:
			// A stream of weights is no event to count or record.
			to.Pipeline.Handle(pipeline.Layer{Name: m.Name, Value: float64(m.Value)})
		case osc.Override:
			to.Handle(pipeline.Override(m))
		case osc.Speak:
			to.Handle(pipeline.Speak(m))
		case osc.Heard:
			to.Handle(pipeline.Heard(m))
		case osc.Hush:
			to.Handle(pipeline.Hush{})
		case osc.Reset:
			to.Handle(pipeline.Reset{})
		}
	}
}
