package userfile

import (
	"bytes"
	"io/fs"
	"path"
	"path/filepath"
	"time"
)

// Held is a file in memory.
type Held struct {
	Data    []byte
	Changed time.Time
}

// Memory is a file system of held files, by their paths, which have slashes on every system. It looks for any other file below.
type Memory struct {
	Files map[string]Held
	Below fs.FS // nil for nowhere
}

// Open implements fs.FS.
func (m Memory) Open(name string) (fs.File, error) {
	name = filepath.ToSlash(name)
	if held, found := m.Files[name]; found {
		return openHeld{bytes.NewReader(held.Data), path.Base(name), held.Changed}, nil
	}
	if m.Below == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return m.Below.Open(name)
}

// Stat implements fs.StatFS, so that a pipe below is not opened in order to look at it.
func (m Memory) Stat(name string) (fs.FileInfo, error) {
	name = filepath.ToSlash(name)
	if _, found := m.Files[name]; !found && m.Below != nil {
		return fs.Stat(m.Below, name)
	}
	file, err := m.Open(name)
	if err != nil {
		return nil, err
	}
	return file.Stat()
}

// openHeld is both the open file and its description.
type openHeld struct {
	*bytes.Reader
	name    string
	changed time.Time
}

func (f openHeld) Stat() (fs.FileInfo, error) { return f, nil }
func (f openHeld) Close() error               { return nil }
func (f openHeld) Name() string               { return f.name }
func (f openHeld) Mode() fs.FileMode          { return 0o444 }
func (f openHeld) ModTime() time.Time         { return f.changed }
func (f openHeld) IsDir() bool                { return false }
func (f openHeld) Sys() any                   { return nil }
