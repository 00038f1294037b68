package scenario

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// Summary says in a line how much there is to record.
func (s *Scenario) Summary() string {
	if s.unrecordable != nil {
		return fmt.Sprintf("%s: %d nodes, %d edges, a scene to perform", s.Name, len(s.Nodes), len(s.Edges))
	}
	shots := s.Shots()
	var length time.Duration
	for _, shot := range shots {
		length += shot.Path.Length()
	}
	return fmt.Sprintf("%s: %d nodes, %d edges, %d paths, %d takes, %.0f minutes of acting",
		s.Name, len(s.Nodes), len(s.Edges), len(s.Paths), len(shots), max(length.Minutes(), 1))
}

// WritePaths writes a CSV row for each path.
func (s *Scenario) WritePaths(w io.Writer) error {
	rows := [][]string{{"number", "path", "seconds"}}
	for i, p := range s.Paths {
		rows = append(rows, []string{strconv.Itoa(i + 1), p.String(), fmt.Sprint(p.Length().Seconds())})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteShots writes the shot list, which is also the takes.csv of the finished corpus.
func (s *Scenario) WriteShots(w io.Writer) error {
	rows := [][]string{{"stimulus", "response", "path", "intensity", "take", "seconds"}}
	for _, shot := range s.Shots() {
		rows = append(rows, []string{
			"stimuli/" + shot.Path.Stem() + ".csv", "takes/" + shot.Stem() + ".csv",
			shot.Path.String(), Intensities[shot.Intensity], strconv.Itoa(shot.Take), fmt.Sprint(shot.Path.Length().Seconds()),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// Script returns the actor's notes, and the lines and directions of each of the paths.
func (s *Scenario) Script(paths []Path) string {
	var b strings.Builder
	line := func(who, text string) {
		if text != "" {
			fmt.Fprintf(&b, "  %-8s %s\n", who, text)
		}
	}
	fmt.Fprintf(&b, "%s\n\n", s.Name)
	for _, note := range s.Notes {
		fmt.Fprintf(&b, "%s\n  %s\n", note.Question, note.Answer)
	}
	if s.Stories != [3]string{} {
		b.WriteString("What is at stake?\n")
	}
	for i, story := range s.Stories {
		line(Intensities[i], story)
	}
	for _, p := range paths {
		fmt.Fprintf(&b, "\nPath %s (%g s)\n", p, p.Length().Seconds())
		line("ACTOR", p[0].From.Actor)
		for _, e := range p {
			line("PLAYER", e.Caption)
			line("", fmt.Sprintf("(%s: %s, %g s)", cmp.Or(e.Action, "react"), e.Emotion, e.Length.Seconds()))
			line("ACTOR", e.To.Actor)
		}
		line("PLAYER", p[len(p)-1].To.Player)
	}
	return b.String()
}
