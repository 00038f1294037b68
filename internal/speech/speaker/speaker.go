// Package speaker plays the sounds of a character's lines on a sound device, in step with the updates.
//
// The device belongs to a child process, a second copy of this program, so that a driver that hangs,
// crashes or prints cannot touch the face:
//
//	Add → newest tick → Run → pipe → child: track → playhead → device
package speaker

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"facebridge/internal/speech/sound"

	"github.com/rs/zerolog"
)

// MaxOffset bounds Options.Offset in both directions.
const MaxOffset = 2 * time.Second

// askEvery is how soon a device is opened when it first is needed.
const askEvery = 100 * time.Millisecond

const firstRetry, slowestRetry = time.Second, 15 * time.Second

// Options say where and when the sound is played.
type Options struct {
	Device string        // a part of its name, or empty for the system's default
	Offset time.Duration // how much later than the wire
}

// Speaker never makes its caller wait.
type Speaker struct {
	options Options
	log     zerolog.Logger
	newest  chan tick
	// system is the sound system that has worked before. While a sound server restarts,
	// no other is tried, as that would take the hardware away from the server.
	system  string
	missing atomic.Bool // and that has been logged
}

type tick struct {
	time  time.Duration
	voice sound.Voice
}

// New returns a speaker that plays nothing until it runs.
func New(options Options, log zerolog.Logger) *Speaker {
	return &Speaker{options: options, log: log, newest: make(chan tick, 1)}
}

// Add takes the voice at a tick, in place of any that has not been passed on yet. Only one goroutine may call it.
func (s *Speaker) Add(at time.Duration, voice sound.Voice) {
	select {
	case <-s.newest:
	default:
	}
	s.newest <- tick{at, voice}
}

// Missing reports whether the last try to play on a device has failed.
func (s *Speaker) Missing() bool { return s.missing.Load() }

// Run keeps a device open whenever needed says so, until ctx ends. It logs the loss of a device once, and keeps trying.
func (s *Speaker) Run(ctx context.Context, needed func() bool) {
	for wait := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if !needed() {
			wait = askEvery
			continue
		}
		started := time.Now()
		err := s.play(ctx, needed)
		if err != nil && ctx.Err() == nil && !s.missing.Swap(true) {
			s.log.Warn().Msg("lines are silent, except on a stage, until a sound device works, which is tried again and again: " + err.Error())
		}
		if time.Since(started) > slowestRetry {
			wait = 0
		}
		wait = min(max(2*wait, firstRetry), slowestRetry)
	}
}

// play serves one child, until that fails or is no longer needed.
func (s *Speaker) play(ctx context.Context, needed func() bool) error {
	c, opened, err := startChild(ctx, request{Options: s.options, System: s.system})
	if err != nil {
		return err
	}
	defer c.stop()
	s.system = opened.Devices[0].System
	s.missing.Store(false)
	s.log.Info().Str("device", opened.Devices[0].Name).Str("system", s.system).Msg("sound device open")

	failed := make(chan error, 1)
	go func() {
		_, err := c.read()
		failed <- err
	}()
	check := time.NewTicker(time.Second)
	defer check.Stop()
	var sent progress
	for {
		select {
		case t := <-s.newest:
			_ = c.requests.Encode(sent.next(t)) // if the child has gone, its last reply says why
		case <-check.C:
			if !needed() {
				return nil
			}
		case err := <-failed:
			return err
		}
	}
}

// Device is something that can play sound.
type Device struct {
	Name    string
	System  string // such as PulseAudio
	Default bool
}

// Devices lists the devices of every sound system that answers, and opens none.
func Devices(ctx context.Context) ([]Device, error) {
	c, listed, err := startChild(ctx, request{List: true})
	if err != nil {
		return nil, err
	}
	c.stop()
	if len(listed.Devices) == 0 {
		return nil, errors.New("no sound device was found")
	}
	return listed.Devices, nil
}
