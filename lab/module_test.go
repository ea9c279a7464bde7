package lab_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ehlab/pipeline"
)

// The module requires what ours does, so it builds from the module cache alone.
func TestPlugInsFromAnotherModule(t *testing.T) {
	if !pipeline.CanRunNative {
		t.Skip("native code needs linux/amd64")
	}
	t.Parallel()
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":    strings.Replace(read("../go.mod"), "module ehlab", "module mylab", 1) + fmt.Sprintf("require ehlab v0.0.0\nreplace ehlab => %q\n", root),
		"go.sum":    read("../go.sum"),
		"main.go":   read("testdata/module/main.go"),
		"faulty.go": read("testdata/module/faulty.go"),
		"dse.go":    strings.Split(strings.Split(read("../docs/passes.md"), "```go\n")[2], "```")[0],
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", "mylab", ".")
	build.Dir, build.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/module",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", dir)
			env.Setenv("CASES", filepath.Join(root, "cases"))
			return nil
		},
	})
}
