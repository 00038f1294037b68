package daemon

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"facebridge/internal/station"
)

func TestHealthShowsRowsThatWereNotRecorded(t *testing.T) {
	for fault, want := range map[error]int{nil: http.StatusOK, errors.New("the disk is full"): http.StatusServiceUnavailable} {
		w := httptest.NewRecorder()
		Health(func() station.Status { return station.Status{NotRecorded: 7, RecordError: fault} }, func() Setup { return Setup{} }).ServeHTTP(w, nil)
		if body := w.Body.String(); w.Code != want || !strings.Contains(body, `"rows_not_recorded":7`) || strings.Contains(body, "is full") != (fault != nil) {
			t.Errorf("with %v: status %d, %s", fault, w.Code, body)
		}
	}
}
