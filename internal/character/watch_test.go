package character

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"facebridge/internal/testenv"
)

func TestEveryWayOfSavingIsNoticed(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(root, name)
		testenv.Check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
	}
	move := func(from, to string) { testenv.Check(t, os.Rename(filepath.Join(root, from), filepath.Join(root, to))) }
	const text = "version = 1\nstyle = 'styles/a.style'\n"
	write("show/c.toml", text)
	folder, _ := OpenFolder(filepath.Join(root, "show", "c.toml"), "")
	changed := make(chan File, 9)
	go func() { _ = folder.Watch(t.Context(), func(file File) { changed <- file }) }()

	for _, way := range []struct {
		name string
		save func()
	}{
		{"in place", func() { write("show/c.toml", text+"# 1") }},
		{"by renaming", func() { write("show/.c.swp", text+"# 2"); move("show/.c.swp", "show/c.toml") }},
		{"a new file that it names", func() { write("show/styles/a.style", "one") }},
		{"that file again", func() { write("show/styles/a.style", "another") }},
		{"the whole folder", func() { write("next/c.toml", text+"# 3"); move("show", "old"); move("next", "show") }},
		{"as a link", func() {
			write("far/away/c.toml", text+"# 4")
			testenv.Check(t, os.Symlink(filepath.Join(root, "far/away/c.toml"), filepath.Join(root, "show/.link")))
			move("show/.link", "show/c.toml")
		}},
		{"the link's target", func() { write("far/away/c.toml", text+"# 5") }},
	} {
		way.save()
		select {
		case file := <-changed:
			testenv.Check(t, file.Err)
		case <-time.After(time.Minute):
			t.Fatalf("saving %s was not noticed", way.name)
		}
	}
}
