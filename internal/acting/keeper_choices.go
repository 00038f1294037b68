package acting

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"facebridge/calibration"
	"facebridge/internal/acting/session"
	"facebridge/internal/character"
	"facebridge/internal/face/animation"
	"facebridge/internal/files/userfile"
	"facebridge/internal/input"
	"facebridge/internal/speech/sound"
)

// choices is the Keeper's file. What is large lies in files of its own, which it names.
type choices struct {
	Version     int              `json:"version"`
	Character   *keptCharacter   `json:"character,omitempty"`
	Drafts      []keptDraft      `json:"drafts,omitempty"`
	Team        *string          `json:"team,omitempty"` // its file; empty for the bundled one
	Calibration CalibrationMode  `json:"calibration,omitempty"`
	Profile     string           `json:"profile,omitempty"`
	Performance *keptPerformance `json:"performance,omitempty"`
}

type keptCharacter struct {
	Group Group  `json:"group"`
	Path  string `json:"path"`
}

type keptDraft struct {
	keptCharacter
	Text      string              `json:"text,omitempty"` // of a character that was opened on the page
	Edits     []character.Edit    `json:"edits,omitempty"`
	Texts     map[string]string   `json:"texts,omitempty"`
	Files     map[string]keptFile `json:"files,omitempty"`
	Overrides bool                `json:"overrides,omitempty"`
}

type keptFile struct {
	Held     string    `json:"held"`
	Changed  time.Time `json:"changed"`
	Replaces string    `json:"replaces,omitempty"`
}

type keptPerformance struct {
	Choice
	Movement   string        `json:"movement"`
	Voice      string        `json:"voice,omitempty"`
	VoiceStart time.Duration `json:"voiceStart,omitempty"`
	Shift      time.Duration `json:"shift,omitempty"`
}

// collect brings the choices up to date. Those that a flag has overruled stay, until a page chooses again.
func (k *Keeper) collect() error {
	t := k.Team
	t.mu.Lock()
	switch {
	case t.picked && t.file == "":
		k.choices.Team = new(string)
	case t.picked:
		file := absolute(t.file)
		k.choices.Team = &file
	case !t.start.given:
		k.choices.Team = nil
	}
	t.mu.Unlock()
	return errors.Join(k.collectCharacters(), k.collectCalibration(), k.collectPerformance())
}

func (k *Keeper) collectCharacters() error {
	c := k.Characters
	c.mu.Lock()
	if c.picked {
		k.choices.Character = &keptCharacter{c.chosen.group, c.chosen.path}
	}
	// The drafts of characters that this run has not loaded stay as they are.
	k.choices.Drafts = slices.DeleteFunc(k.choices.Drafts, func(d keptDraft) bool {
		e := c.find(d.Group, d.Path)
		return d.Group == Opened || e != nil && (e.draft != nil || e.copied)
	})
	files := map[string][]byte{}
	for _, e := range c.all {
		if e.edited() || e.group == Opened && e == c.chosen {
			k.choices.Drafts = append(k.choices.Drafts, keptDraftOf(e, files))
		}
	}
	c.mu.Unlock()

	var err error
	for name, data := range files {
		err = errors.Join(err, k.hold(name, func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		}))
	}
	return err
}

// keptDraftOf adds the files that are to be held.
func keptDraftOf(e *entry, files map[string][]byte) keptDraft {
	kept := keptDraft{keptCharacter: keptCharacter{e.group, e.path}, Edits: e.draft.Edits, Texts: e.draft.Texts, Overrides: e.draft.Overrides, Files: map[string]keptFile{}}
	if e.group == Opened {
		kept.Text = string(e.text)
	}
	for name, file := range e.draft.Files {
		held := fmt.Sprintf("%d-%d%s", file.Changed.UnixNano(), len(file.Data), filepath.Ext(name))
		kept.Files[name], files[held] = keptFile{held, file.Changed, file.Replaces}, file.Data
	}
	return kept
}

func (k *Keeper) collectCalibration() error {
	c := k.Calibration
	c.mu.Lock()
	picked, mode, profile := c.picked, c.mode, c.profile
	c.mu.Unlock()
	if !picked {
		return nil
	}
	k.choices.Calibration = mode
	if profile == nil {
		return nil
	}
	k.choices.Profile = fmt.Sprintf("profile-%.16s.toml", session.ProfileID(profile))
	return k.hold(k.choices.Profile, profile.Write)
}

func (k *Keeper) collectPerformance() error {
	p := k.Performance
	p.mu.Lock()
	reviewed := p.earlier
	if p.isAt(Reviewing) {
		reviewed = p.current
	}
	k.choices.Performance = nil
	if reviewed == nil {
		p.mu.Unlock()
		return nil
	}
	reviewed.id = cmp.Or(reviewed.id, rand.Text())
	c := *reviewed
	p.mu.Unlock()

	kept := &keptPerformance{Choice: Choice{c.name, c.text}, Movement: c.id + ".csv", Shift: c.shift}
	k.choices.Performance = kept
	err := k.hold(kept.Movement, func(w io.Writer) error { return animation.Write(w, c.movement) })
	if c.voice == nil {
		return err
	}
	kept.Voice, kept.VoiceStart = c.id+".wav", c.voice.Start
	return errors.Join(err, k.hold(kept.Voice, func(w io.Writer) error {
		return sound.Write(w, c.voice.Sound)
	}))
}

