package acting

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"facebridge/internal/character"
	"facebridge/internal/pipeline"
	"facebridge/internal/testenv"
	"facebridge/models"
)

func newCharacters(t *testing.T, file string) *Characters {
	p, err := pipeline.New(models.NewTeam(), character.Default())
	testenv.Check(t, err)
	c, err := NewCharacters(p, CharactersOptions{File: file})
	testenv.Check(t, err)
	return c
}

// desk is a followed folder whose running character is main.toml.
type desk struct {
	*Characters
	t       *testing.T
	dir     string
	reloads chan error
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, dir: filepath.Join(t.TempDir(), "br[wip]"), reloads: make(chan error, 9)}
	testenv.Check(t, os.Mkdir(d.dir, 0o777))
	d.write("main.toml", "version = 1\n")
	d.Characters = newCharacters(t, d.dir+"/./main.toml")
	return d
}

// look does what the watcher does after the system has told it of a change.
func (d *desk) look() {
	changes, _ := d.folder.Changes()
	for _, file := range changes {
		d.takeChange(file, func(_ string, err error) { d.reloads <- err })
	}
}

func (d *desk) write(name, text string) {
	testenv.Check(d.t, os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o666))
}

// save writes a file from its second line on, and lets it be noticed.
func (d *desk) save(name, text string) {
	d.write(name, "version = 1\n"+text)
	d.look()
	d.look()
}

func (d *desk) remove(name string) {
	testenv.Check(d.t, os.Remove(filepath.Join(d.dir, name)))
	d.look()
	d.look()
}

// listed returns the zero value for a file that is not in the list.
func (d *desk) listed(file string) ListedCharacter {
	all := d.Status().All
	if i := slices.IndexFunc(all, func(l ListedCharacter) bool { return l.File == file }); i >= 0 {
		return all[i]
	}
	return ListedCharacter{}
}

func TestEachSaveIsReportedOnceWithTheLineOfAFault(t *testing.T) {
	d := newDesk(t)
	d.write("main.toml", "") // an editor, halfway
	d.look()
	d.save("main.toml", "blinks = 3\n")
	testenv.Check(t, <-d.reloads)
	for text, want := range map[string]string{
		"blinks = 3\ngaze = 9\n":                             "main.toml:3: gaze must be",
		"[poses.sad]\nAU1 = 1\n[poses.happy]\nsmirk = 1\n":   "main.toml:4: ",
		"[rig.shapes]\njawOpen.gain = 1\nnose.gain = 2\n":    "main.toml:4: rig",
		"\n[[mind.rule]]\non = 'a'\nfeel = { glee = 0.5 }\n": "main.toml:5: there is no emotion",
	} {
		d.save("main.toml", text)
		testenv.Refused(t, <-d.reloads, want)
	}
	d.remove("main.toml")
	testenv.Refused(t, <-d.reloads, "does not exist")
	d.look()
	if len(d.reloads) > 0 || d.pipeline.Performer.Character().Face.Blinks != 3 {
		t.Errorf("%d more reports, and the character is %+v", len(d.reloads), d.pipeline.Performer.Character())
	}
	d.save("main.toml", "")
	testenv.Check(t, <-d.reloads)
}

func TestTheListFollowsTheFolder(t *testing.T) {
	d := newDesk(t)
	for i := range 40 {
		d.write(fmt.Sprint(i, ".TOML"), "version = 1")
	}
	d.write("._main.toml", "\x00")
	d.write("profile.toml", "version = 1\n[levels.happy]")
	d.save("new.toml", "\nsmothing = 1")
	faulty := d.listed("new.toml")
	if got := len(d.Status().All); got != 43 || faulty.Usable || !strings.Contains(faulty.Fault, "new.toml:3: ") {
		t.Errorf("%d are listed, and the faulty one as %+v", got, faulty)
	}
	testenv.Refused(t, d.Switch(faulty.ID), "new.toml:3: ")

	d.save("new.toml", "name = 'Mended'")
	testenv.Check(t, d.Switch(faulty.ID))
	d.save("new.toml", "name = 'Edited'")
	d.save("main.toml", "name = 'Not running'")
	if got := d.pipeline.Performer.Character().Name; got != "Edited" || d.Status().Chosen.Fault != "" || d.listed("main.toml").Name != "Not running" {
		t.Errorf("%s runs, of %+v", got, d.Status().Chosen)
	}

	testenv.Check(t, d.Tune(character.Setting{Name: "smoothing"}, 1))
	testenv.Check(t, d.Switch(d.listed("main.toml").ID))
	d.remove("new.toml")
	d.remove("7.TOML")
	if !d.listed("new.toml").Edited || d.listed("7.TOML").Usable {
		t.Error("a removed file should stay in the list only if it has edits")
	}
}

func TestEditsOutlastAFaultySave(t *testing.T) {
	d := newDesk(t)
	testenv.Check(t, d.Tune(character.Setting{Name: "expressiveness"}, 2))
	d.save("main.toml", "blinks = ")
	d.save("main.toml", "blinks = 3\n")
	if got := d.pipeline.Performer.Character(); got.Controller.Expressiveness != 2 || got.Face.Blinks != 3 {
		t.Errorf("the character is %+v", got)
	}
}

func TestWithoutAFileTheExamplesAreOfferedAndAFileOpensOnce(t *testing.T) {
	c := newCharacters(t, "")
	for _, name := range []string{"First", "Second"} {
		testenv.Check(t, c.Open("mine.toml", fmt.Sprintf("version = 1\nname = %q", name)))
	}
	testenv.Refused(t, c.Open("mine.toml", "version = 1\ngaze = 9"), "mine.toml:2: ")
	var names []string
	for _, l := range c.Status().All {
		names = append(names, l.Name+l.Fault)
	}
	for _, want := range []string{"default", "Shepherd", "Mother", "Second"} {
		if !slices.Contains(names, want) || slices.Contains(names, "First") {
			t.Errorf("the list is %q, and should have %s", names, want)
		}
	}
}

func TestACharacterFromTheNetworkReadsNoFiles(t *testing.T) {
	c, existing := newCharacters(t, ""), testenv.File(t, "a.csv", "time,headPitch\n1,1\n")
	for _, line := range []string{"style = 'a.style'", "animations.a.file = '" + existing + "'", "Animations.a = { text = 'Hi', SOUND = 'a.wav' }"} {
		testenv.Refused(t, c.Open("c.toml", "version = 1\n"+line), "c.toml:2: ", "--character")
	}
	testenv.Check(t, c.Open("c.toml", "version = 1\nanimations.a.text = 'Hi'"))
}

func TestOnlyTheChosenCharactersSoundsAreRead(t *testing.T) {
	d := newDesk(t)
	d.write("line.wav", "no sound, which only decoding can tell")
	d.save("other.toml", "animations.hello.sound = 'line.wav'")
	all := d.Status().All
	other := all[slices.IndexFunc(all, func(c ListedCharacter) bool { return c.Name == "other" })]
	if !other.Usable || other.Fault != "" {
		t.Errorf("its sound has been read: %+v", other)
	}
	testenv.Refused(t, d.Switch(other.ID), "line.wav")
}
