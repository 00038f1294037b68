//go:build bench

package bench

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"facebridge/internal/testenv"
)

// visitors joins real clips of three people, with an empty scene after each, and speeds them up eight times.
func visitors(b *testing.B) string {
	var args []string
	var filter, joined strings.Builder
	clips := []string{"crying-then-smiling.mp4", "no-face.mp4", "neutral-then-smile.mp4", "no-face.mp4", "walking-up.gif", "no-face.mp4"}
	for i, clip := range clips {
		args = append(args, "-i", testenv.Data(b, "video/"+clip))
		fmt.Fprintf(&filter, "[%d]fps=30,scale=640:480:force_original_aspect_ratio=increase,crop=640:480,setsar=1[v%[1]d];", i)
		fmt.Fprintf(&joined, "[v%d]", i)
	}
	fmt.Fprintf(&filter, "%sconcat=n=%d,setpts=N/240/TB", &joined, len(clips))
	return testenv.FFmpeg(b, "visitors.mp4", append(args, "-filter_complex", filter.String(), "-r", "240", "-pix_fmt", "yuv420p", "-preset", "ultrafast")...)
}

func BenchmarkSoak(b *testing.B) {
	const warm, frames = 15_000, 100_000
	sink, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	testenv.Check(b, err)
	defer sink.Close()
	cmd := exec.CommandContext(b.Context(), testenv.Program(b), "run", "--source", visitors(b), "--loop", "--release", "0.2", "--calibration", "auto",
		"--character", testenv.Path("examples", "wolf.toml"), "--record", b.TempDir(), "--osc", sink.LocalAddr().String(), "--http", "127.0.0.1:0", "--listen", "127.0.0.1:0")
	log, err := cmd.StderrPipe()
	testenv.Check(b, errors.Join(err, cmd.Start()))
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	lines := bufio.NewScanner(log)
	var entry struct{ URL string }
	for entry.URL == "" && lines.Scan() {
		testenv.Check(b, json.Unmarshal(lines.Bytes(), &entry))
	}
	var players atomic.Int64
	go func() {
		for lines.Scan() {
			if strings.Contains(lines.Text(), "new player") {
				players.Add(1)
			}
		}
	}()

	var memory, goroutines, files []float64
	for analysed := 0.0; analysed < warm+frames; time.Sleep(time.Second) {
		response, err := http.Get(entry.URL + "metrics")
		testenv.Check(b, err)
		text, err := io.ReadAll(response.Body)
		testenv.Check(b, errors.Join(err, response.Body.Close()))
		metric := func(name string) (x float64) {
			_, rest, _ := strings.Cut(string(text), "\n"+name+" ")
			_, err := fmt.Sscan(rest, &x)
			testenv.Check(b, err)
			return x
		}
		if analysed = metric("facebridge_frames_total") - metric("facebridge_frames_dropped_total"); analysed > warm {
			memory, goroutines = append(memory, megabytes(b, cmd.Process.Pid)), append(goroutines, metric("go_goroutines"))
			files = append(files, float64(openFiles(cmd.Process.Pid)))
		}
	}
	// Each figure is the median of the first and of the last tenth, as the collector makes memory rise and fall.
	ends := func(series []float64) (first, last float64) {
		n := len(series) / 10
		return slices.Sorted(slices.Values(series[:n]))[n/2], slices.Sorted(slices.Values(series[len(series)-n:]))[n/2]
	}
	fmt.Printf("\n100,000 analysed frames after 15,000 of warm-up, with %d players in all; daemon and decoder\n", players.Load())
	first, last := ends(memory)
	target(b, "resident memory grows under 5%", last < 1.05*first && players.Load() > 100, "%.0f to %.0f MB: %+.1f%%", first, last, 100*(last/first-1))
	first, last = ends(goroutines)
	target(b, "goroutines stay flat", last <= first, "%g to %g", first, last)
	first, last = ends(files)
	target(b, "open files stay flat", last <= first, "%g to %g", first, last)
}
