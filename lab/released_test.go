package lab_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// released holds what users wrote for commit 962f11b, and what it wrote for them. Nothing there is
// ever edited or generated again, except the script that uses it.
const released = "testdata/released"

func TestReleasedPlugInAndFilesStillWork(t *testing.T) {
	if !pipeline.CanRunNative {
		t.Skip("native code needs linux/amd64")
	}
	t.Parallel()
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", filepath.Join(bin, "mylab"), "./"+released+"/plugin")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	testscript.Run(t, testscript.Params{
		Dir: released,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin)
			return os.CopyFS(env.WorkDir, os.DirFS(released))
		},
	})
}

func TestReleasedEncodedFormKeepsItsMeaning(t *testing.T) {
	for _, encoding := range reprs.All()[:4] {
		for _, pass := range []string{"encode", "gvn"} {
			file := filepath.Join(released, "ir", encoding.Name()+"."+pass+".ehir")
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			module, err := ir.Parse(file, text, pipeline.Prelude())
			if err != nil {
				t.Fatal(err)
			}
			f := module.Func("work")
			if err := encoding.Verify(f); err != nil {
				t.Errorf("%s: %v", file, err)
			}
			_, want, _ := strings.Cut(string(text), "\n") // dump begins with a comment
			if got := f.String(); strings.TrimSpace(got) != strings.TrimSpace(want) {
				t.Errorf("%s now reads as\n%s", file, got)
			}
		}
	}
}

func TestReleasedResultsOpenWhole(t *testing.T) {
	stored, saved := filepath.Join(released, "run"), t.TempDir()
	r, err := results.Load(stored)
	if err != nil {
		t.Fatal(err)
	}
	if err := results.Save(saved, r); err != nil {
		t.Fatal(err)
	}
	after := leaves(t, saved)
	for path, value := range leaves(t, stored) {
		if after[path] != value && path != ".listings" { // gzip need not give the same bytes
			t.Errorf("%s was %s, and is saved as %q", path, value, after[path])
		}
	}
	if f := r.Workloads[0].Cells[0].Functions[0]; !strings.HasPrefix(r.Listings.Text(f.Listing), f.Name+":") {
		t.Errorf("listing %d is not that of %s", f.Listing, f.Name)
	}
}

// leaves gives each value in a folder's results.json by its path.
func leaves(t *testing.T, dir string) map[string]string {
	data, err := os.ReadFile(filepath.Join(dir, results.JSONFile))
	if err != nil {
		t.Fatal(err)
	}
	var root any
	if err := json.Unmarshal(data, &root); err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case map[string]any:
			for key, child := range node {
				walk(path+"."+key, child)
			}
		case []any:
			for i, child := range node {
				walk(fmt.Sprintf("%s[%d]", path, i), child)
			}
		default:
			found[path] = fmt.Sprint(node)
		}
	}
	walk("", root)
	return found
}
