//go:build bench

package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"facebridge/internal/testenv"
)

// tenWords returns sentences that differ, so that none is in the cache.
func tenWords() (sentences []string) {
	for who := range strings.FieldsSeq("Bob Ann Tom Eve Max Sue") {
		sentences = append(sentences, "Maybe "+who+" will buy my map before the shop closes.")
	}
	return sentences
}

// pipersWaits returns how long Piper's program takes from each line of text to the first of its sound.
func pipersWaits(b *testing.B) (waits []time.Duration) {
	piper := exec.CommandContext(b.Context(), testenv.Piper(b), "-m", testenv.Voice(b), "--output-raw")
	text, err := piper.StdinPipe()
	testenv.Check(b, err)
	sound, err := piper.StdoutPipe()
	testenv.Check(b, err)
	testenv.Check(b, piper.Start())
	arrivals := make(chan time.Time, 1<<12)
	go func() {
		for raw := bufio.NewReader(sound); ; {
			if _, err := raw.Discard(4096); err != nil {
				return
			}
			arrivals <- time.Now()
		}
	}()
	for _, sentence := range tenWords() {
		began := time.Now()
		fmt.Fprintln(text, sentence)
		waits = append(waits, (<-arrivals).Sub(began))
		time.Sleep(300 * time.Millisecond)
		for len(arrivals) > 0 {
			<-arrivals
		}
	}
	testenv.Check(b, text.Close())
	testenv.Check(b, piper.Wait())
	return waits[1:] // The first includes loading the voice.
}

// speak posts a text, and reads the wire until the line has ended. It returns when its sound was made, and when that began.
func (d *daemon) speak(b *testing.B, text string, onTick func(at time.Time)) (made, heard time.Duration) {
	began, ended := time.Now(), make(chan struct{})
	go func() {
		defer close(ended)
		if response, err := http.Post(d.url+"speak", "text/plain", strings.NewReader(text)); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			_ = response.Body.Close()
		}
	}()
	datagram := make([]byte, 2048)
	for rested := time.Duration(0); rested < 400*time.Millisecond; {
		n, err := d.wire.Read(datagram)
		testenv.Check(b, err)
		has := func(part string) bool { return bytes.Contains(datagram[:n], []byte(part)) }
		if made == 0 && has("/facebridge/line/sound") {
			made = time.Since(began)
		}
		if heard == 0 && has("/facebridge/say") {
			heard = time.Since(began)
		}
		if has("/facebridge/frame") {
			onTick(time.Now())
			select {
			case <-ended:
				rested += time.Second / 60
			default:
			}
		}
	}
	return made, heard
}

func BenchmarkVoice(b *testing.B) {
	pipers := Quantile(pipersWaits(b), 0.5)
	fmt.Println("\nFrom POST /speak to the first sound of ten words, beside Piper's program with its voice loaded")
	d := launch(b, testenv.NoSound(), "--source", "demo")
	var mades, heards []time.Duration
	for _, sentence := range tenWords() {
		made, heard := d.speak(b, sentence, func(time.Time) {})
		mades, heards = append(mades, made), append(heards, heard)
	}
	d.stop()
	made, heard := Quantile(mades[1:], 0.5), Quantile(heards[1:], 0.5)
	Target(b, "until a device has it: no later than Piper", made <= pipers, "%.2f of its %.0f ms", MS(made)/MS(pipers), MS(pipers))
	Figure("until it is heard, with the lips; the aim is 400 ms", "%.0f ms", MS(heard))

	fmt.Println("\nThe daemon, while it follows a video and makes speech")
	d = launch(b, testenv.NoSound(), "--source", testenv.Data(b, "video/neutral-then-smile.mp4"), "--loop")
	defer d.stop()
	var first, last time.Time
	var ticks int
	var longest time.Duration
	var most float64
	d.speak(b, "Ready.", func(time.Time) { most = max(most, megabytes(b, d.cmd.Process.Pid)) })
	d.speak(b, strings.Join(tenWords()[:1], " ")+strings.Repeat(" and so the story went on and on", 5), func(at time.Time) {
		if ticks++; ticks == 1 {
			first, last = at, at
		}
		longest, last = max(longest, at.Sub(last)), at
	})
	most = max(most, megabytes(b, d.cmd.Process.Pid))
	missed := int(last.Sub(first).Seconds()*60+0.5) + 1 - ticks
	Target(b, "no tick is missed", missed <= 0, "%d of %d; the longest gap is %.0f ms", max(missed, 0), ticks, MS(longest))
	Target(b, "memory: under 450 MB", most < 450, "%.0f MB", most)
}
