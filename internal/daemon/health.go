package daemon

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"facebridge/internal/pipeline"
	"facebridge/internal/station"
)

// stuckAfter is how long the analysis of one frame may take, on a machine that is short of CPU.
const stuckAfter = 10 * time.Second

// Setup is what /healthz tells besides the station's state.
type Setup struct {
	CharacterError string   `json:"character_error,omitempty"`
	Notes          []string `json:"notes,omitempty"`
}

type health struct {
	OK          bool                 `json:"ok"`
	Source      pipeline.SourceState `json:"source"`
	Present     bool                 `json:"present"`
	LastFace    *time.Time           `json:"last_face"`
	Receivers   []station.Receiver   `json:"receivers"`
	SendError   string               `json:"send_error,omitempty"`
	RecordError string               `json:"record_error,omitempty"`
	NotRecorded uint64               `json:"rows_not_recorded,omitempty"`
	Setup
	Uptime int64 `json:"uptime_seconds"`
}

// Health answers 503 while the source is down, sending or recording fails, or the character's file is faulty, and else 200.
func Health(status func() station.Status, setup func() Setup) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		s := status()
		h := health{Setup: setup(), Source: s.Update.Source, Present: s.Update.Present, Receivers: s.Receivers, NotRecorded: s.NotRecorded, Uptime: int64(s.Update.Time.Seconds())}
		if !s.LastFace.IsZero() {
			h.LastFace = &s.LastFace
		}
		if s.SendError != nil {
			h.SendError = s.SendError.Error()
		}
		if s.RecordError != nil {
			h.RecordError = s.RecordError.Error()
		}
		w.Header().Set("Content-Type", "application/json")
		h.OK = h.Source != pipeline.SourceDown && s.SendError == nil && s.RecordError == nil && h.CharacterError == ""
		if !h.OK {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_ = json.NewEncoder(w).Encode(h)
	})
}

// Watchdog tells systemd that the run has started, and then that it is alive, until ctx ends.
// A source that is down is no reason for a restart; output or analysis that has stopped is.
func Watchdog(ctx context.Context, status func() station.Status) {
	_, _ = systemd.SdNotify(false, systemd.SdNotifyReady)
	if limit, _ := systemd.SdWatchdogEnabled(false); limit > 0 {
		watch(ctx, limit/4, status, func() { _, _ = systemd.SdNotify(false, systemd.SdNotifyWatchdog) })
	}
}

func watch(ctx context.Context, every time.Duration, status func() station.Status, alive func()) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for ticks := uint64(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if s := status(); s.Ticks > ticks && s.Analysing < stuckAfter {
			ticks = s.Ticks
			alive()
		}
	}
}
