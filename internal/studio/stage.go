package studio

import (
	"bytes"
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"facebridge/blendshape"
	"facebridge/internal/character"
	"facebridge/internal/pipeline"
)

const (
	stagePath = "/stage"
	maxStages = 16
	// At this rate no blink and no closing of the lips falls between two messages.
	stageEvery = time.Second / 60
)

// addStageRoutes adds all that the stage's token opens. None of it tells of the player, or changes anything.
func (h *hub) addStageRoutes(routes *http.ServeMux) {
	routes.HandleFunc("GET /stage", func(w http.ResponseWriter, r *http.Request) { servePageFile(w, r, "stage.html") })
	routes.HandleFunc("GET /stage/{file}", func(w http.ResponseWriter, r *http.Request) { servePageFile(w, r, r.PathValue("file")) })
	routes.HandleFunc("GET /stage/socket", h.serveStageSocket)
	routes.HandleFunc("GET /stage/media/{id}", h.serveMedia)
	routes.HandleFunc("GET /stage/sounds/{id}", h.serveSound)
}

// stageMessage is what the daemon sends to a stage. It is no public interface.
type stageMessage struct {
	Look *look `json:"look,omitempty"` // at the start, and after a change
	Pose pose  `json:"pose"`

	Subtitle   string      `json:"subtitle"`
	Voice      *voiceState `json:"voice"`
	PlaysSound bool        `json:"playsSound"` // the daemon does not, so the stage is to
}

// look is what seldom changes about how a character is shown.
type look struct {
	Build      string            `json:"build"` // changes with the page's files
	Shapes     list[string]      `json:"shapes"`
	Avatar     string            `json:"avatar"`     // its address
	AvatarName string            `json:"avatarName"` // empty for the bundled head
	Picture    string            `json:"picture"`    // the background's address, or empty
	Colour     string            `json:"colour"`
	Framing    character.Framing `json:"framing"`
	Subtitles  bool              `json:"subtitles"`
	Speaks     bool              `json:"speaks"` // it may make a sound
	Sounds     list[listedSound] `json:"sounds"` // that may be played
}

func (h *hub) lookOf(c character.Character) look {
	const mediaFolder = "stage/media/"
	l := look{
		Build: pageBuild(), Shapes: blendshape.Names(), Avatar: "stage/bust.glb",
		Colour: c.Stage.Colour, Framing: c.Stage.Framing, Subtitles: c.Stage.Subtitles, Sounds: h.listSounds(c),
		Speaks: h.station.Pipeline.Performer.MakesSound(),
	}
	if avatar := c.Stage.Avatar; avatar != nil {
		l.Avatar, l.AvatarName = mediaFolder+avatar.ID, avatar.Name
	}
	if picture := c.Stage.Picture; picture != nil {
		l.Picture = mediaFolder + picture.ID
	}
	return l
}

// pose is the character's face at one tick.
type pose struct {
	Time      float64            `json:"time"` // seconds
	Character list[rounded]      `json:"character"`
	Weights   list[rounded]      `json:"weights"`
	Rig       map[string]rounded `json:"rig"`
	Head      list[rounded]      `json:"head"` // pitch, yaw and roll
}

func poseOf(u *pipeline.Update) pose {
	p := pose{Time: u.Time.Seconds(), Character: roundAll(u.Character[:]...), Weights: roundAll(u.Weights[:]...), Head: roundAll(u.Head[:]...)}
	if u.Rig != nil {
		p.Rig = map[string]rounded{}
		for _, shape := range u.Rig {
			p.Rig[shape.Name] = rounded(shape.Weight)
		}
	}
	return p
}

// serveStageSocket serves one stage for as long as it stays connected. One that sends anything is hung up on.
func (h *hub) serveStageSocket(w http.ResponseWriter, r *http.Request) {
	open := h.openStages.Add(1)
	defer h.openStages.Add(-1)
	if open > maxStages {
		http.Error(w, "Sixteen stages are open already.", http.StatusServiceUnavailable)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer conn.CloseNow()
	h.sendToStage(conn.CloseRead(h.ctx), conn)
}

func (h *hub) sendToStage(ctx context.Context, conn *websocket.Conn) {
	ticker := time.NewTicker(stageEvery)
	defer ticker.Stop()
	stalled := time.AfterFunc(sendTimeout, func() { _ = conn.CloseNow() })
	defer stalled.Stop()

	var sentLook *look
	var revision int
	for ; ctx.Err() == nil; <-ticker.C {
		update := h.station.LastUpdate()
		m := stageMessage{Pose: poseOf(&update), Subtitle: update.Line.Subtitle, Voice: h.voiceState(&update), PlaysSound: !h.about.PlaysSound()}
		if sentLook == nil || update.Revision != revision {
			revision = update.Revision
			if now := h.lookOf(h.station.Pipeline.Performer.Character()); !reflect.DeepEqual(&now, sentLook) {
				m.Look, sentLook = &now, &now
			}
		}
		stalled.Reset(sendTimeout)
		if wsjson.Write(context.Background(), conn, m) != nil {
			return
		}
	}
}

// serveMedia looks an id up among the running character's files in memory, so no request ever leads to the disk.
func (h *hub) serveMedia(w http.ResponseWriter, r *http.Request) {
	stage := h.station.Pipeline.Performer.Character().Stage
	for _, media := range []*character.Media{stage.Avatar, stage.Picture} {
		if media != nil && media.ID == r.PathValue("id") {
			allowSlowTransfer(w)
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(media.Data))
			return
		}
	}
	http.NotFound(w, r)
}
