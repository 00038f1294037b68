package character

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"facebridge/blendshape"
	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
	"facebridge/internal/scenario"
	"facebridge/models"
)

// Team is the one that a character file names.
type Team struct {
	File      string
	Networks  *models.Team
	Style     *blendshape.Style // its own; may be nil
	StyleFile string
}

// StyleBeside returns the name of a team's own style, which need not exist.
func StyleBeside(teamFile string) string {
	return strings.TrimSuffix(teamFile, filepath.Ext(teamFile)) + ".style"
}

// loadTeam returns nil without a name.
func (l *loader) loadTeam(name string) (*Team, error) {
	if name == "" {
		return nil, nil
	}
	networks, err := loadAsset(l, name, func(path string) (*models.Team, error) { return models.LoadTeam(l.files, path) })
	team := &Team{File: l.stamp(name).path, Networks: networks, StyleFile: l.stamp(StyleBeside(name)).path}
	if _, missing := fs.Stat(l.files, team.StyleFile); err == nil && missing == nil {
		team.Style, err = l.loadStyle(StyleBeside(name))
	}
	return team, err
}

func (l *loader) loadStyle(name string) (*blendshape.Style, error) {
	return loadAsset(l, name, func(path string) (*blendshape.Style, error) { return LoadStyle(l.files, path) })
}

// loadScenario returns nil without a name. A fault within the scenario has that file's line.
func (l *loader) loadScenario(name string, lines tomlfile.KeyLines) (*scenario.Scenario, error) {
	if name == "" || l.skipsScenario {
		return nil, nil
	}
	if err := l.checkExists(name); err != nil {
		return nil, lines.Errorf("scenario", "%w", err)
	}
	return loadAsset(l, name, func(path string) (*scenario.Scenario, error) { return scenario.Load(l.files, path) })
}

// CheckScenario returns what keeps the character from following a scenario, and the flaws that do not.
func (c Character) CheckScenario(s *scenario.Scenario) (flaws []error, err error) {
	return s.Flaws(c.events), errors.Join(s.UnknownAnimations(c.AnimationNames())...)
}

// nodeNames returns those of a scenario, which may be nil.
func nodeNames(s *scenario.Scenario) (names []string) {
	if s == nil {
		return nil
	}
	for _, node := range s.Nodes {
		names = append(names, node.Name)
	}
	return names
}

// LoadWithoutScenario is Load for checking a scenario against the character, which must then not fail because of its own.
func LoadWithoutScenario(files fs.FS, name string) (Character, error) {
	files, path, err := Find(files, name)
	if err != nil {
		return Character{}, err
	}
	text, err := userfile.ReadText(files, path, tomlfile.MaxBytes)
	if err != nil {
		return Character{}, err
	}
	return (&loader{files: files, path: path, made: newAssets(), skipsScenario: true}).parse(text)
}

// OwnerOf returns a character file that lies beside a scenario and names it, or "".
func OwnerOf(scenarioFile string) string {
	for _, path := range tomlFilesIn(filepath.Dir(scenarioFile)) {
		if _, named := ScenarioOf(userfile.Disk, path); named == filepath.Clean(scenarioFile) {
			return path
		}
	}
	return ""
}

// ScenarioOf returns the scenario that a character file, folder or pack names, and the files to read it from. The path is empty for anything else.
func ScenarioOf(files fs.FS, name string) (_ fs.FS, scenarioPath string) {
	within, path, err := Find(files, name)
	if err != nil {
		return files, ""
	}
	text, _ := userfile.ReadText(within, path, tomlfile.MaxBytes) // A fault is reported when it is loaded.
	for _, r := range references(text) {
		if r.key[0] == "scenario" {
			return within, (&loader{files: within, path: path}).stamp(r.name).path
		}
	}
	return files, ""
}
