package studio

import (
	"facebridge/blendshape"
	"facebridge/emotion"
	"facebridge/internal/acting"
	"facebridge/internal/character"
	"facebridge/internal/input"
)

// settings is the shared state that seldom changes. A page is sent it whenever it differs from what that page was
// last sent, so nothing has to announce a change. It is built for every message, and so must be cheap to build.
type settings struct {
	Look       look   `json:"look"`
	VoiceFault string `json:"voiceFault"`
	StageLink  string `json:"stageLink"`

	Source      string       `json:"source"` // what --source names, in words
	Targets     list[string] `json:"targets"`
	Team        string       `json:"team"`
	Style       string       `json:"style"` // the file of the one that is live; empty for none
	Net         string       `json:"net"`
	Browser     bool         `json:"browser"`     // a browser may be the camera
	WebRTC      bool         `json:"webRTC"`      // this build takes video over WebRTC, besides JPEG pictures
	DaemonSound bool         `json:"daemonSound"` // the daemon plays the lines' sounds itself

	Held       *emotion.Label `json:"held"`
	Sliders    emotion.Vector `json:"sliders"`
	StandingIn bool           `json:"standingIn"`

	Notes            list[string] `json:"notes"` // on how the run has started
	InheritedProfile bool         `json:"inheritedProfile"`
	Doing            input.Act    `json:"doing"` // the stand-in's last act
	Graph            sceneGraph   `json:"graph"`
	OwnScene         bool         `json:"ownScene"` // no other scenario takes the place of the character's
	Warnings         list[string] `json:"warnings"` // about the character's files
	CanUndo          bool         `json:"canUndo"`

	Characters     list[acting.ListedCharacter]         `json:"characters"`
	Chosen         acting.ListedCharacter               `json:"chosen"`
	Expressiveness float64                              `json:"expressiveness"`
	Smoothing      float64                              `json:"smoothing"` // seconds
	Poses          table[emotion.Label, blendshape.Mix] `json:"poses"`
	Units          table[string, blendshape.Mix]        `json:"units"`
	Edits          list[character.Edit]                 `json:"edits"`
	Unsaved        int                                  `json:"unsaved"` // those, and other changes
	DroppedEdits   list[character.Edit]                 `json:"droppedEdits"`
	Animations     list[listedAnimation]                `json:"animations"` // by name
	Events         list[string]                         `json:"events"`     // those that the mind answers
	Families       list[string]                         `json:"families"`   // of facts, by prefix

	Calibration acting.CalibrationMode `json:"calibration"`
	Measured    []string               `json:"measured"`  // the profile's expressions; null without a profile
	Attempted   list[string]           `json:"attempted"` // those that were shown for it, legibly or not

	Performance performanceState `json:"performance"`
}

func (h *hub) settings(viewer acting.Owner) *settings {
	characters, mind := h.about.Characters.Status(), h.station.Pipeline.Performer.MindDetails()
	running := characters.Draft.Character
	s := &settings{
		Look:        h.lookOf(running),
		VoiceFault:  errorText(h.station.Pipeline.Performer.VoiceFault()),
		StageLink:   h.stageLink,
		Source:      h.about.Source,
		Targets:     h.about.Targets,
		Team:        h.team.Name(),
		Style:       h.station.Pipeline.Performer.LiveStyle(),
		Net:         h.about.Net,
		Browser:     h.about.Browser,
		WebRTC:      input.ThisBuild().WebRTC,
		DaemonSound: h.about.PlaysSound(),
		Held:        h.hold.Label(),

		Characters:     characters.All,
		Chosen:         characters.Chosen,
		Expressiveness: running.Controller.Expressiveness,
		Smoothing:      running.Face.Smoothing.Seconds(),
		Poses:          running.Face.Poses,
		Units:          running.Face.Units,
		Edits:          characters.Draft.Edits,
		Unsaved:        characters.Draft.Count(),
		DroppedEdits:   characters.Dropped,
		Animations:     h.listAnimations(),
		Events:         mind.Events,
		Families:       mind.Families,

		Attempted:   namesOf(h.calibration.Attempted()),
		Performance: h.performanceState(viewer),
	}
	followed, isOwn := h.station.Pipeline.Performer.Scenario()
	s.Graph, s.OwnScene, s.Warnings, s.CanUndo = h.sceneGraph(followed), isOwn, running.Warnings, characters.CanUndo
	s.Notes, s.InheritedProfile, s.Doing = h.about.Notes, h.calibration.IsInherited(), h.station.Sliders.Doing()
	s.Sliders, s.StandingIn = h.sliders.Status()
	mode, profile := h.calibration.Status()
	s.Calibration = mode
	if profile != nil {
		s.Measured = namesOf(profile.Legible())
	}
	return s
}

func namesOf(labels []emotion.Label) []string {
	names := []string{}
	for _, label := range labels {
		names = append(names, label.String())
	}
	return names
}
