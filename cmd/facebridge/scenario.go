package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"facebridge/internal/acting/session"
	"facebridge/internal/character"
	"facebridge/internal/files/userfile"
	"facebridge/internal/input"
	"facebridge/internal/scenario"
)

type scenarioSettings struct {
	*invocation
	paths, script, draw, shots, source bool
	path, character                    string
	out                                output
}

func scenarioCommand(call *invocation) *cobra.Command {
	s := scenarioSettings{invocation: call}
	cmd := &cobra.Command{
		Use:   "scenario FILE",
		Short: "Check a dialog graph, and write its paths, scripts, drawing or shot list",
		Long:  "Check a dialog graph, and write its paths, scripts, drawing or shot list.\nBuilt in: " + strings.Join(scenario.BuiltIn(), ", ") + ".",
		Example: `  facebridge scenario starter --toml -o mine.toml
  facebridge scenario mine.toml --draw -o mine.svg
  facebridge scenario interrogation --script --path 5`,
		Args: arguments(1),
		RunE: func(_ *cobra.Command, args []string) error { return s.run(args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&s.paths, "paths", false, "list the paths, as CSV")
	flags.BoolVar(&s.script, "script", false, "write the actor's notes and each path's script")
	flags.StringVar(&s.path, "path", "", "write the script of only this `PATH`, by its number or its nodes")
	flags.BoolVar(&s.draw, "draw", false, "draw the graph, as SVG")
	flags.BoolVar(&s.shots, "shots", false, "write the shot list, as CSV; with -o DIR/takes.csv, also its stimuli and pages that play them")
	flags.BoolVar(&s.source, "toml", false, "write the file itself, to start from a built-in scenario")
	flags.StringVar(&s.character, "character", "", "check animations and events against this character `FILE` (default: one beside it that names it)")
	s.out.flag(flags)
	cmd.MarkFlagsMutuallyExclusive("paths", "script", "draw", "shots", "toml")
	cmd.MarkFlagsMutuallyExclusive("paths", "path", "draw", "shots", "toml")
	return cmd
}

func (s *scenarioSettings) run(file string) error {
	files, named := character.ScenarioOf(userfile.Disk, file)
	if named != "" && !slices.Contains(scenario.BuiltIn(), file) {
		s.character, file = cmp.Or(s.character, file), named
	}
	scene, err := scenario.Load(files, file)
	if err != nil {
		return err
	}
	isCheck := !s.draw && !s.source && !s.paths && !s.script && !s.shots && s.path == ""
	switch {
	case isCheck:
		err = s.check(scene, file)
	case !s.draw && !s.source:
		err = scene.CheckRecordable()
	}
	if err != nil {
		return err
	}
	if err := s.writeTo(s.out, func(w io.Writer) error { return s.write(w, scene, filepath.Dir(file)) }); err != nil || !s.shots {
		return err
	}
	return s.writeKit(scene, filepath.Dir(file))
}

// check returns all that is wrong with a scenario, for its character. One that is only for recording needs no character.
func (s *scenarioSettings) check(scene *scenario.Scenario, file string) error {
	c, owner := character.Default(), cmp.Or(s.character, character.OwnerOf(file))
	if owner == "" && !scene.IsScene {
		return nil
	}
	if owner != "" {
		var err error
		c, err = character.LoadWithoutScenario(userfile.Disk, owner)
		if err != nil {
			return err
		}
	}
	flaws, _ := c.CheckScenario(scene)
	s.faults = append(scene.UnknownAnimations(c.AnimationNames()), flaws...)
	if s.faults == nil {
		return nil
	}
	return fmt.Errorf("%s has %d fault(s)", file, len(s.faults))
}

func (s *scenarioSettings) write(w io.Writer, scene *scenario.Scenario, folder string) error {
	var text string
	switch {
	case s.paths:
		return scene.WritePaths(w)
	case s.shots:
		return scene.WriteShots(w)
	case s.path != "":
		p, found := scene.Find(s.path)
		if !found {
			return fmt.Errorf("there is no path %q: --paths lists them", s.path)
		}
		text = scene.Script([]scenario.Path{p})
	case s.script:
		text = scene.Script(scene.Paths)
	case s.draw:
		text = scene.SVG()
	case s.source:
		text = string(scene.Text)
	default:
		text = strings.Join(append([]string{scene.Summary()}, scene.MissingStimuli(folder)...), "\n") + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

// writeKit writes the files that a shot list names, beside it.
func (s *scenarioSettings) writeKit(scene *scenario.Scenario, clipFolder string) error {
	log := s.console.Log
	if !s.out.isFile() {
		log.Info().Msg("add -o FOLDER/takes.csv to write the stimuli that this list names, with pages that play them to the actor")
		return nil
	}
	ctx := s.interruptible()
	folder := filepath.Dir(string(s.out))
	leftOut, err := session.WriteKit(folder, scene, clipFolder, input.CorpusReader(ctx, folder, input.ReadOptions{}, log))
	for _, sentence := range leftOut {
		log.Warn().Msg(sentence)
	}
	if err == nil && leftOut == nil {
		log.Info().Msgf("open each page in %s, and film the actor's answer to it", filepath.Join(folder, "stimuli"))
	}
	return err
}
