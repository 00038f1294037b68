package daemon

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"text/tabwriter"
	"time"

	"facebridge/capture"
	"facebridge/ferclient"
	"facebridge/internal/input"
	"facebridge/internal/lstm/kernel"
	"facebridge/internal/pipeline"
	"facebridge/internal/speech/speaker"
	"facebridge/internal/speech/voice"
)

// Doctor checks the files that a run would load, the voice, the face nets, FFmpeg, the cameras and the sound devices.
// It writes a line for each, and returns the first failure.
func Doctor(out io.Writer, files pipeline.Files, faces ferclient.Options) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	var failure error
	report := func(part, result string, err error) {
		verdict := "ok"
		if err != nil {
			verdict, result = "FAIL", err.Error()
			failure = cmp.Or(failure, err)
		}
		fmt.Fprintf(w, "%s\t%s\t%s\n", verdict, part, result)
	}
	report("kernels", kernel.Best().Name(), nil)
	if loaded, err := files.Load(0); err != nil {
		report("files", "", err)
	} else {
		report("team", loaded.TeamName+", trained on "+loaded.TrainedOn, nil)
		report("character", loaded.Performer.Character().Name, nil)
		choice := loaded.Performer.Character().Voice
		switch missing := choice.Missing(); {
		case missing != nil:
			fmt.Fprintf(w, "note\tvoice\ttexts are mouthed in silence, as %v\n", missing)
		case choice.Name != voice.None:
			report("voice", cmp.Or(choice.Name, choice.File), choice.Try())
		}
	}
	nets, landmarks, err := checkNets(faces)
	report("face nets", nets, err)
	if landmarks {
		report("landmarks", "Google's Face Landmarker", nil)
	} else if err == nil {
		fmt.Fprintln(w, "note\tlandmarks\t"+input.NoLandmarker)
	}

	if _, err := exec.LookPath("ffmpeg"); err != nil {
		fmt.Fprintln(w, "note\tFFmpeg\tnot on the PATH, so videos, most streams and any sound but 16-bit WAV cannot be read")
	} else {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		version, err := capture.FFmpeg(ctx)
		report("FFmpeg", version, err)
	}

	cameras := capture.Cameras()
	if len(cameras) == 0 {
		fmt.Fprintln(w, "note\tcameras\t"+input.ThisBuild().NoCamera)
	}
	for _, c := range cameras {
		result, err := checkCamera(c)
		report(fmt.Sprintf("camera:%d", c.Number), result, err)
	}
	listSoundDevices(w)
	return cmp.Or(w.Flush(), failure)
}

// listSoundDevices cannot fail, as only a character with spoken lines needs one.
func listSoundDevices(w io.Writer) {
	devices, err := speaker.Devices(context.Background())
	if err != nil {
		fmt.Fprintf(w, "note\tsound\t%v, so the daemon cannot play lines\n", err)
	}
	for _, d := range devices {
		about := d.System
		if d.Default {
			about += ", its default"
		}
		fmt.Fprintf(w, "ok\tsound\t%s (%s)\n", d.Name, about)
	}
}

// checkNets loads the nets, which runs each of them once.
func checkNets(options ferclient.Options) (names string, landmarks bool, err error) {
	faces, err := ferclient.New(options)
	if err != nil {
		return "", false, err
	}
	defer faces.Close()
	return "BlazeFace and " + faces.Classifier(), faces.Landmarks(), nil
}

func checkCamera(c capture.Camera) (string, error) {
	camera, err := capture.Open("camera:"+c.Path, capture.Options{})
	if err != nil {
		return "", err
	}
	defer camera.Close()
	info := camera.Info()
	granted := fmt.Sprintf("%s at %s: %s %dx%d, %.4g fps", c.Name, c.Path, info.Format, info.Width, info.Height, info.FPS)
	return strings.Join(append([]string{granted}, info.Warnings...), "; "), nil
}
