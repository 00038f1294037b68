package character

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"facebridge/internal/files/userfile"
	"facebridge/internal/testenv"
)

const brows = "time,browInnerUp\n0,0\n1,1\n"

// zipOf takes names and contents in turn.
func zipOf(t *testing.T, files ...string) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for pair := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: pair[0], Method: zip.Deflate}
		if pair[0] == "link.csv" {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		member, err := w.CreateHeader(header)
		testenv.Check(t, err)
		_, _ = member.Write([]byte(pair[1]))
	}
	testenv.Check(t, w.Close())
	return archive.Bytes()
}

func loadPack(archive []byte) (Character, error) {
	return Load(userfile.Memory{Files: map[string]userfile.Held{"p.zip": {Data: archive}}, Below: userfile.Disk}, "p.zip")
}

func naming(file string) string { return "version = 1\nanimations.a.file = '" + file + "' # mine\n" }

func TestAPackHoldsWhatIsNamedUnderNamesOfItsOwn(t *testing.T) {
	root := t.TempDir()
	text := naming("../shared/brows.csv") + "animations.b.file = 'brows.csv'\nanimations.c.file = 'more/c.csv'\nanimations.d.file = './brows.csv'\n"
	for name, contents := range map[string]string{"shared/brows.csv": brows + "2,0\n", "own/brows.csv": brows, "own/more/c.csv": brows, "own/take.csv": "", "own/c.toml": text} {
		testenv.Check(t, writeWithFolder(filepath.Join(root, name), []byte(contents)))
	}
	bundle, original, err := Pack(userfile.Disk, filepath.Join(root, "own", "c.toml"))
	testenv.Check(t, err)
	if got := strings.Join(slices.Sorted(maps.Keys(bundle.Files)), " "); got != "brows-2.csv brows.csv c.toml more/c.csv" {
		t.Errorf("it holds %s", got)
	}
	var archive bytes.Buffer
	testenv.Check(t, bundle.WritePack(&archive))
	testenv.Check(t, os.RemoveAll(root))
	packed, err := loadPack(archive.Bytes())
	testenv.Check(t, err)
	for _, name := range []string{"a", "b", "c", "d"} {
		if got, want := packed.Animations[name].Movement.Seconds, original.Animations[name].Movement.Seconds; got != want {
			t.Errorf("%s lasts %v, want %v", name, got, want)
		}
	}
	if !bytes.Contains(bundle.Files["c.toml"], []byte("# mine")) {
		t.Errorf("the comment is lost: %s", bundle.Files["c.toml"])
	}
}

func TestAPackThatAPersonHasZippedOpens(t *testing.T) {
	for _, archive := range [][]byte{
		zipOf(t, "queen/", "", "queen/c.toml", naming("b.csv"), "queen/b.csv", brows, "__MACOSX/queen/._c.toml", "\x00", "queen/.DS_Store", ""),
		zipOf(t, `queen\c.TOML`, naming(`more\b.csv`), `queen\more\b.csv`, brows),
		zipOf(t, "c.toml", naming("é.csv"), "e\u0301.csv", brows, "scene.toml", "version = 1\n[[node]]\nname = 'a'\nsay = 'A.'"),
	} {
		_, err := loadPack(archive)
		testenv.Check(t, err)
	}
}

func TestAPackReachesNothingOutsideItself(t *testing.T) {
	outside := testenv.File(t, "brows.csv", brows)
	t.Chdir(filepath.Dir(outside))
	for _, name := range []string{outside, "brows.csv", "../brows.csv", strings.Repeat("../", 20) + outside} {
		if _, err := loadPack(zipOf(t, "c.toml", naming(name))); err == nil {
			t.Errorf("%s was read", name)
		}
	}
	for _, name := range []string{"../a.csv", outside, `..\a.csv`, "a/../../a.csv", "link.csv"} {
		_, err := loadPack(zipOf(t, "c.toml", "version = 1", name, brows))
		testenv.Refused(t, err, "leads outside the pack")
	}
}

func TestAPackThatIsTooLargeOrDamagedIsRefused(t *testing.T) {
	var bomb bytes.Buffer
	w := zip.NewWriter(&bomb)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "c.toml", UncompressedSize64: MaxPackBytes + 1})
	testenv.Check(t, err)
	testenv.Check(t, w.Close())
	whole := zipOf(t, "c.toml", naming("b.csv"), "b.csv", brows)
	for want, archive := range map[string][]byte{
		"is too large": bomb.Bytes(), "is damaged": whole[:len(whole)-1], "holds no character": zipOf(t, "b.csv", brows),
		"several characters": zipOf(t, "a.toml", "version = 1", "b.toml", "version = 1"), "p.zip/c.toml:2": zipOf(t, "c.toml", naming("b.csv")),
	} {
		_, err := loadPack(archive)
		testenv.Refused(t, err, want)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		damaged := slices.Clone(whole)
		damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		if c, err := loadPack(damaged); err == nil && (c.Animations["a"] == nil || c.Animations["a"].Movement.Seconds != 1) {
			t.Fatalf("a damaged pack loads as another character: %+v", c.Animations["a"])
		}
	}
}
