package studio

import (
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
)

// convertVideo takes the stage as a page has recorded it, and answers with an MP4 file that any phone plays.
func convertVideo(w http.ResponseWriter, r *http.Request) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		http.Error(w, "FFmpeg is not installed.", http.StatusNotImplemented)
		return
	}
	receiveFile(w, r, func(_ string, recorded io.Reader) error {
		folder, err := os.MkdirTemp("", "facebridge-video-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		converted := filepath.Join(folder, "video.mp4") // Its index goes to the front, which a pipe would not allow.
		cmd := exec.CommandContext(r.Context(), "ffmpeg", "-nostdin", "-v", "error", "-protocol_whitelist", "pipe", "-i", "pipe:0",
			"-vf", "fps=30,format=yuv420p", "-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-threads", "1",
			"-af", "aresample=async=1:first_pts=0", "-c:a", "aac", "-movflags", "+faststart", converted)
		cmd.Stdin = recorded
		if cmd.Run() != nil {
			return errors.New("FFmpeg could not convert it")
		}
		http.ServeFile(w, r, converted)
		return nil
	})
}
