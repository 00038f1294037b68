package testenv

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// Voice returns the default voice's file.
func Voice(t testing.TB) string {
	t.Helper()
	Tool(t, "espeak-ng")
	return need(t, filepath.Join(Home(t), "voices", "en_US-ljspeech-medium.onnx"), "the default voice: run make build")
}

// Piper returns Piper's own program.
func Piper(t testing.TB) string {
	t.Helper()
	return need(t, Path("build", "peers", "piper", "bin", "piper"), "Piper: run make test-slow")
}

// Transcribe returns what whisper.cpp hears in an English recording.
func Transcribe(t testing.TB, file string) string {
	t.Helper()
	model := need(t, Path("build", "peers", "whisper-base.bin"), "Whisper: run make test-slow")
	const script = `import sys, pywhispercpp.model as whisper
print(*(part.text for part in whisper.Model(sys.argv[1], n_threads=2).transcribe(sys.argv[2], no_context=True)))`
	python := filepath.Join(filepath.Dir(Piper(t)), "python")
	heard, err := exec.CommandContext(t.Context(), python, "-c", script, model, FFmpeg(t, "16k.wav", "-i", file, "-ar", "16000")).Output()
	Check(t, err)
	return string(heard)
}
