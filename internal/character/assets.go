package character

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/pelletier/go-toml/v2"

	"facebridge/blendshape"
	"facebridge/internal/face/animation"
	"facebridge/internal/face/arkit"
	"facebridge/internal/face/style"
	"facebridge/internal/files/userfile"
	"facebridge/internal/speech/lipsync"
	"facebridge/internal/speech/sound"
	"facebridge/internal/speech/voice"
)

// partSources says what an animation's movement and sound are made from. Each may be empty.
type partSources struct {
	file, sound stampedFile
	text        string
}

// stampedFile is a path, and what changes when the file there does.
type stampedFile struct {
	path          string
	size, changed int64
}

// animationParts is what was made from an animation's files.
type animationParts struct {
	movement *animation.Animation
	sound    *sound.Sound

	// These are set if a voice can do better than the movement.
	sentences []voice.Request
	own       *animation.Animation
}

func (p *animationParts) animation(text string) *Animation {
	return &Animation{
		Movement: p.movement, Sound: p.sound, Text: text, IsLine: p.sound != nil || text != "",
		Patience: usualPatience, Sentences: p.sentences, Own: p.own,
	}
}

// assets is what was made from the files that a character names. A character is read anew at each save, and at each
// move of a slider on the page. Its sounds must not be decoded again then, nor its style start its movement over.
type assets struct {
	parts map[partSources]*animationParts
	whole map[assetKey]any
}

// assetKey tells what was made from one file.
type assetKey struct {
	file stampedFile
	kind reflect.Type
}

func newAssets() assets {
	return assets{parts: map[partSources]*animationParts{}, whole: map[assetKey]any{}}
}

// loader reads the files that a character file names.
type loader struct {
	files         fs.FS
	path          string // of the character file
	earlier, made assets
	skipsScenario bool
	skipsFiles    bool // it only looks whether they are there
}

func (l *loader) stamp(name string) stampedFile {
	if name == "" {
		return stampedFile{}
	}
	path := l.spelling(filepath.ToSlash(userfile.Locate(filepath.Dir(l.path), name)))
	if info, err := fs.Stat(l.files, path); err == nil {
		return stampedFile{path, info.Size(), info.ModTime().UnixNano()}
	}
	return stampedFile{path: path}
}

// spelling returns a path as the file system has it. A file that was copied from a Mac may have ü as u and a mark.
func (l *loader) spelling(written string) string {
	if _, err := fs.Stat(l.files, written); err == nil || norm.NFC.String(written) == norm.NFD.String(written) {
		return written
	}
	folder, name := l.spelling(path.Dir(written)), path.Base(written)
	entries, _ := fs.ReadDir(l.files, folder)
	for _, entry := range entries {
		if norm.NFC.String(entry.Name()) == norm.NFC.String(name) {
			return path.Join(folder, entry.Name())
		}
	}
	return path.Join(folder, name)
}

// reference is a key of a character file that names another file.
type reference struct {
	key  []string
	name string
	// companion gives the name of a file that goes with the named one, if that exists. It may be nil.
	companion func(name string) string
}

func references(text []byte) []reference {
	var f struct {
		Team, Style, Scenario string
		Stage                 stageSpec
		Voice                 voiceSpec
		Animations            map[string]animationSpec
	}
	_ = toml.Unmarshal(text, &f) // a faulty file is reported when it is loaded
	_, picture := f.Stage.background()
	all := []reference{
		{[]string{"team"}, f.Team, StyleBeside},
		{[]string{"voice", "file"}, f.Voice.File, func(name string) string { return name + voice.ConfigEnding }},
		{[]string{"style"}, f.Style, nil},
		{[]string{"scenario"}, f.Scenario, nil},
		{[]string{"stage", "avatar"}, f.Stage.Avatar, nil},
		{[]string{"stage", "background"}, picture, nil},
	}
	for _, name := range slices.Sorted(maps.Keys(f.Animations)) {
		all = append(all, reference{[]string{"animations", name, "file"}, f.Animations[name].File, nil}, reference{[]string{"animations", name, "sound"}, f.Animations[name].Sound, nil})
	}
	return slices.DeleteFunc(all, func(r reference) bool { return r.name == "" })
}

