package character

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"facebridge/blendshape"
	"facebridge/emotion"
	"facebridge/internal/character/mind"
	"facebridge/internal/files/tomlfile"
	"facebridge/internal/files/userfile"
)

const version = 1

// file is the TOML, which docs/using/character.md describes.
type file struct {
	Version        int                       `toml:"version"`
	Name           string                    `toml:"name"`
	Expressiveness float64                   `toml:"expressiveness"`
	Smoothing      float64                   `toml:"smoothing"`
	Blinks         float64                   `toml:"blinks"`
	Motion         float64                   `toml:"motion"`
	Gaze           float64                   `toml:"gaze"`
	Life           float64                   `toml:"life"`
	Style          string                    `toml:"style,omitempty"`
	Team           string                    `toml:"team,omitempty"`
	Scenario       string                    `toml:"scenario,omitempty"`
	Company        bool                      `toml:"company"`
	Poses          map[string]blendshape.Mix `toml:"poses,omitempty"`
	Units          map[string]blendshape.Mix `toml:"units,omitempty"`
	Rig            struct {
		Set    string               `toml:"set,omitempty"`
		Mirror bool                 `toml:"mirror,omitempty"`
		Shapes map[string]shapeRule `toml:"shapes,omitempty"`
	} `toml:"rig,omitempty"`
	Voice      voiceSpec                `toml:"voice,omitempty"`
	Stage      stageSpec                `toml:"stage,omitempty"`
	Animations map[string]animationSpec `toml:"animations,omitempty"`
	Mind       *mind.Spec               `toml:"mind,omitempty"`
}

// shapeRule is an entry of [rig.shapes]. A key whose default is not 0 is a pointer, so that leaving it out differs from writing 0.
type shapeRule struct {
	Name  string         `toml:"name,omitempty"`
	From  blendshape.Mix `toml:"from,inline,omitempty"`
	Gain  *float64       `toml:"gain"`
	Curve *float64       `toml:"curve"`
	Min   float64        `toml:"min,omitempty"`
	Max   *float64       `toml:"max"`
	Mute  bool           `toml:"mute,omitempty"`
}

func (r shapeRule) options() blendshape.ShapeRule {
	rule := blendshape.DefaultShapeRule()
	rule.Name, rule.From, rule.Min, rule.Mute = r.Name, r.From, r.Min, r.Mute
	rule.Gain = *cmp.Or(r.Gain, &rule.Gain)
	rule.Curve = *cmp.Or(r.Curve, &rule.Curve)
	rule.Max = *cmp.Or(r.Max, &rule.Max)
	return rule
}

// Load reads a character and the files that it names, from a file, a pack or a folder, as Find takes them.
// What the file leaves out keeps its default.
func Load(files fs.FS, path string) (Character, error) {
	files, path, err := Find(files, path)
	if err != nil {
		return Character{}, err
	}
	text, err := userfile.ReadText(files, path, tomlfile.MaxBytes)
	if err != nil {
		return Character{}, err
	}
	return Parse(files, path, text)
}

// Parse is Load for a file's contents.
func Parse(files fs.FS, path string, text []byte) (Character, error) {
	return parse(files, path, text, assets{})
}

// NameOf checks a character file's contents as far as that is cheap, and returns the character's name.
// The files that it names must exist, and are not read.
func NameOf(files fs.FS, path string, text []byte) (string, error) {
	c, err := (&loader{files: files, path: path, skipsFiles: true}).parse(text)
	return c.Name, err
}

// parse uses the earlier assets again, where their files have not changed.
func parse(files fs.FS, path string, text []byte, earlier assets) (Character, error) {
	return (&loader{files: files, path: path, earlier: earlier, made: newAssets()}).parse(text)
}

func (l *loader) parse(text []byte) (Character, error) {
	path := l.path
	// A Mac may save ü as u and a mark. The rig's names stay as they are written, since they must match a model's.
	var asWritten file
	isComposed := norm.NFC.IsNormal(text)
	if !isComposed {
		_ = tomlfile.Parse(path, text, version, &asWritten) // Any fault is found again below.
		text = norm.NFC.Bytes(text)
	}
	c := Default()
	f := settingsOf(c)
	f.Name = norm.NFC.String(strings.TrimSuffix(filepath.Base(path), ".toml"))
	if err := tomlfile.Parse(path, text, version, &f); err != nil {
		return c, err
	}
	if !isComposed {
		f.Rig = asWritten.Rig
	}
	lines := tomlfile.Locate(path, text)
	if err := f.apply(&c); err != nil {
		return c, lines.Errorf(f.findBadKey(err), "%w", err)
	}
	if err := l.loadNamed(f, &c, lines); err != nil {
		return c, err
	}
	if err := c.checkMind(lines); err != nil || c.Scenario == nil {
		return c, err
	}
	flaws, err := c.CheckScenario(c.Scenario)
	for _, flaw := range flaws {
		c.Warnings = append(c.Warnings, flaw.Error())
	}
	return c, err
}

