package studio

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"

	"facebridge/internal/character"
)

// saveCharacter answers "conflict" if the user has to be asked, and else with the file's path.
func (h *hub) saveCharacter(w http.ResponseWriter, r *http.Request) {
	allowSlowTransfer(w)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	switch err := h.about.Characters.Save(r.URL.Query().Has("overwrite")); {
	case errors.Is(err, character.ErrChangedOnDisk):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		_, _ = io.WriteString(w, h.about.Characters.Status().Chosen.Path)
	}
}

// exportPack serves the running character, with its changes and the team that is live.
func (h *hub) exportPack(w http.ResponseWriter, _ *http.Request) {
	allowSlowTransfer(w)
	bundle, err := h.team.Gather(h.about.Characters)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/zip")
	_ = bundle.WritePack(w) // This fails only when the page has gone.
}

func (h *hub) importPack(w http.ResponseWriter, r *http.Request) {
	receiveWhole(w, r, character.MaxPackBytes, h.about.Characters.Import)
}

func (h *hub) receiveAvatar(w http.ResponseWriter, r *http.Request) {
	receiveWhole(w, r, character.MaxMediaBytes, h.about.Characters.UseAvatar)
}

// receiveWhole passes a request's body to use, with the file's name, and answers with any error.
func receiveWhole(w http.ResponseWriter, r *http.Request, limit int64, use func(name string, contents []byte) error) {
	allowSlowTransfer(w)
	name := r.URL.Query().Get("name")
	if r.ContentLength > limit {
		http.Error(w, fmt.Sprintf("%s is larger than the limit of %d MiB for such a file", name, limit>>20), http.StatusRequestEntityTooLarge)
		return
	}
	contents, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if err == nil {
		err = use(name, contents)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

// downloadCharacter serves the running character's file under its own name, with the edits.
func (h *hub) downloadCharacter(w http.ResponseWriter, _ *http.Request) {
	status := h.about.Characters.Status()
	w.Header().Set("Content-Type", "application/toml")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": status.Chosen.File}))
	_, _ = w.Write(status.Draft.Text)
}
