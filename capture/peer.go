//go:build linux && cgo && !portable

package capture

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v2"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/rtcp"
	"github.com/pion/webrtc/v3"

	"facebridge/frame"
)

var silent = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}

// oneAddressEach shows pion one local address of each family. On a socket for
// every interface it would otherwise make a candidate of each address, all
// reading the same packets by turns, so that no check is ever completed.
type oneAddressEach struct{ ice.UDPMux }

func (m oneAddressEach) GetListenAddresses() []net.Addr {
	seen := map[bool]bool{}
	return slices.DeleteFunc(slices.Clone(m.UDPMux.GetListenAddresses()), func(address net.Addr) bool {
		is4 := address.(*net.UDPAddr).IP.To4() != nil
		defer func() { seen[is4] = true }()
		return seen[is4]
	})
}

// newAPI sets up peers that only answer: they use no STUN or mDNS, and send to no address that has not sent to them.
func newAPI(mux ice.UDPMux) (*webrtc.API, error) {
	settings := webrtc.SettingEngine{LoggerFactory: silent}
	settings.SetLite(true)
	settings.SetICEUDPMux(oneAddressEach{mux})
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetICETimeouts(5*time.Second, 5*time.Second, 2*time.Second)
	settings.SetSRTPReplayProtectionWindow(maxAhead) // a packet that is sent again comes late

	media, feedback := &webrtc.MediaEngine{}, &interceptor.Registry{}
	err := errors.Join(
		media.RegisterCodec(webrtc.RTPCodecParameters{PayloadType: 96, RTPCodecCapability: webrtc.RTPCodecCapability{
			MimeType: webrtc.MimeTypeVP8, ClockRate: 90000,
			RTCPFeedback: []webrtc.RTCPFeedback{{Type: "nack"}, {Type: "nack", Parameter: "pli"}},
		}}, webrtc.RTPCodecTypeVideo),
		webrtc.ConfigureRTCPReports(feedback),
		webrtc.ConfigureTWCCSender(media, feedback),
	)
	return webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(media), webrtc.WithInterceptorRegistry(feedback)), err
}

// peer is the connection with one sender.
type peer struct {
	id         string
	connection *webrtc.PeerConnection
	heard      atomic.Int64 // when the last packet came, in Unix nanoseconds
	receiving  atomic.Bool
}

var (
	candidateLines = regexp.MustCompile(`(?m)^a=(candidate:|end-of-candidates).*\n?`)
	vp8Line        = regexp.MustCompile(`(?mi)^a=rtpmap:(\d+) VP8/90000\r?\n`)
)

// answer takes a sender's offer, and tells it to send to the given addresses.
func (p *peer) answer(offer string, addresses []netip.AddrPort, deliver func(*frame.Frame)) (string, error) {
	if !vp8Line.MatchString(offer) {
		return "", errors.New("it offers no VP8 video")
	}
	p.connection.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		if p.receiving.CompareAndSwap(false, true) { // only the first track
			p.receive(track, deliver)
		}
	})
	// The sender's own addresses are learned from its packets, so names that cannot be resolved do no harm.
	err := p.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: candidateLines.ReplaceAllString(offer, "")})
	if err != nil {
		return "", err
	}
	answer, err := p.connection.CreateAnswer(nil)
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(p.connection)
	if err := p.connection.SetLocalDescription(answer); err != nil {
		return "", err
	}
	<-gathered

	// Without a start rate, Chromium's first seconds are too blurred to read a face in.
	added := []string{"${0}a=fmtp:$1 x-google-start-bitrate=1200;x-google-min-bitrate=400"}
	for i, a := range addresses {
		added = append(added, fmt.Sprintf("a=candidate:%d 1 udp %d %s %d typ host", i+1, 2130706431-256*i, a.Addr(), a.Port()))
	}
	return vp8Line.ReplaceAllString(candidateLines.ReplaceAllString(answer.SDP, ""), strings.Join(added, "\r\n")+"\r\na=end-of-candidates\r\n"), nil
}

func (p *peer) receive(track *webrtc.TrackRemote, deliver func(*frame.Frame)) {
	decoder, err := newVP8()
	if err != nil {
		return
	}
	defer decoder.close()
	var frames assembler
	var picture frame.Frame
	for start := time.Now(); ; {
		packet, _, err := track.ReadRTP()
		if err != nil {
			p.heard.Store(0)
			return
		}
		now := time.Now()
		p.heard.Store(now.UnixNano())
		for _, data := range frames.push(packet) {
			shown, err := decoder.decode(data, &picture)
			if err != nil {
				frames.lose()
				break
			}
			if shown {
				picture.Time = now.Sub(start)
				deliver(&picture)
			}
		}
		// A request that is lost is simply made again.
		switch lost, keyFrame := frames.wants(now); {
		case keyFrame:
			_ = p.connection.WriteRTCP([]rtcp.Packet{&rtcp.PictureLossIndication{MediaSSRC: packet.SSRC}})
		case lost != nil:
			_ = p.connection.WriteRTCP([]rtcp.Packet{&rtcp.TransportLayerNack{MediaSSRC: packet.SSRC, Nacks: rtcp.NackPairsFromSequenceNumbers(lost)}})
		}
	}
}
