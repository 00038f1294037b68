package main

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"facebridge/internal/testenv"
)

// filesIn returns the contents of every file below a folder.
func filesIn(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	testenv.Check(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path] = testenv.Read(t, path)
		}
		return err
	}))
	return files
}

// waitUntil waits for something that another process does.
func waitUntil(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience / 3); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never saw %s", what)
		}
	}
}

func TestNoOutputReplacesAnInputOrAnotherOutput(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	testenv.Check(t, os.CopyFS(filepath.Join(folder, "c"), os.DirFS(testenv.Path("internal", "team", "corpus", "testdata", "v1-scenario"))))
	testenv.Check(t, os.CopyFS(filepath.Join(folder, "r"), os.DirFS(testenv.Path("internal", "station", "testdata"))))
	testenv.Check(t, os.Symlink("c/face.csv", filepath.Join(folder, "link.csv")))
	testenv.Check(t, os.WriteFile(filepath.Join(folder, "net.toml"), []byte("version = 1\n"), 0o666))
	const recording = "r/2026-01-02T10-00-00.000Z"
	learner := testenv.Path("examples", "learner.toml")
	before := filesIn(t, folder)

	for _, c := range []struct {
		want string
		args []string
	}{
		{"c/takes.csv is also an input: give -o", []string{"train", "c", "-o", "c/takes.csv"}},
		{"also an input", []string{"train", "c", "-o", "c/../c/corpus.toml"}},
		{"also an input", []string{"train", "c", "-o", "c/actor.toml"}},
		{"also an input", []string{"evaluate", "c", "--team", "bundled", "-o", "c/scenario.toml"}},
		{"also an input", []string{"evaluate", "c", "--team", "bundled", "-o", "link.csv"}},
		{"give --report another name", []string{"evaluate", "c", "--team", "bundled", "--report", "c/takes.csv"}},
		{"name the same file", []string{"evaluate", "c", "--team", "bundled", "--report", "new", "-o", "./c/../new"}},
		{"also an input", []string{"bake", recording + ".csv", "-o", recording + "-events.csv"}},
		{"also an input", []string{"bake", "demo", "--character", learner, "--learned", "new", "-o", "./new"}},
		{"name the same file", []string{"bake", "demo", "-o", "new", "--sound-output", "./new"}},
		{"give --sound-output another name", []string{"bake", "c/face.csv", "--sound-output", "link.csv"}},
		{"also an input", []string{"analyze", "c/face.csv", "--classifier", "net.toml", "-o", "net.toml"}},
	} {
		p := command(t, c.args...)
		if p.finish() != 1 || !strings.Contains(p.log.String(), c.want) {
			t.Errorf("%v: want %q in:\n%s", c.args, c.want, &p.log)
		}
		if !maps.Equal(filesIn(t, folder), before) {
			t.Fatalf("%v has changed the files", c.args)
		}
	}

	// The name of something built in is no file.
	command(t, "scenario", "starter", "--toml", "-o", "starter").succeeds(t)
}

// startEndlessBake returns once the bake is writing rows, which it would do for hours without reading any input.
func startEndlessBake(t *testing.T, out string) *program {
	before := filesIn(t, filepath.Dir(out))
	p := process(t, "bake", testenv.File(t, "gap.csv", tableHeader+"0,1,1,0,0,0,0,0,0\n600000,1,1,0,0,0,0,0,0\n"), "-o", out)
	testenv.Check(t, p.Start())
	waitUntil(t, "the first rows", func() bool {
		temps, _ := filepath.Glob(filepath.Join(filepath.Dir(out), ".facebridge-*"))
		return slices.ContainsFunc(temps, func(path string) bool {
			_, old := before[path]
			info, err := os.Stat(path)
			return !old && err == nil && info.Size() > 0
		})
	})
	return p
}

func TestAnEndedRunLeavesNoFileBehind(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	killed := startEndlessBake(t, filepath.Join(folder, "killed.csv"))
	testenv.Check(t, killed.Process.Kill())
	_ = killed.Wait()

	// This run removes what the killed one left, and the run after it must spare its file.
	running := startEndlessBake(t, filepath.Join(folder, "running.csv"))
	process(t, "scenario", "starter", "-o", filepath.Join(folder, "whole.txt")).succeeds(t)
	if left, _ := os.ReadDir(folder); len(left) != 2 {
		t.Errorf("the folder holds %v, want whole.txt and one temporary file", left)
	}

	testenv.Check(t, running.Process.Signal(syscall.SIGTERM))
	_ = running.Wait()
	if left, _ := os.ReadDir(folder); len(left) != 1 || running.ProcessState.ExitCode() != 1 || !strings.Contains(running.log.String(), "interrupted") {
		t.Errorf("%v, and the folder holds %v\n%s", running.ProcessState, left, &running.log)
	}
}

// A limit on the size of files fails a write just as a full disk does.
func TestAFailedWriteNamesTheUsersFile(t *testing.T) {
	t.Parallel()
	out := testenv.File(t, "out.csv", "old")
	p := process(t, "bake", "demo", "-o", out)
	limit := exec.Command(testenv.Tool(t, "prlimit"), append([]string{"--fsize=10000"}, p.Args...)...)
	p.Path, p.Args = limit.Path, limit.Args
	p.fails(t, "cannot write "+out+": file too large")
	if files := filesIn(t, filepath.Dir(out)); len(files) != 1 || files[out] != "old" {
		t.Errorf("the folder holds %d files", len(files))
	}
}

func TestATableIsNotWrittenUnderAnotherFormatsName(t *testing.T) {
	for name, advice := range map[string]string{"x.MP4": "Record a video", "x.wav": "--sound-output", "x.fbx": "Blender", "x.xlsx": "spreadsheet"} {
		path := filepath.Join(t.TempDir(), name)
		var said bytes.Buffer
		succeeded := execute([]string{"bake", "demo", "-o", path}, io.Discard, &said)
		if _, err := os.Stat(path); succeeded || err == nil || !strings.Contains(said.String(), advice) {
			t.Errorf("%s: %s", name, &said)
		}
	}
}
