package main

import (
	"errors"
	"net/netip"
	"strings"

	"github.com/spf13/pflag"

	"facebridge/internal/daemon"
)

// pageFlags adds the settings of the studio page.
func pageFlags(flags *pflag.FlagSet, f *daemon.PageOptions) {
	flags.StringVar(&f.Address, "http", "", "serve the studio page on `ADDR`, or off; 0.0.0.0:8420 opens it to phones (default "+daemon.DefaultPageAddress+")")
	flags.BoolVar(&f.Browse, "open", false, "open that page in the browser")
	flags.StringVar(&f.Corpora, "corpora", "", "keep what an actor records on the page in `DIR` (default ~/facebridge-takes)")
	flags.StringVar(&f.Characters, "characters", "", "keep the characters that the page copies or imports in `DIR` (default ~/facebridge-characters)")
	flags.Uint16Var(&f.VideoPort, "webrtc-port", 0, "take a browser's video on this UDP `PORT` (default: the page's number)")
	flags.Var(parsed{"IP[:PORT]", "", func(list string) error {
		for text := range strings.SplitSeq(list, ",") {
			address, err := netip.ParseAddrPort(text)
			if ip, ipErr := netip.ParseAddr(text); ipErr == nil {
				address, err = netip.AddrPortFrom(ip, 0), nil
			}
			if err != nil {
				return errors.New("give an IP address, with or without a port")
			}
			f.Advertise = append(f.Advertise, address)
		}
		return nil
	}}, "advertise", "tell browsers to send their video here, as from outside a container; repeat for several")
	flags.StringVar(&f.Certificate, "tls-cert", "", "the page's certificate `FILE` (default: a generated one, on a network)")
	flags.StringVar(&f.Key, "tls-key", "", "that certificate's key `FILE`")
	flags.StringVar(&f.State, "state", "", "keep the tokens, the certificate, the page's choices and the last good character in `DIR` (default ~/.config/facebridge)")
}
