package studio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"facebridge/internal/character"
	"facebridge/internal/character/playback"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/sound"
	"facebridge/internal/speech/voice"
)

const (
	maxSpeakSoundBytes, maxSpeakSound = 24 << 20, 2 * time.Minute
	// A text that ends as a sentence does is spoken once nothing has come for the first of these, and is given up after the second.
	textSettles, textStalls = 250 * time.Millisecond, 30 * time.Second
)

var (
	errLongSound = fmt.Errorf("a sound may have %d MiB and %g minutes: send it as several", maxSpeakSoundBytes>>20, maxSpeakSound.Minutes())
	errOtherType = errors.New("send text/plain, or audio/wav")
	errNotUTF8   = errors.New("the text is not UTF-8")

	refusalStatus = map[error]int{
		pipeline.ErrLongText: http.StatusRequestEntityTooLarge, errLongSound: http.StatusRequestEntityTooLarge, errOtherType: http.StatusUnsupportedMediaType,
		pipeline.ErrQueueFull: http.StatusTooManyRequests, pipeline.ErrTooOften: http.StatusTooManyRequests,
	}
)

// SpeakReply is the answer to POST /speak. Its JSON is a public interface.
type SpeakReply struct {
	Outcome playback.Outcome `json:"outcome"` // or "refused"
	Error   string           `json:"error,omitempty"`
	Warning string           `json:"warning,omitempty"`
}

// speakRequest is one POST /speak.
type speakRequest struct {
	*http.Request
	performer *pipeline.Performer
	control   *http.ResponseController
	ticket    *playback.Ticket // nil until the line has been asked for
}

// serveSpeak answers once the line has ended. A caller who does not wait for that is still spoken for.
func (h *hub) serveSpeak(w http.ResponseWriter, r *http.Request) {
	allowSlowTransfer(w)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Connection", "close") // The answer may come before the text has ended.
	s := &speakRequest{Request: r, performer: h.station.Pipeline.Performer, control: http.NewResponseController(w)}
	status, reply := http.StatusOK, SpeakReply{Outcome: playback.Stopped}
	if err := s.ask(); err != nil {
		if s.ticket != nil {
			s.performer.Schedule(func(schedule *playback.Schedule) { schedule.Cancel(s.ticket) })
		}
		status, reply = max(refusalStatus[err], http.StatusBadRequest), SpeakReply{Outcome: "refused", Error: err.Error()}
	} else {
		select {
		case <-s.ticket.Done():
			reply.Outcome = s.ticket.Outcome()
		case <-h.ctx.Done():
		}
		if reply.Outcome != playback.Spoken {
			status = http.StatusConflict
		}
		if fault := s.performer.VoiceFault(); fault != nil && !s.isSound() {
			reply.Warning = "it was mouthed in silence, as " + fault.Error()
		}
	}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply)
}

func (s *speakRequest) hasType(types ...string) bool {
	mediaType, _, _ := mime.ParseMediaType(s.Header.Get("Content-Type"))
	return slices.Contains(types, mediaType)
}

func (s *speakRequest) isSound() bool {
	return s.hasType("audio/wav", "audio/x-wav", "audio/wave", "audio/vnd.wave")
}

func (s *speakRequest) ask() error {
	if _, err := character.ParseEmotion(s.URL.Query().Get("emotion")); err != nil {
		return err
	}
	switch {
	case s.isSound():
		return s.askForSound()
	case !s.hasType("text/plain", "", "application/x-www-form-urlencoded"): // curl calls any text a form
		return errOtherType
	case s.ContentLength > pipeline.MaxSpeakBytes:
		return pipeline.ErrLongText
	}
	return s.askForText()
}

func (s *speakRequest) start(line *character.Animation, open bool) (err error) {
	query := s.URL.Query()
	line.Emotion, _ = character.ParseEmotion(query.Get("emotion")) // It has been checked.
	if interrupts, _ := strconv.ParseBool(query.Get("interrupt")); interrupts {
		line.Interrupt()
	}
	s.ticket, err = s.performer.Speak(line, open)
	return err
}

