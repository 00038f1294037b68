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

// Whisper returns whisper.cpp's program, and a model for it.
func Whisper(t testing.TB) (program, model string) {
	t.Helper()
	return Path("build", "whisper", "bin", "whisper-cli"), need(t, Path("build", "whisper", "base.bin"), "Whisper: run make test-slow")
}

// Transcribe returns what Whisper hears in an English recording.
func Transcribe(t testing.TB, file string) string {
	t.Helper()
	program, model := Whisper(t)
	heard, err := exec.CommandContext(t.Context(), program, "-m", model, "-t", "2", "-bs", "1", "-mc", "0", "-np", "-f", FFmpeg(t, "16k.wav", "-i", file, "-ar", "16000")).Output()
	Check(t, err)
	return string(heard)
}
