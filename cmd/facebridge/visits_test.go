package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"facebridge/internal/testenv"
)

func TestVisitsReadsTheReleasesRecordingInEachFormat(t *testing.T) {
	t.Parallel()
	const name = "2026-12-26T09-27-51.648Z.csv"
	recording := testenv.File(t, name, testenv.Read(t, "testdata/release/0.1.0/recording/"+name))
	folder := filepath.Dir(recording)
	for file, want := range map[string]string{"v.CSV": "\n2026-12-25,23,1,", "v.html": "<svg", "v.txt": "2026-12-25 Fri"} {
		out := filepath.Join(folder, file)
		command(t, "visits", folder, "--zone", "Pacific/Honolulu", "--from", "2026-12-25", "--to", "2026-12-25", "-o", out).succeeds(t)
		if got := testenv.Read(t, out); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", file, want, got)
		}
	}
	command(t, "visits", folder, "-o", recording).fails(t, "is also an input")
	command(t, "visits", folder, "--zone", "Mars").fails(t, "Europe/Berlin")
	command(t, "visits", folder, "--from", "1/2/2030").fails(t, "year, month and day")
	command(t, "visits", folder, "--from", "2030-01-02", "--to", "2030-01-01").fails(t, "swap them")
	command(t, "visits", folder, "--format", "pdf").fails(t, "table, csv, html or nodes")
}

func TestVisitsFollowsSummerTime(t *testing.T) {
	t.Parallel()
	const visit = "time,face,neutral,happy,sad,angry,surprised,scared,disgusted\n0,1,1,0,0,0,0,0,0\n2,1,1,0,0,0,0,0,0\n"
	folder := t.TempDir()
	// In that night, Berlin's clocks go back from three to two.
	for _, start := range []string{"2030-10-26T10-30", "2030-10-27T00-30", "2030-10-27T01-30", "2030-10-27T10-30"} {
		testenv.Check(t, os.WriteFile(filepath.Join(folder, start+"-00.000Z.csv"), []byte(visit), 0o666))
	}
	_, rows, _ := strings.Cut(command(t, "visits", folder, "--zone", "Europe/Berlin", "--format", "csv").succeeds(t), "\n")
	if want := "2030-10-26,12,1,2.0,2.0,0,0.00,2.0\n2030-10-27,2,2,4.0,2.0,0,0.00,4.0\n2030-10-27,11,1,2.0,2.0,0,0.00,2.0\n"; rows != want {
		t.Errorf("got:\n%s", rows)
	}
}
