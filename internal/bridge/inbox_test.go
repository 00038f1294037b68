package bridge

import (
	"fmt"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"facebridge/osc"
)

type mail chan osc.Message

func (mail) Refused() uint64 { return 7 }

func (m mail) Receive() (osc.Message, error) {
	if message, ok := <-m; ok {
		return message, nil
	}
	return nil, net.ErrClosed
}

func TestReceiversAreAliveWhileTheyBeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		live, in := NewLive(newPipeline(t)), make(mail)
		defer close(in)
		go live.Listen(in, false)
		in <- osc.Heartbeat{Name: "Unity"}
		time.Sleep(2 * time.Second)
		in <- osc.Heartbeat{Name: "Blender"}
		in <- osc.Event{Name: "gift"}
		for _, want := range [][]string{{"Blender", "Unity"}, {"Blender"}, nil} {
			synctest.Wait()
			if s := live.Status(); !slices.Equal(s.Receivers, want) || s.Events != 1 || s.Refused != 7 {
				t.Errorf("%q, %d events, %d refused; want %q", s.Receivers, s.Events, s.Refused, want)
			}
			time.Sleep(2 * time.Second)
		}
		for i := range 1000 {
			in <- osc.Heartbeat{Name: fmt.Sprint(i)}
		}
		if n := len(live.Status().Receivers); n != maxReceivers {
			t.Errorf("%d receivers are kept", n)
		}
	})
}
