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
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"facebridge/internal/testenv"
)

// daemon is a running program.
type daemon struct {
	cmd  *exec.Cmd
	wire *net.UDPConn // gets its OSC
	url  string

	players atomic.Int64 // as its log counts them
}

// launch starts the program's run command, and returns once its page is open.
func launch(b *testing.B, env []string, args ...string) *daemon {
	wire, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	testenv.Check(b, err)
	args = append([]string{"run", "--osc", wire.LocalAddr().String(), "--http", "127.0.0.1:0", "--listen", "127.0.0.1:0"}, args...)
	cmd := exec.CommandContext(b.Context(), testenv.Program(b), args...)
	cmd.Env = slices.Concat(os.Environ(), testenv.OwnHome(b), env)
	log, err := cmd.StderrPipe()
	testenv.Check(b, err)
	testenv.Check(b, cmd.Start())

	var entry struct{ URL string }
	lines := bufio.NewScanner(log)
	for entry.URL == "" && lines.Scan() {
		if json.Unmarshal(lines.Bytes(), &entry) != nil {
			b.Fatal(lines.Text())
		}
	}
	d := &daemon{cmd: cmd, wire: wire, url: entry.URL}
	go func() {
		for lines.Scan() {
			if strings.Contains(lines.Text(), "new player") {
				d.players.Add(1)
			}
		}
	}()
	return d
}

func (d *daemon) stop() {
	_ = d.cmd.Process.Kill()
	_ = d.cmd.Wait()
	_ = d.wire.Close()
}

// metrics is the text of a daemon's /metrics.
type metrics string

func (d *daemon) metrics(b *testing.B) metrics {
	response, err := http.Get(d.url + "metrics")
	testenv.Check(b, err)
	text, err := io.ReadAll(response.Body)
	testenv.Check(b, errors.Join(err, response.Body.Close()))
	return metrics(text)
}

func (m metrics) value(b *testing.B, name string) (x float64) {
	_, rest, _ := strings.Cut(string(m), "\n"+name+" ")
	if _, err := fmt.Sscan(rest, &x); err != nil {
		b.Fatalf("%s: %v", name, err)
	}
	return x
}

func (m metrics) analysedFrames(b *testing.B) float64 {
	return m.value(b, "facebridge_frames_total") - m.value(b, "facebridge_frames_dropped_total")
}
