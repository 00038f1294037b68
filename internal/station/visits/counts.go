package visits

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"facebridge/emotion"
	"facebridge/internal/face/table"
	"facebridge/internal/files/sheet"
	"facebridge/internal/files/userfile"
	"facebridge/internal/input"
)

// countsFolder lies in a folder of recordings. It holds what is left of each that was deleted, under the same name.
const countsFolder = "counts"

// span is a time in which the source delivered.
type span struct{ start, end time.Duration }

// spansOf returns the times that a recording covers.
func spansOf(samples []emotion.Sample) (spans []span) {
	const longestPause = 3 * time.Second // a source that delivers leaves a row every second
	for _, s := range samples {
		if len(spans) == 0 || s.Time-spans[len(spans)-1].end > longestPause {
			spans = append(spans, span{start: s.Time})
		}
		spans[len(spans)-1].end = s.Time
	}
	return spans
}

// ReplaceByCounts deletes a recording's table or its events, and keeps only what a report needs: when it recorded, its visits, and the steps of a scene.
func ReplaceByCounts(path string) error {
	count := countsOf
	if strings.HasSuffix(path, input.EventsSuffix) {
		count = stepsOf
	}
	text, countErr := count(path)
	kept := filepath.Join(filepath.Dir(path), countsFolder, filepath.Base(path))
	keep := func() error {
		_ = os.Mkdir(filepath.Dir(kept), 0o777) // If it is still missing, the write reports it.
		return userfile.WriteText(kept, text)
	}
	var keepErr error
	if countErr == nil && text != "" {
		keepErr = keep()
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	if keepErr != nil {
		keepErr = keep() // A full disk has room now.
	}
	if err := cmp.Or(countErr, keepErr); err != nil {
		return fmt.Errorf("the visits of a deleted recording are lost: %w", err)
	}
	return nil
}

// countsOf returns a table of a recording's spans and visits, in seconds from its start.
func countsOf(path string) (string, error) {
	files, _, err := listRecordings(filepath.Dir(path))
	index := slices.IndexFunc(files, func(f recordingFile) bool { return f.path == path })
	if index < 0 {
		return "", cmp.Or(err, fmt.Errorf("%s is no recording", path))
	}
	samples, _, err := table.ReadRecording(path)
	if err != nil {
		return "", err
	}
	text := []byte("what,start,end,smiled\n")
	for _, s := range spansOf(samples) {
		text = fmt.Appendf(text, "recorded,%.4f,%.4f,\n", s.start.Seconds(), s.end.Seconds())
	}
	counter := Counter{Ended: func(v Visit) {
		text = fmt.Appendf(text, "visit,%.4f,%.4f,%t\n", v.Start.Seconds(), v.End.Seconds(), v.Smiled)
	}}
	for _, s := range samples {
		counter.Observe(s)
	}
	counter.followOpenVisit(files[index].start, files[index+1:])
	counter.End()
	return string(text), nil
}

// followOpenVisit reads on in later recordings for as long as the visit under way lasts. The counter's clock began at origin.
func (c *Counter) followOpenVisit(origin time.Time, later []recordingFile) {
	began := c.visit.Start
	for _, next := range later {
		if !c.open || next.countsOnly {
			return
		}
		samples, _, _ := table.ReadRecording(next.path) // A report names a file that cannot be read.
		for _, s := range samples {
			s.Time += next.start.Sub(origin)
			c.Observe(s)
			if !c.open || c.visit.Start != began {
				return
			}
		}
	}
}

// addCounts adds what was kept of a recording that started at a Unix time.
func (r *Report) addCounts(path string, start time.Duration) error {
	s, err := sheet.Open(path, "what", "start", "end", "smiled")
	if err != nil {
		return err
	}
	for row, err := range s.Rows() {
		if err == nil {
			err = r.addCount(row, start)
		}
		if err != nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("a row is left out: %v", err))
		}
	}
	return nil
}

func (r *Report) addCount(row sheet.Row, start time.Duration) error {
	const longest = 366 * 24 * time.Hour
	from, fromErr := row.Seconds("start")
	to, toErr := row.Seconds("end")
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	if from < 0 || to < from || to > longest.Seconds() {
		return row.Errorf("%g to %g s is no span of time", from, to)
	}
	at := func(seconds float64) time.Duration { return start + time.Duration(seconds*float64(time.Second)) }
	if strings.EqualFold(row.Text("what"), "recorded") {
		r.addRecorded(at(from), at(to))
		return nil
	}
	smiled, err := row.Flag("smiled")
	if err == nil {
		r.addVisit(Visit{Start: at(from), End: at(to), Smiled: smiled})
		r.countedUntil = max(r.countedUntil, at(to))
	}
	return err
}
