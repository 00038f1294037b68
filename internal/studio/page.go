package studio

import (
	"context"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/sync/errgroup"

	"facebridge/internal/acting"
)

const (
	maxCommandBytes = 256 << 10
	stateEvery      = time.Second / 30
	// A page that takes this long to accept a message is dropped.
	sendTimeout = 5 * time.Second
)

// page is one connection to the studio's websocket.
type page struct {
	hub  *hub
	conn *websocket.Conn
	id   acting.Owner
	ctx  context.Context // ends when the page leaves

	wantsPreview atomic.Bool
	// These are set when a command was refused, so that the page puts its controls back.
	resendSettings atomic.Bool
	resendSessions atomic.Bool
}

// message is what the daemon sends to a page. It is no public interface.
// make generate writes its type, and those of its parts, to web/src/messages.ts.
type message struct {
	State    *state    `json:"state,omitempty"`    // many times a second
	Settings *settings `json:"settings,omitempty"` // at the start, and after a change
	Sessions *sessions `json:"sessions,omitempty"` // at the start, and after a change
	Error    string    `json:"error,omitempty"`    // why a command was refused
	CaughtUp bool      `json:"caughtUp,omitempty"` // all commands before a catchUp have been carried out
}

// serve returns when the connection fails, the page leaves or the studio closes.
func (p *page) serve() {
	p.conn.SetReadLimit(maxCommandBytes)
	var loops *errgroup.Group
	loops, p.ctx = errgroup.WithContext(p.hub.ctx)
	loops.Go(p.receiveCommands)
	loops.Go(p.sendUpdates)
	loops.Go(p.sendPreviews)
	loops.Go(p.sendSessions)
	_ = loops.Wait() // There is nobody left to tell.
}

func (p *page) receiveCommands() error {
	for {
		var c command
		if err := wsjson.Read(p.ctx, p.conn, &c); err != nil {
			return err
		}
		refusal := p.handle(c)
		if refusal == nil {
			continue
		}
		p.resendSettings.Store(true)
		p.resendSessions.Store(true)
		if err := p.send(message{Error: refusal.Error()}); err != nil {
			return err
		}
	}
}

func (p *page) sendUpdates() error {
	ticker := time.NewTicker(stateEvery)
	defer ticker.Stop()
	var sentSettings *settings
	for {
		m := message{State: p.hub.state()}

		settings := p.hub.settings(p.id)
		if p.resendSettings.Swap(false) || !reflect.DeepEqual(settings, sentSettings) {
			m.Settings = settings
			sentSettings = settings
		}
		if err := p.send(m); err != nil {
			return err
		}
		<-ticker.C
	}
}

func (p *page) send(m message) error {
	ctx, cancel := context.WithTimeout(p.ctx, sendTimeout)
	defer cancel()
	return wsjson.Write(ctx, p.conn, m)
}

func (p *page) tellCaughtUp() error { return p.send(message{CaughtUp: true}) }
