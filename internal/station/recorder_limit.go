package station

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"facebridge/internal/input"
	"facebridge/internal/station/visits"
)

// recordedFile is a table or an events file in the recorder's folder.
type recordedFile struct {
	input.Recording
	path string
	size int64
}

// list returns the recorder's files, oldest first. Those that somebody has packed or renamed are theirs.
func (r *Recorder) list() (files []recordedFile) {
	entries, _ := os.ReadDir(r.folder)
	for _, e := range entries {
		recording, isRecording := input.ParseRecording(e.Name())
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() && isRecording && strings.HasSuffix(e.Name(), ".csv") {
			files = append(files, recordedFile{recording, filepath.Join(r.folder, e.Name()), info.Size()})
		}
	}
	return files
}

func totalSize(files []recordedFile) (total int64) {
	for _, file := range files {
		total += file.size
	}
	return total
}

// makeRoom deletes the oldest recordings until the open pair fits, those of the demo first.
// Real ones never give way to the demo, which is then not recorded. It reports whether the pair may be written.
func (r *Recorder) makeRoom() bool {
	files := slices.DeleteFunc(r.list(), func(f recordedFile) bool { return f.path == r.pair.samples.path || f.path == r.pair.events.path })
	r.finished = totalSize(files)
	fits := func() bool { return r.finished+r.pair.size() <= r.limit }
	deleteOldest := func(scripted bool) {
		var last input.Recording
		for _, file := range files {
			// An events file comes just before its table, and they go together.
			if file.Scripted == scripted && (!fits() || file.Start.Equal(last.Start)) {
				r.delete(file)
				last = file.Recording
			}
		}
	}
	deleteOldest(true)
	if !r.pair.scripted {
		deleteOldest(false)
		return true
	}
	if !fits() && !r.noRoomForDemo {
		r.noRoomForDemo = true
		r.log.Info().Msg("the demo and the sliders are not recorded, as real recordings fill --record-limit")
	}
	return fits()
}

func (r *Recorder) delete(file recordedFile) {
	var err error
	if file.Scripted {
		err = os.Remove(file.path)
	} else {
		err = visits.ReplaceByCounts(file.path)
	}
	if _, statErr := os.Stat(file.path); statErr != nil {
		r.finished -= file.size
		r.log.Info().Str("file", filepath.Base(file.path)).Msg("deleted the oldest recording, to stay within --record-limit")
	}
	if err != nil {
		r.log.Warn().Msg(err.Error())
	}
}
