package testenv

import (
	"os"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"testing"
)

// Refused fails the test unless err is one line that has all the given parts.
func Refused(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error, want one with %q", parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("error %q, want one line with %q", err, part)
		}
	}
}

// Allocated returns how many bytes the whole program allocated during a call. Small objects may be counted late.
func Allocated(call func()) uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	before := sample[0].Value.Uint64()
	call()
	metrics.Read(sample)
	return sample[0].Value.Uint64() - before
}

// Scratch returns a function that puts a fuzzer's input in a file.
func Scratch(f *testing.F, name string) func(testing.TB, []byte) string {
	path := filepath.Join(f.TempDir(), name)
	return func(t testing.TB, data []byte) string {
		Check(t, os.WriteFile(path, data, 0o666))
		return path
	}
}
