package visits

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"facebridge/internal/face/table"
	"facebridge/internal/input"
	"facebridge/internal/pipeline"
)

// nodeTally sums up one node of a scene.
type nodeTally struct {
	name       string
	came, left int            // visitors
	answers    map[string]int // how often each edge was taken
}

// stepsOf returns an events file with only the steps of a scene, or "" if there are none.
func stepsOf(path string) (string, error) {
	rows, _, err := table.ReadRecordedEvents(path)
	var text []byte
	for _, row := range rows {
		if _, isStep := pipeline.StepOf(row); isStep {
			text = table.AppendEvent(text, row)
		}
	}
	if text == nil {
		return "", err
	}
	return table.EventsHeader + string(text), err
}

// addSteps adds those of one recording, from the first that there is of its events, their gzipped copy and what was kept of them.
func (r *Report) addSteps(folder string, start time.Time) {
	name := input.RecordingStem(start, false) + input.EventsSuffix
	for _, path := range []string{filepath.Join(folder, name), filepath.Join(folder, name+".gz"), filepath.Join(folder, countsFolder, name)} {
		if _, err := os.Stat(path); err != nil {
			continue
		}
		rows, damage, err := table.ReadRecordedEvents(path)
		if err != nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("a recording's events are left out: %v", err))
		} else if damage.Rows > 0 {
			r.Warnings = append(r.Warnings, damage.String())
		}
		for _, row := range rows {
			if step, isStep := pipeline.StepOf(row); isStep && r.period.contains(start.Add(row.Time)) {
				r.addStep(step)
			}
		}
		return
	}
}

func (r *Report) addStep(step pipeline.SceneStep) {
	if step.From != "" {
		r.node(step.From).answers[step.By+" → "+step.Node]++
	}
	if step.Left {
		r.node(step.Node).left++
	} else if step.IsNew {
		r.node(step.Node).came++
	}
}

func (r *Report) node(name string) *nodeTally {
	if i := slices.IndexFunc(r.nodes, func(n *nodeTally) bool { return n.name == name }); i >= 0 {
		return r.nodes[i]
	}
	r.nodes = append(r.nodes, &nodeTally{name: name, answers: map[string]int{}})
	return r.nodes[len(r.nodes)-1]
}

// nodeTable lists the nodes in the order in which they were first come to, and each one's answers from the most usual down.
func (r *Report) nodeTable() figures {
	nodes := figures{Title: "By node of the scene", Head: []string{"node", "came", "left there", "answers"}}
	for _, n := range r.nodes {
		var answers []string
		for _, answer := range slices.SortedFunc(maps.Keys(n.answers), func(a, b string) int { return cmp.Or(n.answers[b]-n.answers[a], cmp.Compare(a, b)) }) {
			answers = append(answers, fmt.Sprintf("%s: %d", answer, n.answers[answer]))
		}
		nodes.Rows = append(nodes.Rows, []string{n.name, strconv.Itoa(n.came), strconv.Itoa(n.left), strings.Join(answers, ", ")})
	}
	return nodes
}

// WriteNodes writes a CSV row for each node of the scene.
func (r *Report) WriteNodes(w io.Writer) error {
	text := []byte("node,came,left,answers\n")
	for _, row := range r.nodeTable().Rows {
		text = append(append(text, table.AppendText(nil, row...)[len(","):]...), '\n')
	}
	_, err := w.Write(text)
	return err
}
