//go:build linux && cgo && !portable

package capture

/*
#cgo pkg-config: libjpeg
#include <setjmp.h>
#include <stdio.h>
#include <jpeglib.h>

struct faults { struct jpeg_error_mgr manager; jmp_buf escape; };
static void escape(j_common_ptr jpeg) { longjmp(((struct faults *)jpeg->err)->escape, 1); }
static void hush(j_common_ptr jpeg) {}

// decode_jpeg returns nonzero unless the data is a picture of the given size.
static int decode_jpeg(const unsigned char *data, size_t size, unsigned char *bgr, unsigned width, unsigned height) {
	struct jpeg_decompress_struct jpeg;
	struct faults faults;
	jpeg.err = jpeg_std_error(&faults.manager);
	faults.manager.error_exit = escape;
	faults.manager.output_message = hush;
	jpeg_create_decompress(&jpeg);
	if (setjmp(faults.escape)) {
		jpeg_destroy_decompress(&jpeg);
		return 1;
	}
	jpeg_mem_src(&jpeg, data, size);
	jpeg_read_header(&jpeg, TRUE);
	if (jpeg.image_width != width || jpeg.image_height != height) longjmp(faults.escape, 1);
	jpeg.out_color_space = JCS_EXT_BGR;
	jpeg.do_fancy_upsampling = FALSE;
	jpeg_start_decompress(&jpeg);
	while (jpeg.output_scanline < height) {
		JSAMPROW row = bgr + 3 * (size_t)width * jpeg.output_scanline;
		jpeg_read_scanlines(&jpeg, &row, 1);
	}
	jpeg_destroy_decompress(&jpeg);
	return 0;
}
*/
import "C"

import "facebridge/frame"

// decodeJPEG decodes a camera's picture straight into f. OpenCV would swap its colours in a second pass, and copy it twice.
func decodeJPEG(data []byte, f *frame.Frame, width, height int) bool {
	f.Reset(width, height)
	return len(data) > 0 && len(f.Pix) > 0 &&
		C.decode_jpeg((*C.uchar)(&data[0]), C.size_t(len(data)), (*C.uchar)(&f.Pix[0]), C.uint(width), C.uint(height)) == 0
}
