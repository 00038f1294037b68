package models

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// FaceNets holds the paths of the files that reading faces takes.
type FaceNets struct {
	Runtime      string // ONNX Runtime's shared library
	NearDetector string // follows one face in a crop
	FarDetector  string // searches a whole picture
	Classifier   string // the manifest of the expression net
	Landmarker   string // the folder of the Face Landmarker, which is optional; empty if it is not set up
}

// FindFaceNets looks in the lib and nets folders of home. An empty one means Home.
func FindFaceNets(home string) (FaceNets, error) {
	if home == "" {
		var err error
		home, err = Home()
		if err != nil {
			return FaceNets{}, err
		}
	}
	nets := FaceNets{
		Runtime:      RuntimeLibrary(home),
		NearDetector: filepath.Join(home, "nets", "detector-near.onnx"),
		FarDetector:  filepath.Join(home, "nets", "detector-far.onnx"),
		Classifier:   filepath.Join(home, "nets", "classifier.toml"),
	}
	for _, path := range []string{nets.Runtime, nets.NearDetector, nets.FarDetector, nets.Classifier} {
		if _, err := os.Stat(path); err != nil {
			return FaceNets{}, fmt.Errorf("%s is missing: run make build, or set FACEBRIDGE_HOME to the folder that holds lib and nets", path)
		}
	}
	landmarker := filepath.Join(home, "nets", "landmarker")
	if _, err := os.Stat(landmarker); !errors.Is(err, fs.ErrNotExist) {
		nets.Landmarker = landmarker
	}
	return nets, nil
}

// Home returns the folder that holds lib, nets and voices: $FACEBRIDGE_HOME or, without that, the folder of the running program.
func Home() (string, error) {
	if home := os.Getenv("FACEBRIDGE_HOME"); home != "" {
		return home, nil
	}
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err = filepath.EvalSymlinks(program)
	return filepath.Dir(program), err
}

// RuntimeLibrary returns the path of ONNX Runtime's shared library in a home.
func RuntimeLibrary(home string) string {
	name := map[string]string{"windows": "onnxruntime.dll", "darwin": "libonnxruntime.dylib"}[runtime.GOOS]
	return filepath.Join(home, "lib", cmp.Or(name, "libonnxruntime.so.1"))
}
