package character

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
)

// Folder follows a character file, the TOML files beside it, and the user's own characters. It is not safe for concurrent use.
type Folder struct {
	path               string          // of the character file, which may have any extension; may be empty
	library            string          // the user's folder, in which a character may have a folder of its own; may be empty
	previous, reported map[string]File // by path: as found at the last look, and as last returned
}

// File is a file as it was found.
type File struct {
	Path    string
	Text    []byte
	Err     error // why there is no text
	Removed bool

	named []stampedFile // so that a new export or recording counts as a change
}

func (f File) sameAs(other File) bool {
	return bytes.Equal(f.Text, other.Text) && slices.Equal(f.named, other.named) && fmt.Sprint(f.Err) == fmt.Sprint(other.Err)
}

// OpenFolder returns the folder of a character file, and the files that are in it now. Their paths are clean ones.
func OpenFolder(path, library string) (*Folder, []File) {
	f := &Folder{library: library, reported: map[string]File{}}
	if path != "" {
		f.path = filepath.Clean(path)
	}
	f.previous = f.readAll()
	files, _ := f.Changes()
	return f, files
}

// Add follows one more file, which may lie anywhere, and returns it. It must be called before Watch.
func (f *Folder) Add(path string) File {
	f.previous[path] = readFile(path)
	f.reported[path] = f.previous[path]
	return f.previous[path]
}

// Watch passes each changed file to take, until ctx ends.
func (f *Folder) Watch(ctx context.Context, take func(File)) error {
	return userfile.Watch(ctx, f.paths, func() bool {
		changes, settled := f.Changes()
		for _, file := range changes {
			take(file)
		}
		return !settled || len(changes) > 0
	})
}

// paths returns the characters' files, and those that they name.
func (f *Folder) paths() (paths []string) {
	if f.library != "" {
		paths = append(paths, filepath.Join(f.library, "any"))
	}
	for path, file := range f.previous {
		paths = append(paths, path)
		for _, named := range file.named {
			paths = append(paths, named.path)
		}
	}
	return paths
}

// Changes returns the files that were saved, added or removed. It waits until two looks find a file the same,
// because an editor may empty or remove it in order to save it. Until all are settled, another look is due.
func (f *Folder) Changes() (changes []File, settled bool) {
	found := f.readAll()
	for _, path := range slices.Sorted(maps.Keys(found)) {
		file := found[path]
		if !file.sameAs(f.previous[path]) || file.sameAs(f.reported[path]) {
			continue
		}
		changes = append(changes, file)
		f.reported[path] = file
		if file.Removed && path != f.path {
			delete(f.reported, path)
		}
	}
	settled = !slices.ContainsFunc(slices.Collect(maps.Values(found)), func(file File) bool { return !file.sameAs(f.previous[file.Path]) })
	f.previous = found
	return changes, settled
}

// readAll also tries the files that were there before, and so finds those that have been removed.
func (f *Folder) readAll() map[string]File {
	found := map[string]File{}
	for _, path := range slices.Concat(f.list(), slices.Collect(maps.Keys(f.reported))) {
		if _, done := found[path]; !done {
			found[path] = readFile(path)
		}
	}
	return found
}

func (f *Folder) list() (paths []string) {
	if f.path != "" {
		paths = append(tomlFilesIn(filepath.Dir(f.path)), f.path)
	}
	if f.library == "" {
		return paths
	}
	entries, _ := os.ReadDir(f.library) // It is made with the first character.
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, tomlFilesIn(filepath.Join(f.library, entry.Name()))...)
		}
	}
	return append(paths, tomlFilesIn(f.library)...)
}

func tomlFilesIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // A file may be readable in a folder that cannot be listed.
	for _, entry := range entries {
		if isTOML(entry.Name()) && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// isTOML leaves out hidden files, which editors and macOS put beside the real ones.
func isTOML(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".toml") && !strings.HasPrefix(name, ".")
}

func readFile(path string) File {
	file := File{Path: path}
	file.Text, file.Err = userfile.ReadText(userfile.Disk, path, tomlfile.MaxBytes)
	file.named = (&loader{files: userfile.Disk, path: path}).namedFiles(file.Text)
	if file.Err != nil {
		_, err := os.Stat(path)
		file.Removed = errors.Is(err, fs.ErrNotExist)
	}
	return file
}
