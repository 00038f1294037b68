//go:build !unix

package osc

import (
	"net"
	"time"
)

// refuseToWait bounds the next write's wait for a full buffer, so that a tick is lost rather than late.
func refuseToWait(conn *net.UDPConn) error {
	return conn.SetWriteDeadline(time.Now().Add(5 * time.Millisecond))
}