// loadNamed gives a character what lies in other files.
func (l *loader) loadNamed(f file, c *Character, lines tomlfile.KeyLines) (err error) {
	c.assets, c.ScenarioName, c.choseVoice = l.made, f.Scenario, f.Voice != voiceSpec{}
	if f.Style != "" {
		c.StyleFile = l.stamp(f.Style).path
		c.Face.Style, err = l.loadStyle(f.Style)
		if err != nil {
			return lines.Errorf("style", "%w", err)
		}
	}
	c.Team, err = l.loadTeam(f.Team)
	if err != nil {
		return lines.Errorf("team", "%w", err)
	}
	c.Scenario, err = l.loadScenario(f.Scenario, lines)
	if err != nil {
		return err
	}
	c.Stage, err = l.loadStage(f.Stage, lines)
	if err != nil {
		return err
	}
	c.Voice, err = l.loadVoice(f.Voice, lines)
	if err != nil {
		return err
	}
	c.Animations, err = l.loadAnimations(f.Animations, lines)
	return err
}

// checkMind tells the mind, if there is one, what else the character has, and builds it once.
func (c *Character) checkMind(lines tomlfile.KeyLines) error {
	if c.Mind == nil {
		return nil
	}
	c.Mind.Animations, c.Mind.Nodes = c.AnimationNames(), nodeNames(c.Scenario)
	for _, posed := range c.MoodPoses {
		c.Mind.Posed = append(c.Mind.Posed, posed.Emotion)
	}
	built, err := mind.New(c.Mind, lines, 0)
	if err == nil {
		c.Warnings, c.says, c.events = built.Warnings(), built.Texts(), built.AllEvents()
	}
	return err
}

// settingsOf returns the file of a character, without the tables of its face.
func settingsOf(c Character) file {
	return file{
		Version: version, Name: c.Name, Company: c.Company, Expressiveness: c.Controller.Expressiveness,
		Smoothing: c.Face.Smoothing.Seconds(), Blinks: c.Face.Blinks, Motion: c.Face.Motion, Gaze: c.Face.Gaze, Life: c.Face.Life, Mind: c.Mind,
	}
}

func (f file) apply(c *Character) error {
	c.Name, c.Controller.Expressiveness, c.Mind = f.Name, f.Expressiveness, f.Mind
	c.Face.Smoothing = time.Duration(f.Smoothing * float64(time.Second)).Round(time.Microsecond)
	c.Face.Blinks, c.Face.Motion, c.Face.Gaze, c.Face.Life = f.Blinks, f.Motion, f.Gaze, f.Life
	c.Company = f.Company
	for _, name := range slices.Sorted(maps.Keys(f.Units)) {
		c.Face.Units[strings.ToUpper(name)] = f.Units[name]
	}
	for _, name := range slices.Sorted(maps.Keys(f.Poses)) {
		if err := c.setPose(name, f.Poses[name]); err != nil {
			return err
		}
	}
	c.Rig.Set, c.Rig.Mirror = blendshape.ShapeSet(strings.ToLower(f.Rig.Set)), f.Rig.Mirror
	for name, rule := range f.Rig.Shapes {
		c.Rig.Shapes[name] = rule.options()
	}
	return c.Check()
}

// setPose takes the pose of one of the seven emotions, or of one of the mind's.
func (c *Character) setPose(name string, mix blendshape.Mix) error {
	if label, ok := emotion.Parse(name); ok {
		c.Face.Poses[label] = mix
		return nil
	}
	posed := MoodPose{Emotion: strings.ToLower(name)}
	if !c.Mind.HasEmotion(posed.Emotion) {
		return fmt.Errorf("unknown key \"poses.%s\": the emotions are %s, and those of the mind", name, strings.Join(emotion.Names(), ", "))
	}
	face, err := c.Face.Resolve(mix)
	if err != nil {
		return fmt.Errorf("pose %s: %w", name, err)
	}
	copy(posed.Pose[:], slices.Concat(face.Weights[:], face.Head[:]))
	c.MoodPoses = append(c.MoodPoses, posed)
	return nil
}
