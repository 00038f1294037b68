package character

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
)

const (
	// MaxPackBytes bounds a pack, both as a file and unpacked.
	MaxPackBytes = 400 << 20
	maxPackFiles = 2000
)

// Bundle is a character file with all that it names, by their paths below one folder. It names nothing outside that.
type Bundle struct {
	Main  string
	Files map[string][]byte
}

// IsPack goes by a file's name.
func IsPack(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// Find returns a character file, and the files to read it from. The name is that of the file itself, of a pack, or of a folder with one character in it.
func Find(files fs.FS, name string) (fs.FS, string, error) {
	if info, err := fs.Stat(files, name); err == nil && info.IsDir() {
		entries, _ := fs.ReadDir(files, name) // A folder that cannot be listed shows no character.
		var paths []string
		for _, entry := range entries {
			paths = append(paths, filepath.Join(name, entry.Name()))
		}
		main, err := onlyCharacter(files, paths)
		if err != nil {
			return nil, "", fmt.Errorf("%s is a folder that %w", name, err)
		}
		return files, main, nil
	}
	if !IsPack(name) {
		return files, name, nil
	}
	archive, err := userfile.Read(files, name, MaxPackBytes)
	if err != nil {
		return nil, "", err
	}
	return OpenPack(name, archive)
}

// onlyCharacter returns the one character file among the paths that lie least deep.
func onlyCharacter(files fs.FS, paths []string) (string, error) {
	depth := func(name string) int { return strings.Count(name, "/") }
	named := map[string]bool{} // A scenario with a syntax error is known only by that.
	paths = slices.DeleteFunc(paths, func(name string) bool {
		if !isTOML(filepath.Base(name)) {
			return true
		}
		text, _ := userfile.ReadText(files, name, tomlfile.MaxBytes) // A fault is reported when it is loaded.
		for _, r := range references(text) {
			named[filepath.ToSlash(filepath.Join(filepath.Dir(name), r.name))] = true
		}
		return IsOtherKind(text)
	})
	paths = slices.DeleteFunc(paths, func(name string) bool { return named[filepath.ToSlash(name)] })
	slices.SortStableFunc(paths, func(a, b string) int { return depth(a) - depth(b) })
	switch {
	case len(paths) == 0:
		return "", errors.New("holds no character file")
	case len(paths) > 1 && depth(paths[0]) == depth(paths[1]):
		return "", fmt.Errorf("holds several characters, such as %s and %s: name one of them", paths[0], paths[1])
	}
	return paths[0], nil
}

// OpenPack unpacks an archive into memory, where its character can reach no other file. It returns the character file's path there.
func OpenPack(name string, archive []byte) (fs.FS, string, error) {
	members, err := readArchive(archive)
	if err != nil {
		return nil, "", fmt.Errorf("%s %w", name, err)
	}
	files := userfile.Memory{Files: map[string]userfile.Held{}}
	// Under the pack's own name, a fault's message says where the file is.
	folder := norm.NFC.String(filepath.Base(name))
	for member, data := range members {
		files.Files[path.Join(folder, member)] = userfile.Held{Data: data, Changed: time.Now()}
	}
	main, err := onlyCharacter(files, slices.Sorted(maps.Keys(files.Files)))
	if err != nil {
		return nil, "", fmt.Errorf("%s %w", name, err)
	}
	return files, main, nil
}

var errDamagedPack = errors.New("is damaged, or no zip file: copy or export it again")

// readArchive's errors follow the archive's name.
func readArchive(archive []byte) (map[string][]byte, error) {
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errDamagedPack
	}
	members := map[string]*zip.File{}
	var size uint64
	for _, member := range reader.File {
		name := norm.NFC.String(strings.ReplaceAll(member.Name, `\`, "/"))
		size += min(member.UncompressedSize64, MaxPackBytes+1)
		switch {
		case size > MaxPackBytes || len(reader.File) > maxPackFiles:
			return nil, fmt.Errorf("is too large: a pack may hold %d files, of %d MiB together", maxPackFiles, MaxPackBytes>>20)
		case !filepath.IsLocal(name) || member.Mode()&fs.ModeSymlink != 0:
			return nil, fmt.Errorf("is refused, as %.100q in it leads outside the pack", member.Name)
		case !strings.HasSuffix(name, "/"):
			members[path.Clean(name)] = member
		}
	}
	contents := map[string][]byte{}
	for name, member := range members {
		data, err := readMember(member)
		if err != nil {
			return nil, errDamagedPack
		}
		contents[name] = data
	}
	return contents, nil
}

// readMember relies on the reader, which fails for a member that is longer than it says, or has another checksum.
func readMember(member *zip.File) ([]byte, error) {
	contents, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer contents.Close()
	data := bytes.NewBuffer(make([]byte, 0, member.UncompressedSize64+bytes.MinRead))
	_, err = data.ReadFrom(contents)
	return data.Bytes(), err
}

// Pack loads a character file, and gathers it if it has no fault.
func Pack(files fs.FS, path string) (Bundle, Character, error) {
	text, err := userfile.ReadText(files, path, tomlfile.MaxBytes)
	if err != nil {
		return Bundle{}, Character{}, err
	}
	c, err := Parse(files, path, text)
	if err != nil {
		return Bundle{}, c, err
	}
	b, err := Gather(files, path, text)
	return b, c, err
}

// Gather reads all that a character file's text names. A file that lies outside its folder, or whose
// name some system would refuse, gets another name, and the text is changed to match.
func Gather(files fs.FS, characterPath string, text []byte) (Bundle, error) {
	l := &loader{files: files, path: characterPath}
	base := filepath.Base(characterPath)
	b := Bundle{Main: portableName(strings.TrimSuffix(base, filepath.Ext(base))) + ".toml", Files: map[string][]byte{}}
	taken := map[string]bool{strings.ToLower(b.Main): true} // without case, as on Windows and a Mac
	called := map[string]string{}                           // by their paths here
	size := len(text)
	for _, r := range references(text) {
		source := l.stamp(r.name).path
		if called[source] == "" {
			called[source] = r.freeName(taken)
		}
		for i, name := range r.names(r.name) {
			data, err := userfile.Read(files, l.stamp(name).path, MaxPackBytes)
			if _, missing := fs.Stat(files, l.stamp(name).path); i > 0 && missing != nil {
				continue
			}
			if err != nil {
				return b, err
			}
			inBundle := r.names(called[source])[i]
			size += len(data) - len(b.Files[inBundle])
			b.Files[inBundle], called[l.stamp(name).path] = data, inBundle
		}
		if size > MaxPackBytes {
			return b, fmt.Errorf("the files of %s have more than the %d MiB that a pack may hold", base, MaxPackBytes>>20)
		}
		if called[source] != r.name {
			text = tomlfile.SetText(text, called[source], r.key...)
		}
	}
	b.Files[b.Main] = text
	return b, nil
}

// freeName returns a name for the file in a bundle, and marks it as taken.
func (r reference) freeName(taken map[string]bool) string {
	parts := strings.Split(path.Clean(strings.ReplaceAll(r.name, `\`, "/")), "/")
	if !filepath.IsLocal(filepath.Join(parts...)) || parts[0] == "" || strings.HasSuffix(parts[0], ":") {
		parts = parts[len(parts)-1:]
	}
	for i, part := range parts {
		parts[i] = portableName(part)
	}
	name := Numbered(path.Join(parts...), func(name string) bool {
		return !slices.ContainsFunc(r.names(name), func(name string) bool { return taken[strings.ToLower(name)] })
	})
	for _, name := range r.names(name) {
		taken[strings.ToLower(name)] = true
	}
	return name
}

var unportable = regexp.MustCompile(`^[. ]+|[. ]+$|[<>:"/\\|?*\p{Cc}]`)

// portableName returns a file's name that every system takes, and shows.
func portableName(name string) string {
	return cmp.Or(unportable.ReplaceAllString(norm.NFC.String(name), "_"), "_")
}

// Numbered returns a file's name or, until it is free, that name with a number.
func Numbered(name string, isFree func(name string) bool) string {
	stem, ending := strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
	for number := 2; !isFree(name); number++ {
		name = fmt.Sprintf("%s-%d%s", stem, number, ending)
	}
	return name
}

// WritePack writes the bundle as a zip file.
func (b Bundle) WritePack(w io.Writer) error {
	const largestCompressed = 2 << 20 // larger files are pictures and weights, which take long and gain little
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(b.Files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		if len(b.Files[name]) > largestCompressed {
			header.Method = zip.Store
		}
		member, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := member.Write(b.Files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}

// WriteFolder writes the bundle into a new folder within another, whole or not at all. It returns the character file's path.
func (b Bundle) WriteFolder(parent string) (characterPath string, err error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	partial := filepath.Join(parent, ".partial-"+rand.Text())
	defer os.RemoveAll(partial)
	for name, data := range b.Files {
		if err := writeWithFolder(filepath.Join(partial, filepath.FromSlash(name)), data); err != nil {
			return "", err
		}
	}
	folder := filepath.Join(parent, Numbered(strings.ReplaceAll(strings.TrimSuffix(b.Main, ".toml"), ".", "_"), func(name string) bool {
		_, err := os.Lstat(filepath.Join(parent, name))
		return err != nil
	}))
	return filepath.Join(folder, b.Main), os.Rename(partial, folder)
}

// writeWithFolder writes a file, and makes its folder if that is missing.
func writeWithFolder(path string, data []byte) error {
	_ = os.MkdirAll(filepath.Dir(path), 0o777) // If it is still missing, the write reports it.
	return userfile.WriteText(path, string(data))
}
