package onnx

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void release(void) { malloc_trim(0); }
#else
static void release(void) {}
#endif
*/
import "C"

// releaseFreedMemory hands back to the system what the C library would keep.
func releaseFreedMemory() { C.release() }
