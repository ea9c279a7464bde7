package workloads

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	embedded "ehlab/workloads"
)

func TestEveryFileBelongsToAWorkload(t *testing.T) {
	for _, file := range must(fs.Glob(embedded.Files, "*/*")) {
		w, ok := Lookup(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		if !ok || string(w.Class) != path.Dir(file) {
			t.Errorf("%s has no source, or its name is taken in another class", file)
		}
	}
}

func TestWorkloadsAreDescribed(t *testing.T) {
	for _, w := range append(All(), OnLibraries()...) {
		if !strings.HasSuffix(w.Summary, ".") || w.Output == "" {
			t.Errorf("%s needs a one-line summary and an expected output: %q, %q", w.Name, w.Summary, w.Output)
		}
	}
	for name, want := range map[string]Workload{
		"parser":      {Class: Realistic},
		"validation":  {Class: Realistic, Throwing: true},
		"deep_unwind": {Class: Stress, Throwing: true},
		"regex":       {Class: Libraries},
		"no_handlers": {Class: Control},
	} {
		if got, _ := Lookup(name); got.Class != want.Class || got.Throwing != want.Throwing {
			t.Errorf("%s is %s, throwing %t; want %s, %t", name, got.Class, got.Throwing, want.Class, want.Throwing)
		}
	}
}
