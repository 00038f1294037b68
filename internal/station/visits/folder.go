package visits

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"facebridge/internal/face/table"
	"facebridge/internal/files/userfile"
	"facebridge/internal/input"
)

// Period is the time that a report covers, and the zone whose days and hours it goes by.
type Period struct {
	Zone        *time.Location
	From, Until time.Time // each may be zero; Until is not included
}

func (p Period) contains(t time.Time) bool {
	return !t.Before(p.From) && (p.Until.IsZero() || t.Before(p.Until))
}

// isNear reports whether a recording that starts then may hold part of a visit that starts in the period.
func (p Period) isNear(start time.Time) bool {
	const margin = 24 * time.Hour
	return !start.Before(p.From.Add(-margin)) && (p.Until.IsZero() || start.Before(p.Until.Add(margin)))
}

// ReadFolder sums up the visits in a folder of recordings, one file at a time. What cannot be read is left out,
// and named in the report's warnings.
func ReadFolder(ctx context.Context, folder string, period Period) (*Report, error) {
	files, warnings, err := listRecordings(folder)
	if err != nil {
		return nil, err
	}
	report := &Report{Warnings: warnings, period: period, hours: map[hour]*tally{}}
	// The counter's clock is Unix time, so that a visit goes on from one file into the next.
	counter := Counter{Ended: report.addVisit}
	for _, file := range files {
		if ctx.Err() != nil {
			return nil, errors.New("interrupted")
		}
		if !period.isNear(file.start) {
			continue
		}
		report.addSteps(folder, file.start)
		start := time.Duration(file.start.UnixNano())
		if file.countsOnly {
			counter.End()
			err = report.addCounts(file.path, start)
		} else {
			err = report.addRecording(file.path, start, &counter)
		}
		if err != nil {
			report.Warnings = append(report.Warnings, fmt.Sprintf("a recording is left out: %v", err))
		}
	}
	counter.End()
	switch {
	case len(report.hours) > 0:
		return report, nil
	case len(report.Warnings) > 0:
		return nil, fmt.Errorf("no recording in %s can be read: %s", folder, report.Warnings[0])
	case period.From.IsZero() && period.Until.IsZero():
		return nil, fmt.Errorf("the recordings in %s have no rows", folder)
	}
	return nil, fmt.Errorf("nothing in %s was recorded on those days: its files begin from %s to %s", folder,
		files[0].start.In(period.Zone).Format(time.DateOnly), files[len(files)-1].start.In(period.Zone).Format(time.DateOnly))
}

func (r *Report) addRecording(path string, start time.Duration, counter *Counter) error {
	samples, damage, err := table.ReadRecording(path)
	if damage.Rows > 0 {
		r.Warnings = append(r.Warnings, damage.String())
	}
	for _, s := range spansOf(samples) {
		r.addRecorded(start+s.start, start+s.end)
	}
	for _, s := range samples {
		s.Time += start
		counter.Observe(s)
	}
	return err
}

type recordingFile struct {
	path       string
	start      time.Time
	countsOnly bool // the recording itself has been deleted
}

var beginsWithADate = regexp.MustCompile(`^\d{4}-\d\d-\d\d[Tt]`)

// listRecordings returns the recordings of real people, oldest first. Of a table, its gzipped copy and its counts, it takes the first that there is.
func listRecordings(folder string) (files []recordingFile, warnings []string, err error) {
	if info, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, nil, fmt.Errorf("%s is no folder: name the one that run --record writes into", folder)
	}
	anyScripted := false
	for _, place := range []string{folder, filepath.Join(folder, countsFolder)} {
		entries, err := os.ReadDir(place)
		if errors.Is(err, fs.ErrPermission) {
			return nil, nil, fmt.Errorf("%s may not be read by this user: for the service's recordings, use sudo", place)
		}
		if err != nil && place == folder {
			return nil, nil, err
		}
		for _, entry := range entries {
			path := filepath.Join(place, entry.Name())
			recording, isRecording := input.ParseRecording(path)
			switch {
			case !isRecording && beginsWithADate.MatchString(entry.Name()):
				warnings = append(warnings, fmt.Sprintf("%s is left out: a recording's name must be unchanged, and end in .csv or .csv.gz", path))
			case !isRecording || recording.Events:
			case recording.Scripted:
				anyScripted = true
			default:
				if err := userfile.CheckInput(path); err != nil {
					return nil, nil, err
				}
				files = append(files, recordingFile{path, recording.Start, place != folder})
			}
		}
	}
	slices.SortStableFunc(files, func(a, b recordingFile) int { return a.start.Compare(b.start) })
	files = slices.CompactFunc(files, func(a, b recordingFile) bool { return a.start.Equal(b.start) })
	switch {
	case len(files) > 0:
		return files, warnings, nil
	case anyScripted:
		return nil, nil, fmt.Errorf("%s holds only recordings of the demo or the sliders, which are no visits", folder)
	}
	return nil, nil, fmt.Errorf("%s holds no recordings: name the folder that run --record writes into, with the files' names unchanged", folder)
}
