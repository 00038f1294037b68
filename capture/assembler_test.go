//go:build linux && cgo && !portable

package capture

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/rtp/codecs"
)

// sendThroughLoss plays a sender at 30 fps over a lossy link, and returns the longest time without a frame.
// It fails if a frame comes out damaged, out of order, or without the one that it depends on.
func sendThroughLoss(t *testing.T, seed uint64, resends bool, loss float64) (longest time.Duration) {
	random := rand.New(rand.NewPCG(seed, 1))
	packetizer := rtp.NewPacketizer(1200, 96, 1, &codecs.VP8Payloader{}, rtp.NewFixedSequencer(65000), 90000)
	var a assembler
	var sent [][]byte
	kept, now, shown, last, wantKey := map[uint16]*rtp.Packet{}, time.Unix(1, 0), time.Unix(1, 0), -1, true
	for range 900 {
		data := make([]byte, 20+random.IntN(5000))
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		if data[0] |= 1; wantKey {
			data[0], wantKey = 0, false
		}
		sent, now = append(sent, data), now.Add(time.Second/30)
		queue := append(packetizer.Packetize(data, 3000), packetizer.GeneratePadding(uint32(random.IntN(2)))...)
		for _, p := range queue {
			if kept[p.SequenceNumber] = p; p.Padding {
				p.Payload = nil
			}
		}
		for i := 0; i < len(queue); i++ {
			if random.Float64() < loss {
				continue
			}
			for _, got := range a.push(queue[i]) {
				n := slices.IndexFunc(sent, func(data []byte) bool { return bytes.Equal(data, got) })
				if n <= last || n > last+1 && !isKeyFrame(got) {
					t.Fatalf("frame %d follows frame %d", n, last)
				}
				last, longest, shown = n, max(longest, now.Sub(shown)), now
			}
			lost, key := a.wants(now)
			wantKey = wantKey || key && random.Float64() >= loss
			for _, number := range lost {
				if resends && random.Float64() >= loss {
					queue = append(queue, kept[number])
				}
			}
		}
	}
	return max(longest, now.Sub(shown))
}

func TestLostPacketsNeverGarbleAndRecoveryIsQuick(t *testing.T) {
	for seed := range uint64(5) {
		if gap := sendThroughLoss(t, seed, true, 0); gap > 34*time.Millisecond {
			t.Errorf("a gap of %v without loss", gap)
		}
		if gap := sendThroughLoss(t, seed, true, 0.05); gap > 500*time.Millisecond {
			t.Errorf("a gap of %v at 5%% loss", gap)
		}
		if gap := sendThroughLoss(t, seed, false, 0.02); gap > time.Second {
			t.Errorf("a gap of %v with key frames alone", gap)
		}
	}
}
