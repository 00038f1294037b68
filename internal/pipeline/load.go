package pipeline

import (
	"cmp"
	"io/fs"
	"slices"

	"facebridge/calibration"
	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
	"facebridge/internal/input"
	"facebridge/internal/scenario"
	"facebridge/models"
)

// BundledTeam names that team in place of a file.
const BundledTeam = "bundled"

// Files names what a pipeline is made from. Each may be empty.
type Files struct {
	Team        string // or "bundled"
	Character   string
	Style       string // in place of the character's and the team's own, or "none"
	Calibration string // a profile, "auto" or "none"
	Scenario    string // or the name of a built-in one
	Learned     string
}

// Loaded is a pipeline and what it was made from.
type Loaded struct {
	Pipeline
	TeamName  string  // says so if the team is synthetic
	TeamFile  string  // empty for the bundled team, and for the character's own
	Flaws     []error // of a scenario that takes the place of the character's
	TrainedOn string

	Learned *LearnedFile // nil for none

	team models.Team // without its networks
}

// Load reads the files. The seed is that of the character's blinks, small movements and a learner's tries.
func (f Files) Load(seed uint64) (*Loaded, error) {
	c, err := loadCharacter(f.Character)
	if err != nil {
		return nil, err
	}
	c.Face.Seed = seed
	calibrator, err := input.LoadCalibrator(f.Calibration)
	if err != nil {
		return nil, err
	}
	scene, flaws, err := loadScenario(f.Scenario, c)
	if err != nil {
		return nil, err
	}
	var chosen *models.Team
	if f.Team != "" {
		chosen, err = LoadTeam(userfile.Disk, f.Team)
		if err != nil {
			return nil, err
		}
	}
	p, err := New(chosen, c)
	if err != nil {
		return nil, err
	}
	p.Perceiver.SetCalibrator(calibrator)
	p.Performer.Follow(scene)
	team, name := chosen, f.Team
	if team == nil && c.Team != nil {
		team, name = c.Team.Networks, c.Team.File
	} else if team == nil {
		team, err = models.BundledTeam()
	}
	if err != nil {
		return nil, err
	}
	loaded := &Loaded{Pipeline: p, TeamName: TeamName(name, team), TrainedOn: team.TrainedOn, Flaws: flaws, team: models.Team{Reader: team.Reader}}
	if f.Team != BundledTeam {
		loaded.TeamFile = f.Team
	}
	style, err := LoadStyle(loaded.TeamFile, f.Style)
	if err != nil {
		return nil, err
	}
	style.ofOtherTeam = chosen != nil
	p.Performer.SetStyle(style)
	if f.Learned != "" {
		loaded.Learned, err = openLearned(f.Learned, p.Performer)
	}
	return loaded, err
}

// ReaderWarnings returns a warning for each loaded file that was made with another reader of faces.
func (l *Loaded) ReaderWarnings(reader string) []string {
	warnings := []string{l.team.ReaderWarning(reader)}
	if profile, ok := l.Perceiver.Calibrator().(*calibration.Profile); ok {
		warnings = append(warnings, profile.ReaderWarning(reader))
	}
	return slices.DeleteFunc(warnings, func(warning string) bool { return warning == "" })
}

// TeamName returns what to call the team of a file, or with "" the bundled one.
func TeamName(file string, team *models.Team) string {
	if team.Synthetic {
		return cmp.Or(file, BundledTeam) + " (synthetic)"
	}
	return cmp.Or(file, BundledTeam)
}

// LoadTeam reads a team's file. An empty name, or "bundled", means the bundled team.
func LoadTeam(files fs.FS, name string) (*models.Team, error) {
	if name == "" || name == BundledTeam {
		return models.BundledTeam()
	}
	return models.LoadTeam(files, name)
}

func loadCharacter(path string) (character.Character, error) {
	if path == "" {
		return character.Default(), nil
	}
	return character.Load(userfile.Disk, path)
}

func loadScenario(name string, c character.Character) (s *scenario.Scenario, flaws []error, err error) {
	if name == "" {
		return nil, nil, nil
	}
	s, err = scenario.Load(userfile.Disk, name)
	if err == nil {
		flaws, err = c.CheckScenario(s)
	}
	return s, flaws, err
}
