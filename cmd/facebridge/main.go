// Command facebridge makes a character react to the player's face, and sends its blendshapes over OSC.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"facebridge/internal/daemon"
	"facebridge/internal/input"
	"facebridge/internal/speech/speaker"
	"facebridge/internal/team/corpus"
)

// version is set by make.
var version string

func programVersion() string {
	return cmp.Or(version, "unversioned") + input.ThisBuild().VersionSuffix
}

func main() {
	if slices.Equal(os.Args[1:], []string{speaker.ChildFlag}) {
		speaker.Serve()
		return
	}
	args := os.Args[1:]
	if len(args) == 0 {
		args = append(args, input.ThisBuild().DefaultArgs...)
	}
	if !execute(args, os.Stdout, os.Stderr) {
		keepWindowOpen()
		os.Exit(1)
	}
}

// execute runs a command line, and reports whether it succeeded.
func execute(args []string, stdout, stderr io.Writer) bool {
	call := &invocation{stdout: stdout, console: daemon.NewConsole(stderr)}
	root := rootCommand(call)
	root.SetArgs(args)
	root.SetOut(stdout)
	err := root.Execute()
	for _, cleanup := range call.cleanups {
		cleanup()
	}
	var ofTakes corpus.Faults
	errors.As(err, &ofTakes)
	for _, fault := range slices.Concat(call.faults, ofTakes, []error{err}) {
		if fault != nil && !errors.Is(fault, daemon.ErrLogged) {
			fmt.Fprintln(stderr, "facebridge:", strings.Join(strings.Fields(fault.Error()), " "))
		}
	}
	return err == nil
}

func init() { cobra.EnableCommandSorting, cobra.MousetrapHelpText = false, "" }

// keepWindowOpen lets an error be read after a double click on Windows, where the console closes with the program.
func keepWindowOpen() {
	if mousetrap.StartedByExplorer() {
		fmt.Fprintln(os.Stderr, "Press Enter to close this window.")
		_, _ = bufio.NewReader(os.Stdin).ReadString('\n')
	}
}

func rootCommand(call *invocation) *cobra.Command {
	root := &cobra.Command{
		Use:               "facebridge",
		Short:             "A character that reacts to the player's face, over OSC",
		Version:           programVersion(),
		PersistentPreRunE: call.guardFiles,
		SilenceUsage:      true,
		SilenceErrors:     true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w: see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(runCommand(call), analyzeCommand(call), bakeCommand(call), calibrateCommand(call), sweepCommand(call), visitsCommand(call), speakCommand(call), voicesCommand(call), packCommand(call),
		scenarioCommand(call), trainCommand(call), styleCommand(call), animationCommand(call), evaluateCommand(call), exportCommand(call), doctorCommand(call))
	return root
}

// arguments accepts as many arguments as the command's Use names in capitals.
func arguments(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("%s takes %d argument(s) and got %d: write %s", cmd.Name(), n, len(args), cmd.UseLine())
		}
		return nil
	}
}
