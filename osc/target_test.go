package osc

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"facebridge/internal/testenv"
)

func TestANameThatIsUnknownAtFirstIsFoundAndFollowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		defer func() { lookUp = net.DefaultResolver.LookupNetIP }()
		lookUp = func(context.Context, string, string) ([]netip.Addr, error) {
			if host := []byte{0, 1, 0, 2}[min(time.Since(start)/time.Minute, 3)]; host != 0 {
				return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, host})}, nil
			}
			return nil, errors.New("no such host")
		}
		s, err := NewSender("stage.local:9000")
		testenv.Check(t, err)
		defer s.Close()
		testenv.Refused(t, s.Send(&Update{}), "stage.local", "looked up again")
		time.Sleep(3 * time.Second)
		for _, host := range []int{1, 1, 2} { // it is kept while the name is unknown again
			if time.Sleep(time.Minute); s.Targets()[0] != fmt.Sprintf("osc://127.0.0.%d:9000", host) {
				t.Errorf("after %v: %v", time.Since(start), s.Targets())
			}
		}
	})
	_, err := NewSender("192.168.1.300:9000")
	testenv.Refused(t, err, "malformed")
}
