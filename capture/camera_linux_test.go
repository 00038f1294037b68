//go:build linux && cgo && !portable

package capture

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"syscall"
	"testing"

	"facebridge/frame"
	"facebridge/internal/testenv"
)

func TestChoosingACamera(t *testing.T) {
	cameras := []Camera{
		{Number: 0, Name: "Integrated Camera", Err: explainDevice("/dev/video0", syscall.EBUSY)},
		{Number: 2, Name: "HD Pro Webcam C920"},
		{Number: 4, Name: "HD Webcam C615"},
	}
	for choice, want := range map[string]int{"": 2, "4": 4, "c920": 2} {
		if got, err := chooseCamera(cameras, choice); err != nil || got.Number != want {
			t.Errorf("%q: %+v, %v", choice, got, err)
		}
	}
	for choice, want := range map[string]string{"0": "is busy", "1": "camera:2 (HD Pro Webcam C920)", "webcam": "several cameras match"} {
		_, err := chooseCamera(cameras, choice)
		testenv.Refused(t, err, want)
	}
	if _, err := chooseCamera(nil, ""); !errors.Is(err, ErrNoCamera) {
		t.Error(err)
	}
	if _, err := chooseCamera(cameras[:1], ""); err == nil || errors.Is(err, ErrNoCamera) {
		t.Errorf("a lone busy camera gives %v", err)
	}
}

// The test runs itself again with the simulated driver loaded.
func TestSimulatedCamera(t *testing.T) {
	device := os.Getenv("TEST_CAMERA")
	if device == "" {
		camera := testenv.NewCamera(t, 640, 480, "-i", clip(t, "a.mp4"))
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^TestSimulatedCamera$")
		cmd.Env = append(append(os.Environ(), camera.Env...), "TEST_CAMERA="+camera.Device)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	dev := filepath.Dir(device)
	stable := filepath.Join(dev, "v4l", "by-id", "usb-simulated")
	testenv.Check(t, errors.Join(os.MkdirAll(filepath.Dir(stable), 0o777), os.Symlink(device, stable)))
	if got := camerasIn(dev); !reflect.DeepEqual(got, []Camera{{Name: "Simulated Camera", Path: stable}}) {
		t.Errorf("cameras: %+v", got)
	}

	s, err := Open("camera:"+stable, Options{Exposure: 8})
	testenv.Check(t, err)
	if want := (Info{KindCamera, "Simulated Camera", "MJPG", 640, 480, 30, nil}); !reflect.DeepEqual(s.Info(), want) {
		t.Errorf("granted %+v", s.Info())
	}
	var f frame.Frame
	if err := s.Read(&f); err != nil || f.Width != 640 || redCorner(f) != 0 {
		t.Errorf("a frame %d wide: %v", f.Width, err)
	}
	_, err = Open("camera:"+device, Options{})
	testenv.Refused(t, err, "is busy")
	s.Close()

	s, err = Open("camera:"+device, Options{Width: 1280, Height: 720, FPS: 60, Exposure: 500})
	testenv.Check(t, err)
	defer s.Close()
	if want := []string{
		"asked for 1280x720 and got 640x480", "asked for 60 fps and got 30", "asked for an exposure of 500 ms, which the camera did not take",
	}; !reflect.DeepEqual(s.Info().Warnings, want) {
		t.Errorf("warnings: %q", s.Info().Warnings)
	}
	testenv.Check(t, errors.Join(s.Read(&f), os.Remove(device)))
	testenv.Refused(t, s.Read(&f), "stopped sending")
}
