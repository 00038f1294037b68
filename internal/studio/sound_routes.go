package studio

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"facebridge/internal/character"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/sound"
)

// While nothing sounds, the stream says so this often, so that a listener who has vanished is noticed.
const voiceKeepAlive = 2 * time.Second

// listedSound is one that a page may fetch before it is needed.
type listedSound struct {
	ID      string  `json:"id"`
	Seconds float64 `json:"seconds"`
}

func (h *hub) listSounds(c character.Character) (all list[listedSound]) {
	for _, name := range c.AnimationNames() {
		if s := c.Animations[name].Sound; s != nil {
			all = append(all, listedSound{ID: s.ID(), Seconds: s.Duration().Seconds()})
		}
	}
	return all
}

// serveSound looks an id up among the sounds in memory, so no request ever leads to a file.
func (h *hub) serveSound(w http.ResponseWriter, r *http.Request) {
	// The sound that is playing may be a replayed performance's, or date from before the character was reloaded.
	sounds := []*sound.Sound{h.station.LastUpdate().Voice.Sound}
	for _, a := range h.station.Pipeline.Performer.Character().Animations {
		sounds = append(sounds, a.Sound)
	}
	for _, s := range sounds {
		if s != nil && s.ID() == r.PathValue("id") {
			allowSlowTransfer(w)
			w.Header().Set("Content-Type", "audio/wav")
			_ = sound.Write(w, s) // This fails only when the page has gone.
			return
		}
	}
	http.Error(w, "The character has no such sound.", http.StatusNotFound)
}

// voiceState is the sound that is playing, or is about to.
type voiceState struct {
	Sound    string  `json:"sound"`    // its id
	Number   int     `json:"number"`   // tells one play from the next
	Position float64 `json:"position"` // in seconds; negative until it starts
}

// voiceState returns nil in silence. Its position is that of now, so that a late tick does not move the page's sound.
func (h *hub) voiceState(update *pipeline.Update) *voiceState {
	if update.Voice.Sound == nil {
		return nil
	}
	position := update.Voice.Position + h.station.Now() - update.Time
	return &voiceState{Sound: update.Voice.Sound.ID(), Number: update.Voice.Number, Position: position.Seconds()}
}

// streamVoice sends the voice's state as server-sent events. A page closes its websocket while it is
// hidden, and its sound must go on then.
func (h *hub) streamVoice(w http.ResponseWriter, r *http.Request) {
	listeners := h.listeners.Add(1)
	defer h.listeners.Add(-1)
	if listeners > maxPages {
		http.Error(w, "Eight pages play the sound already.", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(w)
	ticker := time.NewTicker(stateEvery)
	defer ticker.Stop()
	var sent *voiceState
	var sentAt time.Time
	for r.Context().Err() == nil {
		update := h.station.LastUpdate()
		voice := h.voiceState(&update)
		if voice != nil || sent != nil || time.Since(sentAt) > voiceKeepAlive {
			sent, sentAt = voice, time.Now()
			text, _ := json.Marshal(voice) // It holds only texts and finite numbers.
			_ = control.SetWriteDeadline(sentAt.Add(sendTimeout))
			fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", text)
			if control.Flush() != nil {
				return
			}
		}
		<-ticker.C
	}
}
