package studio

import (
	"context"
	"net/http"
	"sync/atomic"

	"github.com/coder/websocket"

	"facebridge/emotion"
	"facebridge/frame"
	"facebridge/internal/acting"
	"facebridge/internal/station"
)

const maxPages = 8

// hub is what the open pages share. The state itself lives in the parts that it points to, so that every page
// shows the same. With no page open, the hub does no work.
type hub struct {
	station   *station.Station
	about     About
	stageLink string          // with its token, if it needs one
	ctx       context.Context // ends when the studio closes
	cancel    context.CancelFunc

	calibration *acting.Calibration
	sliders     *acting.Sliders
	hold        *acting.Hold
	team        *acting.Team
	jobs        *acting.Runner
	performance *acting.PerformanceCapture
	camera      *browserCamera
	preview     preview
	graph       atomic.Pointer[sceneGraph] // as last made

	openStages atomic.Int32
	openPages  atomic.Int32
	listeners  atomic.Int32 // pages that play the lines' sounds
	lastPageID atomic.Int64
}

func newHub(s *station.Station, about About) *hub {
	p := s.Pipeline
	h := &hub{
		station:     s,
		about:       about,
		calibration: about.Calibration,
		sliders:     acting.NewSliders(s.Sliders),
		hold:        acting.NewHold(p.Performer),
		team:        about.Team,
		performance: about.Performance,
	}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.camera = newBrowserCamera(h.ctx, s.Feed, about.Browser)
	h.jobs = acting.NewRunner(acting.RunnerOptions{
		Root: about.Corpora, Reader: about.Reader, Now: s.Now,
		Calibration: h.calibration, Hold: h.hold, Team: h.team,
	})
	s.Watch(h.observe)
	return h
}

// observe hands each of the camera's readings to the parts that use them.
func (h *hub) observe(s emotion.Sample, f *frame.Frame) {
	h.calibration.Observe(s)
	h.jobs.Observe(s)
	h.performance.Observe(s)
	h.preview.offer(f)
}

// serveSocket serves one page for as long as it stays connected.
func (h *hub) serveSocket(w http.ResponseWriter, r *http.Request) {
	open := h.openPages.Add(1)
	defer h.openPages.Add(-1)
	if open > maxPages {
		http.Error(w, "Eight pages are open already.", http.StatusServiceUnavailable)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer conn.CloseNow()

	p := &page{hub: h, conn: conn, id: acting.Owner(h.lastPageID.Add(1))}
	p.serve()
	h.sliders.Leave(p.id)
	h.hold.Leave(p.id)
	h.calibration.Leave(p.id)
	h.performance.Leave(p.id)
}

func (h *hub) close() {
	h.jobs.Close() // This comes first, or a take would seem to have been lost to its page closing.
	h.cancel()
	h.camera.close()
}
