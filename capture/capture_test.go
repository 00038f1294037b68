//go:build linux && cgo && !portable

package capture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"facebridge/frame"
	"facebridge/internal/testenv"
)

// clip makes two seconds at 10 fps: blue, with a red square in the top left corner.
func clip(t *testing.T, name string, args ...string) string {
	return testenv.FFmpeg(t, name, append([]string{"-f", "lavfi", "-i", "color=blue:96x64:r=10:d=2,drawbox=0:0:32:32:red:fill,noise=alls=8:allf=t"}, args...)...)
}

func readAll(t *testing.T, name string, options Options) (frames []frame.Frame, end error) {
	t.Helper()
	s, err := Open(name, options)
	testenv.Check(t, err)
	defer s.Close()
	for {
		var f frame.Frame
		if err := s.Read(&f); err != nil {
			return frames, err
		}
		frames = append(frames, f)
	}
}

// redCorner counts clockwise from the top left.
func redCorner(f frame.Frame) int {
	for corner, at := range [][2]int{{8, 8}, {f.Width - 8, 8}, {f.Width - 8, f.Height - 8}, {8, f.Height - 8}} {
		if pixel := f.Pix[3*(at[1]*f.Width+at[0]):]; pixel[2] > 200 && pixel[0] < 60 {
			return corner
		}
	}
	return -1
}

func TestVideosGiveEveryFrameOnTimeAndAreRefusedWhenCut(t *testing.T) {
	for name, args := range map[string][]string{
		"a.mp4": nil, "take:1 é.mov": {"-movflags", "faststart"}, "a.mkv": nil, "a.webm": nil, "a.avi": nil, "a.flv": nil, "a.gif": nil,
	} {
		path := clip(t, name, args...)
		frames, end := readAll(t, path, Options{})
		if len(frames) != 20 || !errors.Is(end, io.EOF) || redCorner(frames[0]) != 0 {
			t.Fatalf("%s: %d frames, then %v", name, len(frames), end)
		}
		for i, f := range frames {
			if (f.Time - time.Duration(i)*100*time.Millisecond).Abs() > time.Millisecond {
				t.Errorf("%s: frame %d is at %v", name, i, f.Time)
			}
		}
		whole := testenv.Read(t, path)
		_, err := Open(testenv.File(t, name, whole[:len(whole)*4/5]), Options{})
		testenv.Refused(t, err, "cut short")
	}
}

func TestARecordingOfUnknownLengthIsWhole(t *testing.T) {
	if frames, _ := readAll(t, clip(t, "live.webm", "-live", "1"), Options{}); len(frames) != 20 {
		t.Errorf("%d frames", len(frames))
	}
}

func TestRotation(t *testing.T) {
	plain := clip(t, "a.mp4")
	for quarters := range 4 {
		for _, path := range []string{plain, clip(t, "a.png", "-frames:v", "1")} {
			frames, _ := readAll(t, path, Options{Rotate: 90 * quarters})
			if f := frames[0]; redCorner(f) != quarters || f.Width != []int{96, 64}[quarters%2] {
				t.Errorf("%s turned %d times: %d wide, red in corner %d", path, quarters, f.Width, redCorner(f))
			}
		}
	}
	// The display matrix of a phone held upright: a quarter turn clockwise.
	matrix := func(values ...int32) string {
		b, _ := binary.Append(nil, binary.BigEndian, values)
		return string(b)
	}
	video := testenv.Read(t, plain)
	track := strings.Index(video, "tkhd")
	tagged := video[:track] + strings.Replace(video[track:], matrix(1<<16, 0, 0, 0, 1<<16), matrix(0, 1<<16, 0, -1<<16, 0), 1)
	if frames, _ := readAll(t, testenv.File(t, "phone.mp4", tagged), Options{}); redCorner(frames[0]) != 1 {
		t.Errorf("a tagged clip has red in corner %d", redCorner(frames[0]))
	}
}

func TestAStreamEndsWithAnErrorAndHidesItsPassword(t *testing.T) {
	body := testenv.Read(t, clip(t, "a.mjpeg", "-f", "mpjpeg"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/video" {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, body)
	}))
	defer server.Close()
	address := strings.Replace(server.URL, "//", "//user:secret@", 1)

	frames, end := readAll(t, address+"/video?key=secret", Options{})
	if len(frames) != 20 || redCorner(frames[0]) != 0 {
		t.Errorf("%d frames", len(frames))
	}
	_, missing := Open(address+"/other", Options{})
	testenv.Refused(t, end, "stopped sending")
	testenv.Refused(t, missing, "sends no video")
	if strings.Contains(end.Error()+missing.Error(), "secret") {
		t.Error(end, missing)
	}
}

func TestAFileOnAServerIsAVideo(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(clip(t, "a.mp4")))))
	defer server.Close()
	frames, end := readAll(t, server.URL+"/a.mp4", Options{})
	if len(frames) != 20 || frames[19].Time.Round(time.Millisecond) != 1900*time.Millisecond || !errors.Is(end, io.EOF) {
		t.Errorf("%d frames, then %v", len(frames), end)
	}
}

func TestFaultySources(t *testing.T) {
	jpeg := testenv.Read(t, clip(t, "a.jpg", "-frames:v", "1"))
	huge := []byte(testenv.Read(t, clip(t, "a.png", "-frames:v", "1")))
	copy(huge[16:], bytes.Repeat([]byte{0, 1, 0, 0}, 2))
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))

	for name, want := range map[string]string{
		filepath.Join(t.TempDir(), "gone.mp4"): "does not exist",
		t.TempDir():                            "is a folder",
		os.DevNull:                             "a pipe or a device",
		testenv.File(t, "a.mp4", ""):           "is empty",
		testenv.File(t, "a.mp4", "hello"):      "not a video",
		testenv.File(t, "a.nfo", strings.Repeat("hello\n", 500)):      "not a video",
		testenv.FFmpeg(t, "a.m4a", "-f", "lavfi", "-i", "sine=d=0.2"): "not a video",
		testenv.File(t, "a.jpg", "hello"):                             "not a picture",
		testenv.File(t, "a.JPG", jpeg[:len(jpeg)-100]):                "damaged or cut short",
		testenv.File(t, "a.png", string(huge)):                        "65536×65536, over the limit",
		"rtsp://":                                                     "malformed",
		"camera:" + testenv.File(t, "video0", ""):                     "not a usable camera",
		"camera:" + filepath.Join(t.TempDir(), "video0"):              "no camera is at",
	} {
		_, err := Open(name, Options{})
		testenv.Refused(t, err, want)
	}
	_, err := Open("a.mp4", Options{Rotate: 45})
	testenv.Refused(t, err, "90, 180 or 270")
}
