//go:build slow

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"facebridge/internal/testenv"
)

func shell(t *testing.T, folder, script string, args ...string) string {
	t.Helper()
	return testenv.Run(t, "bash", append([]string{"-ec", `cd "$0"; ` + script, folder}, args...)...)
}

// playsToOSC runs an installed program in an empty folder, with no word of where its nets are.
func playsToOSC(t *testing.T, source string, env []string, program ...string) {
	t.Helper()
	d := oscdump(t)
	cmd := exec.CommandContext(t.Context(), program[0], append(program[1:], "run", "--source", source, "--osc", d.address, "--http", "127.0.0.1:0", "--listen", "127.0.0.1:0")...)
	cmd.Dir, cmd.Env = t.TempDir(), append([]string{"PATH=/usr/bin:/bin", "HOME=" + t.TempDir()}, env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", program, err, out)
	}
	d.await(t, "an answer to the smile", func(k tick) bool { return k.value("player/happy") > 0.5 && k.value("shape/mouthSmileLeft") > 0.3 })
}

func hasLicences(t *testing.T, folder string) {
	t.Helper()
	for script, want := range map[string]string{
		"cat lib/onnxruntime-LICENSE.txt":                                     "Microsoft Corporation",
		"cat lib/onnxruntime-ThirdPartyNotices.txt":                           "THIRD PARTY SOFTWARE NOTICES",
		"head -5 GO_MODULE_LICENSES.txt":                                      "The Go Authors",
		"cat PAGE_LICENSES.txt":                                               "three.js authors",
		"unzip -p receivers/facebridge-blender.zip facebridge/LICENSE":        "Apache License",
		"tar -xzOf receivers/facebridge-unity.tgz package/LICENSE.md{,.meta}": "Apache License",
	} {
		if !strings.Contains(shell(t, folder, script), want) {
			t.Errorf("in %s, %s does not say %q", folder, script, want)
		}
	}
}

func TestSlowTheDebAndTheTarballRunAClip(t *testing.T) {
	clip, out := testenv.Data(t, "video/neutral-then-smile.mp4"), t.TempDir()
	shell(t, testenv.Path(), `DIST=$1 make dist NETS=bin/nets`, out)
	shell(t, out, `dpkg-deb -x *.deb root; mkdir tar; tar -xzf *.tar.gz -C tar --strip-components 1; dpkg-deb -f *.deb Depends | grep libopencv-videoio; grep -x ffmpeg tar/needed-packages.txt
		test -s tar/receivers/facebridge-blender.zip -a -s root/usr/share/bash-completion/completions/facebridge
		sed -i "s|/usr/bin/|$PWD/root/usr/bin/|" root/usr/lib/systemd/system/facebridge.service
		test -z "$(systemd-analyze verify root/usr/lib/systemd/system/facebridge.service 2>&1 | tee /dev/stderr)"`)
	shell(t, out, `grep -q Apache-2.0 root/usr/share/doc/facebridge/copyright`)
	hasLicences(t, filepath.Join(out, "root/usr/lib/facebridge"))
	hasLicences(t, filepath.Join(out, "tar"))
	playsToOSC(t, clip, nil, filepath.Join(out, "root/usr/bin/facebridge"))
	playsToOSC(t, clip, nil, filepath.Join(out, "tar/facebridge"))
	if got := shell(t, out, "tar/facebridge --version"); !strings.Contains(got, shell(t, testenv.Path(), "scripts/version.sh")) {
		t.Error(got)
	}
	if strings.Contains(testenv.Read(t, testenv.Path("bin", "nets", "classifier.toml")), "stand-in") {
		shell(t, testenv.Path(), `if said=$(DIST=$1 scripts/package.sh linux "" 2>&1); then exit 1; fi; [[ $said == *NETS=* ]]`, out)
	}
}

func TestSlowMakeInstallFromAClone(t *testing.T) {
	clip, folder := testenv.Data(t, "video/neutral-then-smile.mp4"), t.TempDir()
	// The working tree is committed to a repository of its own, so that the clone has what is not committed here yet.
	shell(t, testenv.Path(), `mkdir "$1/origin"; git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$1/origin"`, folder)
	shell(t, folder, `git -C origin init -q; git -C origin add -A; git -C origin -c user.name=test -c user.email=test@localhost commit -qm tree
		git clone -q "file://$PWD/origin" clone; make -C clone install PREFIX="$PWD/prefix"; rm -rf clone`)
	playsToOSC(t, clip, nil, filepath.Join(folder, "prefix/bin/facebridge"))
	if left := shell(t, folder, `make -sC origin uninstall PREFIX="$PWD/prefix" >/dev/null; find prefix ! -type d`); left != "prefix/etc/facebridge/facebridge.toml\n" {
		t.Error(left)
	}
}

