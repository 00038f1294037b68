package daemon

// Timer slack lets the kernel wake a sleeping thread later, and so less often. On a virtual machine, the
// Go runtime's wake-ups would otherwise cost as much as a face net.
//
// Most are those of its monitor thread, which sleeps for only 20 µs at a time while any goroutine works. A thread
// inherits its slack, and the monitor is the first that the runtime starts, before any Go code runs. So the linker
// sends the runtime's calls of pthread_create here. The monitor starts threads too, and those must not inherit
// its slack: any of them may be the one that waits for the next tick.

/*
#cgo LDFLAGS: -Wl,--wrap=pthread_create
#include <pthread.h>
#include <stdlib.h>
#include <sys/prctl.h>

// These are in nanoseconds.
static const unsigned long
	// The runtime sleeps for whole milliseconds. With this much slack, it seldom needs a second sleep to reach a tick.
	usual_slack = 800000,
	// The monitor frees the processor of a goroutine that waits in C or on a disk, which a tick may need.
	monitor_slack = 5000000,
	// The child process of package decoder has only one busy goroutine.
	decoder_monitor_slack = 50000000;

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
	static int threads;
	unsigned long own_slack = usual_slack, slack = usual_slack;
	if (__atomic_fetch_add(&threads, 1, __ATOMIC_RELAXED) == 0) {
		slack = getenv("FACEBRIDGE_DECODER") ? decoder_monitor_slack : monitor_slack;
	} else {
		own_slack = prctl(PR_GET_TIMERSLACK);
	}
	prctl(PR_SET_TIMERSLACK, slack);
	int failure = __real_pthread_create(thread, attributes, start, argument);
	prctl(PR_SET_TIMERSLACK, own_slack);
	return failure;
}
*/
import "C"
