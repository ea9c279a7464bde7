package lab_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/measure/native/nativetest"
)

func TestPlugInsFromAnotherModule(t *testing.T) {
	nativetest.Need(t)
	t.Parallel()
	module := t.TempDir()
	require.NoError(t, os.CopyFS(module, os.DirFS("testdata/module")))
	passes := goExamples(t, "tutorial.md")[1] + goExamples(t, "passes.md")[0]
	filetest.Write(t, filepath.Join(module, "dse.go"), passes)
	buildModule(t, module)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/module",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			cases, err := filepath.Abs("../cases")
			env.Setenv("PATH", module)
			env.Setenv("CASES", cases)
			return err
		},
	})
}

// goExamples lists the blocks of Go on a page of the docs.
func goExamples(t *testing.T, page string) []string {
	examples := strings.Split(filetest.Read(t, filepath.Join("../docs", page)), "```go\n")[1:]
	for i, example := range examples {
		examples[i], _, _ = strings.Cut(example, "```")
	}
	return examples
}

// buildModule makes the sources in dir a user's own module, and builds the command mylab there.
// The module requires what ours does, so it builds from the module cache alone.
func buildModule(t *testing.T, dir string) {
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	requirements := strings.Replace(filetest.Read(t, "../go.mod"), "module ehlab", "module mylab", 1)
	requirements += fmt.Sprintf("require ehlab v0.0.0\nreplace ehlab => %q\n", root)
	filetest.Write(t, filepath.Join(dir, "go.mod"), requirements)
	filetest.Write(t, filepath.Join(dir, "go.sum"), filetest.Read(t, "../go.sum"))
	goIn(t, dir, "build", "-ldflags=-s -w", "-o", "mylab", ".")
}

func goIn(t *testing.T, dir string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = dir
	command.Env = append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, out)
	}
}
