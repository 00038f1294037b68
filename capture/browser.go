//go:build linux && cgo && !portable

package capture

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"path"
	"sync"
	"time"

	"github.com/pion/ice/v2"
	"github.com/pion/webrtc/v3"

	"facebridge/frame"
)

const (
	maxOfferBytes = 64 << 10
	// A sender that has been silent for this long no longer keeps others out.
	silentAfter = time.Second
)

// Browser receives VP8 video over WebRTC, from one sender at a time. It is the
// http.Handler of a WHIP endpoint, and of the sessions below that path.
//
// While a sender is delivering, another is refused with status 409, unless its
// request has the query takeover=1. A silent sender is replaced at once.
type Browser struct {
	mux       ice.UDPMux
	api       *webrtc.API
	port      uint16
	advertise []netip.AddrPort
	deliver   func(*frame.Frame)

	mu      sync.Mutex
	current *peer
}

// NewBrowser opens the UDP port. deliver gets each picture, on a goroutine of the
// sender's; it may keep the picture's memory by swapping other memory in.
func NewBrowser(options BrowserOptions, deliver func(*frame.Frame)) (*Browser, error) {
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(options.Address))
	if err != nil {
		return nil, fmt.Errorf("cannot open UDP port %d for video: %w", options.Address.Port(), errors.Unwrap(err))
	}
	_ = conn.SetReadBuffer(1 << 20) // a key frame comes as one burst
	b := &Browser{port: conn.LocalAddr().(*net.UDPAddr).AddrPort().Port(), advertise: options.Advertise, deliver: deliver}
	b.mux = webrtc.NewICEUDPMux(silent.NewLogger("ice"), conn)
	if b.api, err = newAPI(b.mux); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Close ends the session and releases the port.
func (b *Browser) Close() {
	b.end(func(*peer) bool { return true })
	_ = b.mux.Close()
}

// end closes the present session if it is the one meant.
func (b *Browser) end(meant func(*peer) bool) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current == nil || !meant(b.current) {
		return false
	}
	_ = b.current.connection.Close()
	b.current = nil
	return true
}

func (b *Browser) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.Method {
	case http.MethodPost:
		b.offer(w, r)
	case http.MethodDelete:
		if !b.end(func(p *peer) bool { return p.id == path.Base(r.URL.Path) }) {
			http.Error(w, "That session has ended.", http.StatusNotFound)
		}
	case http.MethodOptions:
		w.Header().Set("Accept-Post", "application/sdp")
	default:
		w.Header().Set("Allow", "POST, DELETE, OPTIONS")
		http.Error(w, "Post a WHIP offer here.", http.StatusMethodNotAllowed)
	}
}

func (b *Browser) offer(w http.ResponseWriter, r *http.Request) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/sdp" {
		http.Error(w, "An offer must be application/sdp.", http.StatusUnsupportedMediaType)
		return
	}
	offer, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxOfferBytes))
	if err != nil {
		http.Error(w, "An offer may have 64 KiB.", http.StatusRequestEntityTooLarge)
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current != nil && time.Since(time.Unix(0, b.current.heard.Load())) < silentAfter && r.URL.Query().Get("takeover") != "1" {
		http.Error(w, "Another device is already the camera.", http.StatusConflict)
		return
	}
	p := &peer{id: rand.Text()}
	if p.connection, err = b.api.NewPeerConnection(webrtc.Configuration{}); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	answer, err := p.answer(string(offer), b.addresses(r), b.deliver)
	if err != nil {
		_ = p.connection.Close()
		http.Error(w, "The offer cannot be used: "+err.Error(), http.StatusBadRequest)
		return
	}
	p.connection.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed {
			b.end(func(other *peer) bool { return other == p })
		}
	})
	if b.current != nil {
		_ = b.current.connection.Close()
	}
	b.current = p
	w.Header().Set("Content-Type", "application/sdp")
	w.Header().Set("Location", path.Join(r.URL.Path, p.id))
	w.WriteHeader(http.StatusCreated)
	_, _ = io.WriteString(w, answer)
}

func (b *Browser) addresses(r *http.Request) (all []netip.AddrPort) {
	for _, a := range b.advertise {
		if a.Port() == 0 {
			a = netip.AddrPortFrom(a.Addr(), b.port)
		}
		all = append(all, a)
	}
	if local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok && all == nil {
		all = append(all, netip.AddrPortFrom(local.AddrPort().Addr().Unmap().WithZone(""), b.port))
	}
	return all
}
