package acting

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"facebridge/internal/files/userfile"
)

const (
	choicesVersion          = 1
	choicesFile             = "choices.json"
	heldFolder, goodsFolder = "unsaved", "last-good"
	maxChoicesBytes         = 16 << 20
	maxLastGood             = 5
	keepEvery               = 300 * time.Millisecond
)

// Keeper keeps what pages have chosen, and the last good copy of the running character's file, from one run to the next.
// It looks at the parts now and then, so none of them has to know of it.
type Keeper struct {
	folder string    // empty if there is none
	lock   io.Closer // on the choices; nil if they cannot be kept, as when another run has them
	warn   func(error)

	Parts
	choices choices // as they were read, with what has changed since
	written []byte
	good    struct {
		entry *entry
		loads int
	}
	failing bool
	notes   []string
}

// Parts are what a Keeper keeps the state of.
type Parts struct {
	Characters  *Characters
	Team        *Team
	Calibration *Calibration
	Performance *PerformanceCapture
}

// OpenKeeper reads a state folder. It never fails, as a run is of use without one: it warns, and then keeps no choices.
func OpenKeeper(folder string, warn func(error)) *Keeper {
	k := &Keeper{warn: warn, choices: choices{Version: choicesVersion}}
	err := errors.New("there is no home folder: give a folder with --state")
	if folder != "" {
		_ = os.MkdirAll(folder, 0o700) // If it is still missing, the lock reports it.
		err = k.open(folder)
	}
	if errors.Is(err, userfile.ErrLocked) {
		err = fmt.Errorf("another run is using %s: give each its own --state", folder)
	}
	if err != nil {
		k.Close()
		k.choices = choices{}
		k.notes = append(k.notes, "What is chosen on the page will not outlast this run, as "+err.Error()+".")
	}
	return k
}

func (k *Keeper) open(folder string) (err error) {
	path := filepath.Join(folder, choicesFile)
	k.folder = folder
	k.lock, err = userfile.Lock(path)
	if _, missing := os.Stat(path); err != nil || errors.Is(missing, fs.ErrNotExist) {
		k.written, _ = json.MarshalIndent(k.choices, "", " ") // While there is nothing to keep, no file is made.
		return err
	}
	k.written, err = userfile.Read(userfile.Disk, path, maxChoicesBytes)
	switch {
	case err != nil || json.Unmarshal(k.written, &k.choices) != nil:
		return fmt.Errorf("%s is damaged: delete it", path)
	case k.choices.Version > choicesVersion:
		return fmt.Errorf("%s is of a newer facebridge", path)
	}
	return nil
}

// Close lets another run use the folder.
func (k *Keeper) Close() {
	if k.lock != nil {
		_ = k.lock.Close()
		k.lock = nil
	}
}

// Notes returns what a user should know of how this run has started. They do not change after Restore.
func (k *Keeper) Notes() []string { return k.notes }

func (k *Keeper) goodPath(characterFile string) string {
	return filepath.Join(k.folder, goodsFolder, fmt.Sprintf("%.8x.zip", sha256.Sum256([]byte(absolute(characterFile)))))
}

// LastGood returns a pack of a character file as it last loaded, or "".
func (k *Keeper) LastGood(characterFile string) string {
	if _, err := os.Stat(k.goodPath(characterFile)); k.folder == "" || err != nil {
		return ""
	}
	return k.goodPath(characterFile)
}

// Run writes down each change until ctx ends, and then once more.
func (k *Keeper) Run(ctx context.Context) {
	for running := k.folder != ""; running; {
		select {
		case <-ctx.Done():
			running = false
		case <-time.After(keepEvery):
		}
		err := errors.Join(k.keepChoices(), k.keepLastGood())
		if err != nil && !k.failing {
			k.warn(fmt.Errorf("what is chosen on the page may not outlast this run: %w", err))
		}
		k.failing = err != nil
	}
}

func (k *Keeper) keepChoices() error {
	if k.lock == nil {
		return nil
	}
	if err := k.collect(); err != nil {
		return err
	}
	text, err := json.MarshalIndent(k.choices, "", " ")
	if err != nil || bytes.Equal(text, k.written) {
		return err
	}
	if err := userfile.WriteSecret(filepath.Join(k.folder, choicesFile), text); err != nil {
		return err
	}
	k.written = text
	entries, _ := os.ReadDir(filepath.Join(k.folder, heldFolder)) // There may be none.
	for _, entry := range entries {
		if !bytes.Contains(text, []byte(entry.Name())) {
			err = errors.Join(err, os.Remove(k.heldPath(entry.Name())))
		}
	}
	return err
}

func (k *Keeper) heldPath(name string) string {
	return filepath.Join(k.folder, heldFolder, filepath.Base(name))
}

// hold writes a file that the choices name, unless it is there. A name always stands for the same contents.
func (k *Keeper) hold(name string, write func(io.Writer) error) error {
	if _, err := os.Stat(k.heldPath(name)); err == nil {
		return nil
	}
	_ = os.MkdirAll(filepath.Dir(k.heldPath(name)), 0o700) // If it is still missing, the write reports it.
	return userfile.Write(k.heldPath(name), write)
}

func (k *Keeper) keepLastGood() error {
	c := k.Characters
	c.mu.Lock()
	e := c.chosen
	draft, loads, path := e.draft, e.loads, e.path
	isDue := e.group == InFolder && e.fault == nil && !e.isLastGood && (e != k.good.entry || loads != k.good.loads)
	c.mu.Unlock()
	if !isDue {
		return nil
	}
	k.good.entry, k.good.loads = e, loads
	bundle, err := draft.GatherSaved()
	if err != nil {
		return nil //nolint:nilerr // A file is being changed, and the reload that follows brings another try.
	}
	folder := filepath.Dir(k.goodPath(path))
	_ = os.MkdirAll(folder, 0o700) // If it is still missing, the write reports it.
	if err := userfile.Write(k.goodPath(path), bundle.WritePack); err != nil {
		return err
	}
	return removeOldest(folder, maxLastGood)
}

func removeOldest(folder string, kept int) (err error) {
	entries, _ := os.ReadDir(folder)
	var packs []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), ".zip") {
			packs = append(packs, info)
		}
	}
	slices.SortFunc(packs, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, pack := range packs[min(kept, len(packs)):] {
		err = errors.Join(err, os.Remove(filepath.Join(folder, pack.Name())))
	}
	return err
}
