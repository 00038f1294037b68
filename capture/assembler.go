//go:build linux && cgo && !portable

package capture

import (
	"time"

	"github.com/pion/rtp"
	"github.com/pion/rtp/codecs"
)

const (
	resendEvery = 30 * time.Millisecond  // a lost packet is asked for again this often,
	giveUpAfter = 250 * time.Millisecond // and after this long a key frame is asked for instead,
	keyEvery    = 200 * time.Millisecond // at most this often
	maxAhead    = 2048                   // packets waiting for their frame
	maxResend   = 128                    // packets in one request
)

// part is the VP8 data of one packet. Padding has none.
type part struct {
	data        []byte
	first, last bool
}

// assembler puts RTP packets together into whole VP8 frames, in order. After a
// loss that is not repaired it gives nothing until the next key frame, because
// everything between would decode to a garbled picture.
type assembler struct {
	parts      map[uint16]part // nil while waiting for a key frame
	next, end  uint16          // the first packet not handed out yet, and the one after the newest
	stuck      bool
	stuckSince time.Time
	resent     time.Time
	keyAsked   time.Time
}

// push takes a packet and returns the frames that it completes.
func (a *assembler) push(packet *rtp.Packet) (frames [][]byte) {
	var p part
	var vp8 codecs.VP8Packet
	if data, err := vp8.Unmarshal(packet.Payload); err == nil {
		p = part{data, vp8.S == 1 && vp8.PID == 0, packet.Marker}
	}
	number := packet.SequenceNumber
	if a.parts == nil {
		if !p.first || !isKeyFrame(p.data) {
			return nil
		}
		a.parts, a.next, a.end, a.stuck = map[uint16]part{}, number, number, false
	}
	if ahead := int16(number - a.next); ahead < -maxAhead || ahead >= maxAhead {
		a.lose()
		return nil
	} else if ahead < 0 {
		return nil
	}
	a.parts[number] = p
	if int16(number-a.end) >= 0 {
		a.end = number + 1
	}
	for n := a.next; ; n++ {
		p, arrived := a.parts[n]
		if !arrived {
			return frames
		}
		if p.last || n == a.next && p.data == nil {
			var whole []byte
			for ; a.next != n+1; a.next++ {
				whole = append(whole, a.parts[a.next].data...)
				delete(a.parts, a.next)
			}
			if a.stuck = false; whole != nil {
				frames = append(frames, whole)
			}
		}
	}
}

// lose drops everything until the next key frame.
func (a *assembler) lose() { a.parts = nil }

// wants returns what to ask the sender for now: packets to send again, or a key frame.
func (a *assembler) wants(now time.Time) (lost []uint16, keyFrame bool) {
	if a.parts != nil && len(a.parts) < int(a.end-a.next) {
		if !a.stuck {
			a.stuck, a.stuckSince = true, now
		}
		if now.Sub(a.stuckSince) > giveUpAfter {
			a.lose()
		} else if now.Sub(a.resent) >= resendEvery {
			a.resent = now
			for n := a.next; n != a.end && len(lost) < maxResend; n++ {
				if _, arrived := a.parts[n]; !arrived {
					lost = append(lost, n)
				}
			}
		}
	}
	if keyFrame = a.parts == nil && now.Sub(a.keyAsked) >= keyEvery; keyFrame {
		a.keyAsked = now
	}
	return lost, keyFrame
}
