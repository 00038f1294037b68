package acting

import (
	"context"
	"errors"
	"fmt"

	"facebridge/internal/acting/session"
	"facebridge/internal/team/train"
	"facebridge/models"
)

// StartTraining adds a team that is trained on the takes in use, and then has it judged. It leaves the live team alone.
// Stop and Close keep the best team so far.
func (r *Runner) StartTraining(fromBundled bool) error {
	options := train.Options{Seed: 1, Batches: train.DefaultBatches, Half: true}
	if fromBundled {
		bundled, err := models.BundledTeam()
		if err != nil {
			return err
		}
		options.From = bundled
	}
	return r.withFolder(func(folder *session.Folder) error {
		r.start(r.ctx, TrainingJob, 0, func(ctx context.Context, j *job) (Outcome, error) { return r.train(ctx, j, folder, options) })
		return nil
	})
}

func (r *Runner) train(ctx context.Context, j *job, folder *session.Folder, options train.Options) (Outcome, error) {
	options.Progress = func(batches int, _ float64) {
		j.report(Progress{At: float64(batches), Length: float64(options.Batches)})
	}
	trained, err := folder.Train(ctx, options)
	if errors.Is(err, context.Canceled) {
		return Outcome{Result: Failed, Text: "Stopped before anything was learned, so no team was added."}, nil
	}
	if err != nil {
		return Outcome{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.judging.due = true
	if trained.Stopped {
		return Outcome{Result: Flawed, Text: fmt.Sprintf("Stopped. The best so far is kept as “%s”.", trained.Name)}, nil
	}
	return Outcome{Result: Succeeded, Text: fmt.Sprintf("Training is done, and kept as “%s”.", trained.Name)}, nil
}

// UseTeam makes one of the session's teams, or the bundled one, live, with the style that was learned beside it.
func (r *Runner) UseTeam(name string) error {
	return r.withFolder(func(folder *session.Folder) error {
		team, err := folder.Team(name)
		if err != nil {
			return err
		}
		return r.options.Team.Use(team.File)
	})
}

// UseStartTeam makes the team that the daemon was started with live again.
func (r *Runner) UseStartTeam() error {
	return r.whenIdle(r.options.Team.UseStart)
}

// FollowScene makes the character follow the session's scene while that is open, or ends this.
func (r *Runner) FollowScene(follow bool) error {
	return r.withFolder(func(folder *session.Folder) error {
		if follow {
			r.options.Team.Follow(folder.Scenario)
		} else if r.options.Team.Scene() != nil {
			r.options.Team.Follow(nil)
		}
		return nil
	})
}
