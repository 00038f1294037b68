//go:build linux && cgo && !portable

package capture

/*
#include <errno.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>

// query fills in caps and returns 0 for a free camera, or else the reason.
static int query(int fd, struct v4l2_capability *caps) {
	if (ioctl(fd, VIDIOC_QUERYCAP, caps) < 0) return errno;
	__u32 can = caps->capabilities & V4L2_CAP_DEVICE_CAPS ? caps->device_caps : caps->capabilities;
	if (!(can & V4L2_CAP_VIDEO_CAPTURE)) return ENODEV;
	// Asking for no buffers changes nothing, and is refused while another program holds them.
	struct v4l2_requestbuffers none = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
	return ioctl(fd, VIDIOC_REQBUFS, &none) < 0 && errno == EBUSY ? EBUSY : 0;
}
*/
import "C"

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"
)

// Cameras lists the connected cameras by number.
func Cameras() []Camera { return camerasIn("/dev") }

func camerasIn(dev string) (cameras []Camera) {
	stable := map[string]string{}
	links, _ := filepath.Glob(filepath.Join(dev, "v4l", "by-id", "*"))
	for _, link := range links {
		if target, err := filepath.EvalSymlinks(link); err == nil {
			stable[target] = link
		}
	}
	devices, _ := filepath.Glob(filepath.Join(dev, "video*"))
	for _, path := range devices {
		number, err := strconv.Atoi(strings.TrimPrefix(filepath.Base(path), "video"))
		if err != nil {
			continue
		}
		c := probe(path)
		if errors.Is(c.Err, syscall.ENODEV) { // a USB camera has a second device, for metadata
			continue
		}
		c.Number = number
		if link, ok := stable[path]; ok {
			c.Path = link
		}
		cameras = append(cameras, c)
	}
	slices.SortFunc(cameras, func(a, b Camera) int { return a.Number - b.Number })
	return cameras
}

// probe asks the driver, because OpenCV does not say why a camera fails to open.
func probe(path string) Camera {
	c := Camera{Name: filepath.Base(path), Path: path}
	device, err := os.OpenFile(path, os.O_RDWR|syscall.O_NONBLOCK, 0)
	if err == nil {
		defer device.Close()
		var caps C.struct_v4l2_capability
		if errno := C.query(C.int(device.Fd()), &caps); errno != 0 {
			err = syscall.Errno(errno)
		}
		if caps.card[0] != 0 {
			c.Name = C.GoString((*C.char)(unsafe.Pointer(&caps.card[0])))
		}
	}
	c.Err = explainDevice(path, err)
	return c
}
