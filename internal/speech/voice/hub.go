package voice

import (
	"cmp"
	"context"
	"crypto/md5"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"facebridge/internal/files/userfile"
)

// Listed is one of Piper's voices on the model hub.
type Listed struct {
	Name  string `json:"key"`
	Files map[string]struct {
		Bytes int64  `json:"size_bytes"`
		MD5   string `json:"md5_digest"`
	}
}

const (
	publicHub, repository = "https://huggingface.co", "/rhasspy/piper-voices"
	cardEnding            = "MODEL_CARD"
)

var errNotOnHub = errors.New("the model hub does not have")

// fetch copies a file of Piper's voices from the hub, or from the mirror that $HF_ENDPOINT names.
func fetch(ctx context.Context, file string, limit int64, to io.Writer) error {
	hub := strings.TrimSuffix(cmp.Or(os.Getenv("HF_ENDPOINT"), publicHub), "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, hub+repository+"/resolve/main/"+file, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err == nil {
		defer response.Body.Close()
		if response.StatusCode == http.StatusNotFound {
			return fmt.Errorf("%w %s", errNotOnHub, path.Base(file))
		}
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("the model hub answers %q for %s", response.Status, path.Base(file))
		}
		_, err = io.Copy(to, io.LimitReader(response.Body, limit))
	}
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if err != nil {
		return fmt.Errorf("cannot download %s: %w", path.Base(file), err)
	}
	return nil
}

// LookUp finds a voice in the hub's list.
func LookUp(ctx context.Context, name string) (Listed, error) {
	const maxListBytes = 16 << 20
	var text strings.Builder
	if err := fetch(ctx, "voices.json", maxListBytes, &text); err != nil {
		return Listed{}, err
	}
	var all map[string]Listed
	if err := json.Unmarshal([]byte(text.String()), &all); err != nil {
		return Listed{}, fmt.Errorf("the hub's list of voices cannot be read: %w", err)
	}
	var similar []string
	language, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(name), "-", "_"), "_")
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if sameName(key, name) {
			return all[key], CheckName(all[key].Name)
		}
		if strings.HasPrefix(key, language+"_") {
			similar = append(similar, key)
		}
	}
	if similar == nil {
		return Listed{}, fmt.Errorf("there is no voice %.60q: give a language's code, such as de, to see its voices", name)
	}
	return Listed{}, fmt.Errorf("there is no voice %.60q: choose one of %s", name, strings.Join(similar, ", "))
}

// fileWith returns the path on the hub of the voice's file with an ending, or "".
func (l Listed) fileWith(ending string) string {
	for file := range l.Files {
		if strings.HasSuffix(file, ending) {
			return file
		}
	}
	return ""
}

// fetchChecked copies the voice's file with an ending, and fails unless it is the one that the list describes.
func (l Listed) fetchChecked(ctx context.Context, ending string, to io.Writer) error {
	file := l.fileWith(ending)
	if file == "" {
		return fmt.Errorf("the hub lists no file that ends in %s for %s", ending, l.Name)
	}
	want := l.Files[file]
	sum := md5.New() // The list has no better hash. It finds damage, and HTTPS keeps others out.
	if err := fetch(ctx, file, want.Bytes, io.MultiWriter(to, sum)); err != nil {
		return err
	}
	if fmt.Sprintf("%x", sum.Sum(nil)) != want.MD5 {
		return fmt.Errorf("%s arrived damaged: try again", path.Base(file))
	}
	return nil
}

// Bytes returns the size of the download.
func (l Listed) Bytes() (total int64) {
	for _, file := range l.Files {
		total += file.Bytes
	}
	return total
}

// Card returns the voice's description, with its licence. A mirror may hold a voice without that, and it then says where to read it.
func (l Listed) Card(ctx context.Context) (string, error) {
	var card strings.Builder
	err := l.fetchChecked(ctx, cardEnding, &card)
	if errors.Is(err, errNotOnHub) {
		return "This hub lacks the voice's licence. Before you use the voice, read it at " + publicHub + repository + "/blob/main/" + l.fileWith(cardEnding), nil
	}
	return card.String(), err
}

// Install downloads the voice into the first of the folders that can be written, and returns its file.
// It tells progress of the bytes as they come. The model comes last, so a voice is there whole or not at all.
func (l Listed) Install(ctx context.Context, progress func(bytes int)) (file string, err error) {
	err = errors.New("there is no folder for voices: set FACEBRIDGE_HOME")
	for _, folder := range folders() {
		file = filepath.Join(folder, l.Name+modelEnding)
		download := func(path, ending string) error {
			return userfile.Write(path, func(w io.Writer) error { return l.fetchChecked(ctx, ending, io.MultiWriter(w, counter(progress))) })
		}
		_ = os.MkdirAll(folder, 0o777) // If it is still missing, the next folder is tried.
		err = download(file+ConfigEnding, modelEnding+ConfigEnding)
		if err == nil {
			return file, download(file, modelEnding)
		}
	}
	return file, err
}

type counter func(bytes int)

func (count counter) Write(data []byte) (int, error) {
	count(len(data))
	return len(data), nil
}