// Flags says which flags were given. Each wins over what a page has chosen.
type Flags struct{ Character, Team, Calibration bool }

// Restore puts the parts back as the pages left them.
func (k *Keeper) Restore(parts Parts, flags Flags) {
	k.Parts = parts
	note := func(what string, err error) {
		if err != nil {
			k.notes = append(k.notes, fmt.Sprintf("%s from the last run is not in use: %v.", what, err))
		}
	}
	k.restoreDrafts()
	note("The character", k.restoreCharacter(flags.Character))
	note("The team", k.restoreTeam(flags.Team))
	note("The calibration", k.restoreCalibration(flags.Calibration))
	note("The performance", k.restorePerformance())
}

func flagWins(flag, chosen string) error {
	return fmt.Errorf("%s wins over %s, which was chosen on the page", flag, chosen)
}

func (k *Keeper) restoreDrafts() {
	c := k.Characters
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, kept := range k.choices.Drafts {
		if kept.Group == Opened {
			e := c.add(Opened, noFiles{}, kept.Path)
			e.fault = c.reload(e, []byte(kept.Text))
			c.opened++
		}
		e := c.find(kept.Group, kept.Path)
		if e == nil || e.prepare() != nil && !c.useLastGood(e) {
			continue
		}
		if err := k.restoreDraft(e, kept); err != nil {
			k.notes = append(k.notes, fmt.Sprintf("The unsaved edits of %s no longer fit its files, and are dropped: %v.", filepath.Base(e.path), err))
		}
	}
}

func (k *Keeper) restoreDraft(e *entry, kept keptDraft) error {
	changes := character.Changes{Edits: kept.Edits, Texts: kept.Texts, Overrides: kept.Overrides, Files: map[string]character.NewFile{}}
	for name, file := range kept.Files {
		data, err := os.ReadFile(k.heldPath(file.Held))
		if err != nil {
			return err
		}
		changes.Files[name] = character.NewFile{Held: userfile.Held{Data: data, Changed: file.Changed}, Replaces: file.Replaces}
	}
	draft, dropped, err := e.draft.Restore(changes)
	if err != nil {
		return err
	}
	return k.Characters.setDraft(e, draft, dropped)
}

func (k *Keeper) restoreCharacter(flagGiven bool) error {
	c, kept := k.Characters, k.choices.Character
	c.mu.Lock()
	defer c.mu.Unlock()
	if kept == nil || kept.Group == Packed {
		return nil
	}
	e := c.find(kept.Group, kept.Path)
	switch {
	case e == c.chosen:
		return nil
	case flagGiven:
		return flagWins("--character", filepath.Base(kept.Path))
	case e == nil && kept.Group == InFolder:
		e = c.takeFile(c.folder.Add(kept.Path))
	}
	if e == nil {
		return fmt.Errorf("%s is no character any more", kept.Path)
	}
	if err := e.prepare(); err != nil {
		e.fault = err
		c.useLastGood(e)
	}
	return c.choose(e)
}

func (k *Keeper) restoreTeam(flagGiven bool) error {
	file := k.choices.Team
	switch {
	case file == nil || k.Team.IsLive(*file) && flagGiven:
		return nil
	case flagGiven:
		return flagWins("--team", cmp.Or(*file, "the bundled team"))
	}
	t := k.Team
	if style := t.start.style; style != "" {
		// Use gives a named style to the team that the run starts with, which this one is.
		defer func() { t.start.file = "" }()
		t.start.file = *file
		k.notes = append(k.notes, "--style wins over the style of the team that was chosen on the page.")
	}
	return t.Use(*file)
}

func (k *Keeper) restoreCalibration(flagGiven bool) error {
	c, mode := k.Calibration, k.choices.Calibration
	if k.choices.Profile != "" && c.profile == nil {
		loaded, err := input.LoadCalibrator(k.heldPath(k.choices.Profile))
		if err != nil {
			return err
		}
		c.profile, _ = loaded.(*calibration.Profile)
	}
	switch {
	case mode == "" || flagGiven && mode == c.mode && mode != CalibrationProfile:
		return nil
	case flagGiven:
		return flagWins("--calibration", string(mode))
	}
	err := c.setMode(mode)
	c.inherited = err == nil && mode == CalibrationProfile
	return err
}

func (k *Keeper) restorePerformance() (err error) {
	kept := k.choices.Performance
	if kept == nil {
		return nil
	}
	c := &performance{serial: 1, id: strings.TrimSuffix(kept.Movement, ".csv"), phase: Reviewing, name: kept.Name, text: kept.Text, shift: kept.Shift}
	c.movement, err = animation.Read(userfile.Disk, k.heldPath(kept.Movement))
	if err == nil && kept.Voice != "" {
		c.withSound, c.voice = true, &Voice{Start: kept.VoiceStart}
		c.voice.Sound, err = sound.Read(userfile.Disk, k.heldPath(kept.Voice))
	}
	if err == nil {
		k.Performance.current, k.Performance.serial = c, c.serial
	}
	return err
}