func (s *speakRequest) askForSound() error {
	text := s.URL.Query().Get("text")
	if len(text) > pipeline.MaxSpeakBytes {
		return pipeline.ErrLongText
	}
	if s.ContentLength > maxSpeakSoundBytes {
		return errLongSound
	}
	file, err := io.ReadAll(io.LimitReader(s.Body, maxSpeakSoundBytes+1))
	switch {
	case err != nil:
		return fmt.Errorf("the sound did not arrive whole: %w", err)
	case len(file) > maxSpeakSoundBytes:
		return errLongSound
	case !bytes.HasPrefix(file, []byte("RIFF")):
		return errors.New("the sound is no WAV file")
	}
	recording, err := sound.Decode(file)
	if err != nil {
		return fmt.Errorf("the sound %w", err)
	}
	if recording.Duration() > maxSpeakSound {
		return errLongSound
	}
	return s.start(character.NewLine(text, recording), false)
}

// piece is what one read of the body gave.
type piece struct {
	text string
	err  error
}

// readPieces returns the body as it arrives, in whole characters. The function ends the reading, and waits for that.
func (s *speakRequest) readPieces() (<-chan piece, func()) {
	pieces := make(chan piece)
	go func() {
		defer close(pieces)
		body, buffer := transform.NewReader(s.Body, encoding.UTF8Validator), make([]byte, pipeline.MaxSpeakBytes+utf8.UTFMax)
		for err := error(nil); err == nil; {
			var n int
			n, err = body.Read(buffer)
			pieces <- piece{string(buffer[:n]), err}
		}
	}()
	return pieces, func() {
		_ = s.control.SetReadDeadline(time.Now())
		for range pieces {
		}
	}
}

// askForText starts the line at its first whole sentence. It returns when the text has ended, or the line has.
func (s *speakRequest) askForText() error {
	pieces, stopReading := s.readPieces()
	defer stopReading()
	defer s.change(func() { s.ticket.Open = false })

	var splitter voice.Splitter
	var received int
	var ended <-chan struct{}
	for lastPiece := time.Now(); ; {
		var sentences []string
		isLast := false
		select {
		case <-ended:
			return nil
		case <-time.After(textSettles):
			sentences, isLast = splitter.Pause(), time.Since(lastPiece) > textStalls
		case p := <-pieces:
			received += len(p.text)
			switch {
			case received > pipeline.MaxSpeakBytes:
				return pipeline.ErrLongText
			case errors.Is(p.err, encoding.ErrInvalidUTF8):
				return errNotUTF8
			case p.err != nil && !errors.Is(p.err, io.EOF):
				return fmt.Errorf("the text did not arrive whole: %w", p.err)
			case int64(received) == s.ContentLength && received == len(p.text):
				return s.start(character.NewLine(p.text, nil), false)
			}
			sentences, isLast, lastPiece = splitter.Add(p.text), p.err != nil, time.Now()
		}
		if isLast {
			sentences = append(sentences, splitter.Flush()...)
		}
		if err := s.add(sentences, isLast); err != nil || isLast {
			return err
		}
		if s.ticket != nil {
			ended = s.ticket.Done()
		}
	}
}

func (s *speakRequest) add(sentences []string, isLast bool) error {
	if s.ticket == nil && (len(sentences) > 0 || isLast) {
		line := character.NewLine("", nil)
		line.Sentences = character.SentenceRequests(sentences)
		return s.start(line, true)
	}
	s.change(func() { s.ticket.Add(sentences) })
	return nil
}

// change works on the ticket, if there is one, between two ticks.
func (s *speakRequest) change(work func()) {
	if s.ticket != nil {
		s.performer.Schedule(func(*playback.Schedule) { work() })
	}
}

// speak is the page's field for a line.
func (h *hub) speak(text, emotion string) (err error) {
	if len(text) > pipeline.MaxSpeakBytes {
		return pipeline.ErrLongText
	}
	line := character.NewLine(text, nil)
	line.Interrupt()
	line.Emotion, err = character.ParseEmotion(emotion)
	if err == nil {
		_, err = h.station.Pipeline.Performer.Speak(line, false)
	}
	return err
}