// names returns those of the named file and its companion, were it called so.
func (r reference) names(called string) []string {
	if r.companion == nil {
		return []string{called}
	}
	return []string{called, r.companion(called)}
}

// namedFiles returns the files that a character file's text names.
func (l *loader) namedFiles(text []byte) (named []stampedFile) {
	for _, r := range references(text) {
		for _, name := range r.names(r.name) {
			named = append(named, l.stamp(name))
		}
	}
	return named
}

// loadAsset returns what read makes of a named file, or has made of it before. It returns nil while files are skipped.
func loadAsset[T any](l *loader, name string, read func(path string) (*T, error)) (asset *T, err error) {
	if l.skipsFiles {
		return nil, l.checkExists(name)
	}
	key := assetKey{l.stamp(name), reflect.TypeFor[T]()}
	asset, known := l.earlier.whole[key].(*T)
	if !known {
		asset, err = read(key.file.path)
	}
	l.made.whole[key] = asset
	return asset, err
}

func (l *loader) checkExists(name string) (err error) {
	if name != "" {
		_, err = userfile.Size(l.files, l.stamp(name).path)
	}
	return err
}

// LoadStyle reads an actor's style.
func LoadStyle(files fs.FS, path string) (*blendshape.Style, error) {
	contents, err := userfile.Read(files, path, style.MaxBytes)
	if err != nil {
		return nil, err
	}
	parsed, err := blendshape.ParseStyle(contents)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, nil
}

// loadParts returns the key at fault with its error.
func (l *loader) loadParts(spec animationSpec) (parts *animationParts, badKey string, err error) {
	if l.skipsFiles {
		if err := l.checkExists(spec.File); err != nil {
			return nil, "file", err
		}
		// Only its file could tell that an animation is no line, so it is given the benefit of the doubt.
		return &animationParts{movement: &animation.Animation{Speech: true}}, "sound", l.checkExists(spec.Sound)
	}
	from := partSources{l.stamp(spec.File), l.stamp(spec.Sound), spec.Text}
	parts = cmp.Or(l.made.parts[from], l.earlier.parts[from])
	if parts != nil {
		l.made.parts[from] = parts
		return parts, "", nil
	}
	parts = &animationParts{movement: &animation.Animation{}}
	if spec.File != "" {
		parts.movement, err = animation.Read(l.files, from.file.path)
		if err != nil {
			return nil, "file", err
		}
	}
	if spec.Sound != "" {
		parts.sound, err = sound.Read(l.files, from.sound.path)
		if err != nil {
			return nil, "sound", err
		}
	}
	parts.completeMouth(from.text)
	l.made.parts[from] = parts
	return parts, "", nil
}

// completeMouth makes a line's mouth from its sound, or else from its text, unless its movement has one.
func (p *animationParts) completeMouth(text string) {
	if hasMouth(p.movement) {
		return
	}
	own := *p.movement
	for channel, isLip := range animation.IsLip {
		if isLip {
			own.Curves[channel] = nil
		}
	}
	p.own, p.sentences = &own, SentenceRequests(voice.Sentences(text))
	switch {
	case p.sound != nil:
		addMouth(p.movement, lipsync.FromSound(p.sound))
		if p.sentences != nil {
			p.sentences = []voice.Request{{Text: text, Recording: p.sound}}
		}
	case text != "":
		addMouth(p.movement, lipsync.FromText(text))
	}
}

// hasMouth reports whether a line's own file speaks it.
func hasMouth(a *animation.Animation) bool {
	const leastOpening = 0.03 // a baked face opens its jaw less than this to breathe
	return a.Speech || slices.ContainsFunc(a.Curves[arkit.Index("jawOpen")], func(k animation.Key) bool { return k.Value > leastOpening })
}

// addMouth gives a line the mouth that its own file lacks. That file may still move the brows or the head.
func addMouth(line, mouth *animation.Animation) {
	line.Seconds = max(line.Seconds, mouth.Seconds)
	for channel, curve := range &mouth.Curves {
		if animation.IsLip[channel] || len(line.Curves[channel]) == 0 {
			line.Curves[channel] = curve
		}
	}
}
