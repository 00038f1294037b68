package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"facebridge/internal/speech/speaker"
	"facebridge/internal/testenv"
)

// The test binary doubles as the program, for the few runs that are wanted under the race detector.
func TestMain(m *testing.M) {
	if os.Getenv("TEST_AS_PROGRAM") != "" || slices.Contains(os.Args, speaker.ChildFlag) {
		main()
		return
	}
	for _, setting := range append(testenv.NoSound(), "FACEBRIDGE_HOME="+testenv.Path("build", "test-home")) {
		name, value, _ := strings.Cut(setting, "=")
		_ = os.Setenv(name, value)
	}
	os.Exit(m.Run())
}

// patience only stops a test that hangs.
const patience = 5 * time.Minute

// program is a command line, and what it prints.
type program struct {
	*exec.Cmd // nil if it runs in this process
	args      []string
	out, log  bytes.Buffer
}

// command runs in this process, which saves the quarter of a second that loading OpenCV takes.
func command(t *testing.T, args ...string) *program {
	testenv.Home(t)
	if len(args) > 0 && args[0] == "run" { // It remembers its choices, so it must not find the user's.
		args = slices.Insert(slices.Clone(args), 1, "--state", t.TempDir(), "--characters", t.TempDir())
	}
	return &program{args: args}
}

// process is the built program, for a test that needs its signals, its environment or its limits.
func process(t *testing.T, args ...string) *program {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	p := command(t, args...)
	p.Cmd = exec.CommandContext(ctx, testenv.Program(t), args...)
	p.Env, p.Stdout, p.Stderr = append(os.Environ(), testenv.OwnHome(t)...), &p.out, &p.log
	return p
}

func (p *program) underRaceDetector() *program {
	p.Path, p.Env = os.Args[0], append(p.Env, "TEST_AS_PROGRAM=1")
	return p
}

// finish runs the program, or waits for it if it has been started, and returns its exit status.
func (p *program) finish() int {
	switch {
	case p.Cmd == nil && execute(p.args, &p.out, &p.log):
		return 0
	case p.Cmd == nil:
		return 1
	case p.Process == nil:
		_ = p.Run()
	default:
		_ = p.Wait()
	}
	return p.ProcessState.ExitCode()
}

// succeeds finishes the program, and returns its standard output.
func (p *program) succeeds(t *testing.T) string {
	t.Helper()
	if status := p.finish(); status != 0 {
		t.Fatalf("%v: status %d\n%s", p.args, status, &p.log)
	}
	return p.out.String()
}

// stop ends a started program, which must then succeed, and returns its log.
func (p *program) stop(t *testing.T) string {
	t.Helper()
	testenv.Check(t, p.Process.Signal(os.Interrupt))
	p.succeeds(t)
	return p.log.String()
}

var progressLine = regexp.MustCompile(`(?m)^\{"level":"info","done":.*\n`)

// messages returns the log without the reports of progress, which only a slow machine gives.
func (p *program) messages() string { return progressLine.ReplaceAllString(p.log.String(), "") }

// fails expects exit status 1 and one line that says want.
func (p *program) fails(t *testing.T, want string) {
	t.Helper()
	status := p.finish()
	if log := p.messages(); status != 1 || strings.Count(log, "\n") != 1 || !strings.Contains(log, want) || p.out.Len() > 0 {
		t.Errorf("%v: status %d, want one line with %q, got:\n%s%s", p.args, status, want, log, &p.out)
	}
}

// send sends a message with liblo's oscsend.
func send(t *testing.T, to *net.UDPAddr, message ...string) {
	testenv.Run(t, "oscsend", append([]string{"127.0.0.1", fmt.Sprint(to.Port)}, message...)...)
}

// columns reads a table of numbers by column name. An empty cell is NaN.
func columns(t *testing.T, text string) map[string][]float64 {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	testenv.Check(t, err)
	table := map[string][]float64{}
	for _, row := range rows[1:] {
		for i, cell := range row {
			if slices.Contains([]string{"focus", "action", "goal", "say", "animation", "line", "reader", "node"}, rows[0][i]) {
				continue
			}
			x, err := strconv.ParseFloat(cmp.Or(cell, "NaN"), 64)
			testenv.Check(t, err)
			table[rows[0][i]] = append(table[rows[0][i]], x)
		}
	}
	return table
}

// freePort returns a loopback UDP address that nothing listens on.
func freePort(t *testing.T) *net.UDPAddr {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	testenv.Check(t, err)
	defer conn.Close()
	return conn.LocalAddr().(*net.UDPAddr)
}

// tick holds the arguments of each address, as oscdump printed them.
type tick map[string]string

// value returns the first argument of an address.
func (k tick) value(address string) float64 {
	first, _, _ := strings.Cut(k["/facebridge/"+address], " ")
	x, _ := strconv.ParseFloat(first, 64)
	return x
}

// dump is liblo's oscdump, a decoder that shares no code with the sender.
type dump struct {
	address string
	lines   chan string
}

func oscdump(t *testing.T) *dump {
	address := freePort(t)
	d := &dump{address: address.String(), lines: make(chan string, 1<<20)}
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "oscdump"), "-L", fmt.Sprint(address.Port))
	out, err := cmd.StdoutPipe()
	testenv.Check(t, err)
	testenv.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	go func() {
		for lines := bufio.NewScanner(out); lines.Scan(); {
			d.lines <- lines.Text()
		}
		close(d.lines)
	}()
	return d
}

// message returns the next address and its arguments.
func (d *dump) message(t *testing.T, waitingFor string) (address, arguments string) {
	t.Helper()
	select {
	case line, ok := <-d.lines:
		if fields := strings.Fields(line); ok && !strings.Contains(strings.ToLower(line), "nan") {
			return fields[1], strings.Join(fields[min(3, len(fields)):], " ")
		}
		t.Fatalf("oscdump printed %q", line)
	case <-time.After(time.Minute):
		t.Fatalf("nothing more came while waiting for %s", waitingFor)
	}
	return "", ""
}

// await returns the next tick that passes.
func (d *dump) await(t *testing.T, what string, passes func(tick) bool) tick {
	t.Helper()
	for k, end := (tick{}), time.Now().Add(patience/3); ; {
		address, arguments := d.message(t, what)
		if k[address] = arguments; address == "/facebridge/frame" {
			if passes(k) {
				return k
			}
			if time.Now().After(end) {
				t.Fatalf("never saw %s; the last tick was %v", what, k)
			}
			k = tick{}
		}
	}
}

func from(source string) func(tick) bool {
	return func(k tick) bool { return k["/facebridge/source"] == strconv.Quote(source) }
}
