//go:build bench

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"facebridge/internal/testenv"
)

// family returns the folders in /proc of a process and its children.
func family(pid int) []string {
	folders := []string{fmt.Sprint("/proc/", pid)}
	lists, _ := filepath.Glob(folders[0] + "/task/*/children")
	for _, list := range lists {
		text, _ := os.ReadFile(list) // a thread may have ended
		for child := range strings.FieldsSeq(string(text)) {
			folders = append(folders, "/proc/"+child)
		}
	}
	return folders
}

func cpuTime(b *testing.B, pid int) (total time.Duration) {
	for _, folder := range family(pid) {
		stat := testenv.Read(b, folder+"/stat")
		for _, field := range strings.Fields(stat[strings.LastIndex(stat, ")"):])[12:16] { // with children that have ended
			hundredths, err := strconv.Atoi(field)
			testenv.Check(b, err)
			total += time.Duration(hundredths) * 10 * time.Millisecond
		}
	}
	return total
}

// megabytes is resident memory, in which what the two processes share counts once.
func megabytes(b *testing.B, pid int) (total float64) {
	for _, folder := range family(pid) {
		var kilobytes float64
		_, share, _ := strings.Cut(testenv.Read(b, folder+"/smaps_rollup"), "\nPss:")
		_, err := fmt.Sscan(share, &kilobytes)
		testenv.Check(b, err)
		total += kilobytes * 1024 / 1e6
	}
	return total
}

func openFiles(pid int) (n int) {
	for _, folder := range family(pid) {
		files, _ := os.ReadDir(folder + "/fd")
		n += len(files)
	}
	return n
}
