package acting

import (
	"errors"
	"os"
	"slices"

	"facebridge/internal/acting/session"
	"facebridge/internal/scenario"
)

var errNothingOpen = errors.New("no session is open: start or open one first")

// CreateSession starts a new session and opens it. Its scenario is a built-in one, or a file's name and text.
func (r *Runner) CreateSession(name, scenarioName, text string) error {
	s, err := scenario.Parse(scenarioName, []byte(text))
	if text == "" && slices.Contains(scenario.BuiltIn(), scenarioName) {
		s, err = scenario.Shipped(scenarioName)
	}
	if err == nil {
		err = s.CheckRecordable()
	}
	if err != nil {
		return err
	}
	return r.whenIdle(func() error {
		created, err := session.Create(r.options.Root, name, s)
		if err != nil {
			return err
		}
		return r.open(created)
	})
}

// OpenSession opens one of the sessions under the root, at its first open shot.
func (r *Runner) OpenSession(name string) error {
	return r.whenIdle(func() error { return r.open(name) })
}

// CloseSession leaves no session open.
func (r *Runner) CloseSession() error {
	return r.whenIdle(func() error {
		r.setFolder(nil)
		return nil
	})
}

// DeleteSession deletes one of the sessions under the root, with its takes, videos and teams. None of those stays live.
func (r *Runner) DeleteSession(name string) error {
	return r.whenIdle(func() error {
		path, err := session.Locate(r.options.Root, name)
		if err != nil {
			return err
		}
		if r.folder != nil && r.folder.Path == path {
			r.setFolder(nil)
		}
		if err := r.options.Team.stopUsing(path); err != nil {
			return err
		}
		return os.RemoveAll(path)
	})
}

func (r *Runner) open(name string) error {
	path, err := session.Locate(r.options.Root, name)
	if err != nil {
		return err
	}
	folder, err := session.Open(path, r.options.Reader(r.ctx, path))
	if err != nil {
		return err
	}
	r.setFolder(folder)
	r.selected = folder.NextOpenShot(0)
	return nil
}

// setFolder forgets all that belongs to the session that was open, such as its actor's consent to video.
func (r *Runner) setFolder(folder *session.Folder) {
	r.pauseJudging()
	if r.folder != nil && r.options.Team.Scene() == r.folder.Scenario {
		r.options.Team.Follow(nil)
	}
	r.sessionState = sessionState{folder: folder}
	r.clearOutcome()
}

// SelectShot chooses the shot that is to be recorded next.
func (r *Runner) SelectShot(shot int) error {
	return r.withFolder(func(folder *session.Folder) error {
		if shot < 0 || shot >= len(folder.Shots) {
			return errNoSuchShot
		}
		r.selected = shot
		return nil
	})
}

// DismissLost forgets that a take or clip was lost.
func (r *Runner) DismissLost() error {
	return r.withFolder((*session.Folder).ClearUnfinished)
}
