package daemon

import (
	"context"
	"slices"
	"time"

	"facebridge/internal/character"
)

const saveLearnedEvery = 30 * time.Second

// keepSavingLearned saves now and then until ctx ends. A failure is logged once, until a save works again.
func (d *daemon) keepSavingLearned(ctx context.Context) {
	failing := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(saveLearnedEvery):
		}
		err := d.loaded.Learned.Save()
		if err != nil && !failing {
			d.console.Log.Warn().Msg(err.Error())
		}
		failing = err != nil
	}
}

// startSavingLearned returns a function that makes the last save, and logs its failure.
func (d *daemon) startSavingLearned() (finish func() error) {
	if d.loaded.Learned == nil {
		return func() error { return nil }
	}
	d.lastSaveDue.Store(true)
	stopSaving := inBackground(d.keepSavingLearned)
	return func() error {
		stopSaving()
		if err := d.loaded.Learned.Save(); err != nil {
			d.console.Log.Error().Msgf("what was learned since the last save is lost: %v", err)
			return ErrLogged
		}
		d.lastSaveDue.Store(false)
		return nil
	}
}

func (d *daemon) followCharacters(ctx context.Context) {
	if err := d.characters.Follow(ctx, d.logReload); err != nil {
		d.console.Log.Warn().Msgf("changes to the character's files will not be noticed: %v", err)
	}
}

func (d *daemon) followStyle(ctx context.Context) {
	err := d.team.WatchStyle(ctx, func(file string, err error) {
		if err != nil {
			d.console.Log.Warn().Msgf("the style stays as it was: %v", err)
		} else {
			d.console.Log.Info().Str("style", file).Msg("reloaded")
		}
	})
	if err != nil {
		d.console.Log.Warn().Msgf("changes to the style will not be noticed: %v", err)
	}
}

// logReload says that the running character's file was put to use as it has just been saved, or why it was not.
func (d *daemon) logReload(name string, err error) {
	if err != nil {
		d.console.Log.Warn().Msgf("the character stays as it was: %v", err)
	} else {
		d.console.Log.Info().Str("character", name).Msg("reloaded")
		d.warnAbout(d.loaded.Performer.Character())
	}
}

func (d *daemon) warnAbout(c character.Character) {
	for _, warning := range c.Warnings {
		d.console.Log.Warn().Msg(warning)
	}
}

// notes returns what an operator should know of how the run is set up.
func (d *daemon) notes() []string {
	if d.keeper.Calibration.IsInherited() {
		return append(slices.Clone(d.keeper.Notes()), "Every face is read with the profile that one person made on the page, in an earlier run: confirm or change that there, or give --calibration auto.")
	}
	return d.keeper.Notes()
}

func (d *daemon) setup() Setup {
	return Setup{CharacterError: d.characters.Status().Chosen.Fault, Notes: d.notes()}
}
