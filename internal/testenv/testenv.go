// Package testenv finds what tests need outside the repository. A test whose
// needs are not met is skipped with the reason, and CI fails on any skip.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Path returns a path inside the repository.
func Path(parts ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", ".."}, parts...)...)
}

func need(t testing.TB, path, what string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Skip("needs " + what)
	}
	return path
}

// Data returns the path of a file in the test data beside the repository.
func Data(t testing.TB, name string) string {
	t.Helper()
	return need(t, Path("..", "shared", "data", name), "../shared/data/"+name)
}

// Home returns the folder with the runtime library and the face nets, the Face Landmarker among them.
func Home(t testing.TB) string {
	t.Helper()
	need(t, Path("build", "test-home", "nets", "landmarker"), "the face nets: run make test-home")
	return Path("build", "test-home")
}

// ExpressionNet returns the ONNX file of the expression net in Home: face-api's, or its stand-in.
func ExpressionNet(t testing.TB) string {
	t.Helper()
	nets := filepath.Join(Home(t), "nets")
	if strings.Contains(Read(t, filepath.Join(nets, "classifier.toml")), "stand-in.onnx") {
		return filepath.Join(nets, "stand-in.onnx")
	}
	return filepath.Join(nets, "face-api.onnx")
}

// HomeWithoutLandmarker returns a new folder that links to all else in Home.
func HomeWithoutLandmarker(t testing.TB) string {
	t.Helper()
	installed, home := Home(t), t.TempDir()
	Check(t, os.Symlink(filepath.Join(installed, "lib"), filepath.Join(home, "lib")))
	Check(t, os.Mkdir(filepath.Join(home, "nets"), 0o777))
	files, err := filepath.Glob(filepath.Join(installed, "nets", "*.*"))
	Check(t, err)
	for _, file := range files {
		Check(t, os.Symlink(file, filepath.Join(home, "nets", filepath.Base(file))))
	}
	return home
}

// Program returns the path of the built program.
func Program(t testing.TB) string {
	t.Helper()
	return need(t, Path("bin", "facebridge"), "the program: run make build")
}

// Python returns the interpreter that has PyTorch.
func Python(t testing.TB) string {
	t.Helper()
	return need(t, Path("build", "venv", "bin", "python"), "PyTorch: run make test-slow")
}

// Tool returns the path of a program.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skip("needs " + name)
	}
	return path
}

// Run runs a program that must succeed, and returns what it printed.
func Run(t testing.TB, program string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), Tool(t, program), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

// FFmpeg makes a file of the given name in a temporary folder.
func FFmpeg(t testing.TB, name string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Run(t, "ffmpeg", append(append([]string{"-v", "error"}, args...), "file:"+path)...)
	return path
}

// File writes a file of the given name in a temporary folder.
func File(t testing.TB, name, contents string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Check(t, os.WriteFile(path, []byte(contents), 0o666))
	return path
}

// Read returns the contents of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Check(t, err)
	return string(data)
}

// Check ends the test if there is an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// OwnHome returns the environment of a user who has never run the program.
func OwnHome(t testing.TB) []string {
	return []string{"HOME=" + t.TempDir(), "XDG_CONFIG_HOME="}
}