func TestSlowAnotherModuleRunsTheBundledTeam(t *testing.T) {
	folder := t.TempDir()
	testenv.Check(t, os.WriteFile(filepath.Join(folder, "main.go"), []byte(testenv.Read(t, "testdata/importer.go")), 0o666))
	got := shell(t, folder, `go mod init example 2>/dev/null; go mod edit -require facebridge@v0.0.0 -replace "facebridge=$1"; cp "$1/go.sum" .
		CGO_ENABLED=0 go run -mod=mod . 2>log || cat log`, testenv.Path())
	if got != "smiling: true\n" {
		t.Error(got)
	}
}

func TestSlowTheWindowsZipUnderWine(t *testing.T) {
	smile, out, wine := testenv.Data(t, "faces/smiling/001.jpg"), t.TempDir(), testenv.Tool(t, "wine")
	env := []string{"WINEPREFIX=" + filepath.Join(out, "wine"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "FACEBRIDGE_HOME="}
	env = append(env, testenv.NoSound()...)
	t.Cleanup(func() {
		_ = exec.Command("env", env[0], "wineserver", "-k").Run()
		_ = exec.Command("env", env[0], "wineserver", "-w").Run()
	})
	shell(t, testenv.Path(), `DIST=$1 make windows NETS=bin/nets`, out)
	shell(t, out, `python3 -m zipfile -e *.zip .; mv facebridge-*/ unzipped; env "${@:2}" wineboot --init >/dev/null 2>&1
		dll=wine/drive_c/windows/system32/bcryptprimitives.dll
		[ -e $dll ] || x86_64-w64-mingw32-gcc -shared -o $dll "$1" -ladvapi32 -lws2_32`, append([]string{testenv.Path("cmd", "facebridge", "testdata", "wine8.c")}, env...)...)
	program := filepath.Join(out, "unzipped", "facebridge.exe")
	playsToOSC(t, smile, env, wine, program)

	trained := shell(t, out, `env "${@:2}" wine unzipped/facebridge.exe train "$1" --batches 2 -o team.safetensors 2>&1 </dev/null | cat`,
		append([]string{testenv.Path("internal", "team", "corpus", "testdata", "v1-scenario")}, env...)...)
	if !strings.Contains(trained, "Trained for 2 batches") {
		t.Error(trained)
	}
	packed := shell(t, out, `env "${@:2}" wine unzipped/facebridge.exe pack "$1" -o p.zip </dev/null 2>&1 | cat
		env "${@:2}" wine unzipped/facebridge.exe scenario p.zip 2>&1 </dev/null | cat`, append([]string{testenv.Path("examples", "portrait")}, env...)...)
	if !strings.Contains(packed, "16 nodes") {
		t.Error(packed)
	}
	hasLicences(t, filepath.Join(out, "unzipped"))

	// A double click is a start by a program named explorer.exe. Its window must outlast an error.
	failed := shell(t, out, `echo damaged >unzipped/lib/onnxruntime.dll; x86_64-w64-mingw32-gcc -o unzipped/explorer.exe "$1"; cd unzipped
		env "${@:2}" wine facebridge.exe doctor 2>&1 </dev/null | cat; echo ====
		echo | env "${@:2}" wine ./explorer.exe 2>&1 | cat`, append([]string{testenv.Path("cmd", "facebridge", "testdata", "explorer.c")}, env...)...)
	fromShell, clicked, _ := strings.Cut(failed, "====")
	if strings.Contains(fromShell, "Press Enter") || !strings.Contains(clicked, "Visual C++ runtime") || !strings.Contains(clicked, "Press Enter") {
		t.Error(failed)
	}
}

func TestSlowThePortableBuildReadsVideosAsTheFullOneDoes(t *testing.T) {
	portable, clip := testenv.Path("bin", "facebridge-portable"), testenv.Data(t, "video/rotation-tag.mp4")
	if libraries := testenv.Run(t, "ldd", portable); strings.Contains(libraries, "opencv") || strings.Contains(libraries, "vpx") {
		t.Error(libraries)
	}
	sideways := testenv.FFmpeg(t, "s.mp4", "-i", clip, "-vf", "transpose=cclock")
	want := columns(t, command(t, "analyze", clip).succeeds(t))
	for _, args := range [][]string{{clip}, {sideways, "--rotate", "90"}} {
		got := columns(t, testenv.Run(t, portable, append([]string{"analyze"}, args...)...))
		for _, column := range []string{"happy", "x", "y"} {
			a, b := got[column], want[column]
			if gap := max(a[0]-b[0], b[0]-a[0], a[len(a)-1]-b[len(b)-1], b[len(b)-1]-a[len(a)-1]); gap > 0.1 {
				t.Errorf("%v: %s differs by %g", args, column, gap)
			}
		}
	}
}
