package studio

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"facebridge/internal/acting"
)

//go:embed all:dist
var built embed.FS

func (s *Studio) routes() http.Handler {
	routes := http.NewServeMux()
	for pattern, handler := range s.hub.about.Routes {
		routes.Handle(pattern, handler)
	}
	routes.HandleFunc("/studio/socket", s.hub.serveSocket)
	routes.HandleFunc("/studio/character.toml", s.hub.downloadCharacter)
	routes.HandleFunc("/studio/calibration.toml", s.hub.downloadProfile)
	routes.HandleFunc("POST /speak", s.hub.serveSpeak)
	routes.HandleFunc("POST /studio/avatar", s.hub.receiveAvatar)
	routes.HandleFunc("POST /studio/save", s.hub.saveCharacter)
	routes.HandleFunc("GET /studio/pack.zip", s.hub.exportPack)
	routes.HandleFunc("POST /studio/pack.zip", s.hub.importPack)
	routes.HandleFunc("POST /studio/video", convertVideo)
	routes.HandleFunc("GET /studio/voice", s.hub.streamVoice)
	s.hub.addStageRoutes(routes)
	s.hub.camera.addRoutes(routes)
	s.hub.addSessionRoutes(routes)
	s.hub.addPerformanceRoutes(routes)
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		servePageFile(w, r, cmp.Or(r.URL.Path[1:], "index.html"))
	})
	return routes
}

// servePageFile serves one of the files that npm has built.
func servePageFile(w http.ResponseWriter, r *http.Request, name string) {
	file, err := built.Open("dist/" + name)
	contents, isFile := file.(io.ReadSeeker)
	switch {
	case pageBuild() == "":
		http.Error(w, "This program was built without its page. Build it with make build.", http.StatusNotFound)
	case err != nil || !isFile || name == "index.html" && r.URL.Path != "/":
		http.NotFound(w, r)
	default:
		allowSlowTransfer(w)
		http.ServeContent(w, r, name, time.Time{}, contents)
	}
}

// pageBuild returns a text that changes with the stage's script, which names its other parts by their hashes. It is empty without one.
var pageBuild = sync.OnceValue(func() string {
	script, err := built.ReadFile("dist/stage.js")
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(script))
})

func refuse(status int, reason string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, reason, status) }
}

func (h *hub) downloadProfile(w http.ResponseWriter, _ *http.Request) {
	_, profile := h.calibration.Status()
	if profile == nil {
		http.Error(w, acting.ErrNoProfile.Error(), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/toml")
	_ = profile.Write(w) // This fails only when the page has gone.
}
