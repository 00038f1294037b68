// Package studio serves the page on which an actor rehearses and an operator watches, its websocket, and the routes
// through which any browser is a camera. It turns requests and commands into calls, and state into messages.
// The state itself belongs to the station and to the packages under acting.
package studio

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/net/netutil"

	"facebridge/internal/acting"
	"facebridge/internal/acting/session"
	"facebridge/internal/station"
)

const maxConnections = 128

// Options say where the studio listens.
type Options struct {
	Address          string
	VideoPort        uint16 // by default the same number as the page's
	Advertise        []netip.AddrPort
	Certificate, Key string // files; by default generated, on a network
	State            string // the folder for the token and the generated certificate
}

// About is what the studio is told of the run.
type About struct {
	Source  string // in words, as input.Describe gives it
	Targets []string
	Net     string
	acting.Parts
	Notes       []string    // on how the run has started
	Browser     bool        // a browser may be the camera
	PlaysSound  func() bool // the daemon plays the lines' sounds itself
	NoLandmarks bool        // faces are read without their shapes

	Routes map[string]http.Handler // of the daemon, to serve behind the same guard

	Corpora string // the folder that holds an actor's sessions
	Reader  func(ctx context.Context, corpus string) session.Reader
}

// Studio is a running server.
type Studio struct {
	URL            string // with the token, if one is needed
	TokenFile      string // that holds the token
	SoundsURL      string // and a sound's id; it needs either token
	StageURL       string // with its own token
	StageTokenFile string
	Shared         bool // it can be reached from the network

	server *http.Server
	hub    *hub
}

// Open starts serving. Anywhere but on loopback, it takes HTTPS and a token.
func Open(running *station.Station, about About, options Options) (*Studio, error) {
	host, port, err := net.SplitHostPort(options.Address)
	if err != nil {
		return nil, fmt.Errorf("the page's address %q is malformed: write HOST:PORT, such as 127.0.0.1:8420", options.Address)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("cannot serve the studio page on %s (%w): choose another address, or --http off", options.Address, errors.Unwrap(err))
	}
	s := &Studio{hub: newHub(running, about)}
	if err := s.serve(listener, options); err != nil {
		_ = listener.Close()
		return nil, err
	}
	return s, nil
}

func (s *Studio) serve(listener net.Listener, options Options) error {
	at := listener.Addr().(*net.TCPAddr).AddrPort()
	at = netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
	s.Shared = !at.Addr().IsLoopback()
	g, secure, err := newGuard(options, s.Shared)
	if err != nil {
		return err
	}
	origin := originOf(at, options.Advertise, secure != nil)
	s.URL, s.TokenFile = origin+g.studio.link(), g.studio.file
	s.StageURL, s.StageTokenFile = origin+g.stage.link(), g.stage.file
	s.SoundsURL = origin + stagePath + "/sounds/"
	s.hub.stageLink = g.stage.link()

	if err := s.hub.camera.openWebRTC(at, options); err != nil {
		return err
	}
	listener = netutil.LimitListener(listener, maxConnections)
	if secure != nil {
		listener = tls.NewListener(listener, secure)
	}
	s.server = &http.Server{
		Handler:     g.protect(s.routes()),
		ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 20 * time.Second, MaxHeaderBytes: 16 << 10,
		ErrorLog: log.New(io.Discard, "", 0), // Otherwise every browser that doubts the certificate is logged.
	}
	go func() { _ = s.server.Serve(listener) }()
	return nil
}

// Measuring reports whether a take, a performance or a calibration needs every frame read, and all of one face.
func (s *Studio) Measuring() bool {
	return s.hub.calibration.Measuring() || s.hub.jobs.Capturing() || s.hub.performance.Capturing()
}

// Close ends every connection.
func (s *Studio) Close() {
	_ = s.server.Close()
	s.hub.close()
}
