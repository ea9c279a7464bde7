package workloads

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/spec"

	embedded "ehlab/workloads"
)

func TestEveryFileBelongsToAWorkload(t *testing.T) {
	for _, file := range must(fs.Glob(embedded.Files, "*/*")) {
		w, ok := Lookup(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		if !ok || string(w.Kind) != path.Dir(file) {
			t.Errorf("%s has no source, or its name is taken in another class", file)
		}
	}
}

func TestWorkloadsAreDescribed(t *testing.T) {
	for _, w := range Every() {
		if !strings.HasSuffix(w.Summary, ".") || w.Output == "" {
			t.Errorf("%s needs a one-line summary and an expected output: %q, %q", w.Name, w.Summary, w.Output)
		}
	}
	for name, want := range map[string]Workload{
		"parser":      {Kind: spec.Realistic},
		"validation":  {Kind: spec.Realistic, Throwing: true},
		"deep_unwind": {Kind: spec.Stress, Throwing: true},
		"regex":       {Kind: spec.Libraries},
		"no_handlers": {Kind: spec.Control},
	} {
		got, _ := Lookup(name)
		assert.Equal(t, want.Kind, got.Kind, name)
		assert.Equal(t, want.Throwing, got.Throwing, name)
	}
}
