package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"facebridge/internal/files/userfile"
	"facebridge/internal/speech/sound"
)

// output is where a result goes.
type output string

func (o *output) flag(flags *pflag.FlagSet) {
	flags.StringVarP((*string)(o), "output", "o", "", "write to `FILE` instead of standard output")
}

func (o output) isFile() bool { return o != "" && o != "-" }

// otherFormats gives the endings that a table must not have, by what to do instead.
var otherFormats = map[string]string{
	"For a video, press Record a video in the studio":       ".mp4 .m4v .mov .webm .mkv .avi .mpg .mpeg .wmv .ogv .flv .gif .png .jpg .jpeg .webp",
	"For a 3D file, import the table into Blender":          ".fbx .glb .gltf .vrm .vrma .blend .bvh .abc .usd .usda .usdz .dae .obj .anim",
	"A spreadsheet opens it, and saves it in other formats": ".xlsx .xls .ods .tsv .json .xml .html .pdf .toml .zip .gz",
}

// checkIsTable refuses a name whose ending promises another format than CSV.
func (o output) checkIsTable() error {
	ending := strings.ToLower(filepath.Ext(string(o)))
	const refusal = "%s would hold a CSV table: give -o a name that ends in .csv. %s"
	if sound.IsFileName(string(o)) {
		return fmt.Errorf(refusal, o, "For the sound, add --sound-output")
	}
	for advice, endings := range otherFormats {
		if slices.Contains(strings.Fields(endings), ending) {
			return fmt.Errorf(refusal, o, advice)
		}
	}
	return nil
}

func (call *invocation) writeTo(o output, fill func(io.Writer) error) error {
	if o.isFile() {
		return userfile.Write(string(o), fill)
	}
	w := bufio.NewWriter(call.stdout)
	if err := fill(w); err != nil {
		return err
	}
	return w.Flush()
}

// soundOutput is the WAV file that a command writes besides its table, if any.
type soundOutput string

func (o *soundOutput) flag(flags *pflag.FlagSet, usage string) {
	flags.StringVar((*string)(o), "sound-output", "", usage)
}

// write calls fill with nil if no file is wanted.
func (o soundOutput) write(fill func(io.Writer) error) error {
	switch {
	case o == "":
		return fill(nil)
	case o == "-" || sound.IsFileName(string(o)) && !strings.EqualFold(filepath.Ext(string(o)), ".wav"):
		return errors.New("the sound is written as a WAV file: give --sound-output a name that ends in .wav")
	}
	return userfile.Write(string(o), fill)
}

// outputFlags are the flags, of any command, that name a file to be replaced, with their spelling in messages.
var outputFlags = map[string]string{"output": "-o", "report": "--report", "sound-output": "--sound-output"}

// guardFiles runs before every command, and keeps an output from replacing an input or another output. It checks
// the arguments and the flags that name a FILE. The files that those name in turn are checked as they are opened.
func (call *invocation) guardFiles(cmd *cobra.Command, args []string) error {
	inputs := slices.Clone(args)
	var faults []error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		path := flag.Value.String()
		kind, _ := pflag.UnquoteUsage(flag)
		spelling, isOutput := outputFlags[flag.Name]
		switch {
		case path == "" || path == "-":
		case isOutput:
			faults = append(faults, userfile.Reserve(path, spelling))
			call.cleanups = append(call.cleanups, func() { userfile.Release(path) })
		case kind == "FILE":
			inputs = append(inputs, path)
		}
	})
	for _, path := range inputs {
		faults = append(faults, userfile.CheckInput(path))
	}
	return cmp.Or(faults...)
}

// stoppingWriter fails once its context has ended, and so stops work that writes rows without reading any input.
type stoppingWriter struct {
	ctx context.Context
	io.Writer
}

func (w stoppingWriter) Write(data []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, errors.New("interrupted")
	}
	return w.Writer.Write(data)
}
