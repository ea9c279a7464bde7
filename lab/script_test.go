package lab_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/lab"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"eh-lab": func() { lab.Main() }})
}

func TestCommands(t *testing.T) { runScripts(t, "testdata/script", "") }

func TestCommandsWithTheSDK(t *testing.T) { runScripts(t, "testdata/sdk", dotnettest.SDK(t).Root) }

// runScripts hides any SDK but the one at dotnetRoot. A script finds the embedded workloads' files in
// $WORKLOADS, and the test programs in $CASES.
func runScripts(t *testing.T, dir, dotnetRoot string) {
	nativetest.Need(t)
	testscript.Run(t, testscript.Params{
		Dir:  dir,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "truncate": truncate},
		Setup: func(env *testscript.Env) error {
			workloads, err := filepath.Abs("../workloads")
			env.Setenv("WORKLOADS", workloads)
			env.Setenv("CASES", filepath.Join(workloads, "../cases"))
			env.Setenv("DOTNET_ROOT", dotnetRoot)
			env.Setenv("PATH", filepath.SplitList(env.Getenv("PATH"))[0]) // where testscript has put eh-lab
			return err
		},
	})
}

// exits runs a command that must end with a given status: exits STATUS COMMAND ARGUMENT...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// truncate cuts a file short: truncate FILE BYTES
func truncate(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
}
