package results_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// version1 is a small real run. It is never regenerated: stored runs must stay readable.
var version1 = filepath.Join("testdata", "version1", results.JSONFile)

func TestVersion1KeepsItsMeaning(t *testing.T) {
	r, err := results.Load(version1)
	require.NoError(t, err)
	v := summary.Of(r).Variants[0]
	retry := v.Workloads[1]
	// The wanted values are read off the file's own numbers.
	for name, test := range map[string]struct {
		figures summary.ByEncoding
		want    float64
	}{
		"instructions": {retry.Figures[summary.Instructions], 131184133},
		"code size":    {retry.Figures[summary.CodeSize], 3100},
		"run time":     {retry.Figures[summary.RunTime], 27320964.0},
		"corpus size":  {v.Corpus.Figures[summary.CodeSize], 1310},
	} {
		assert.Equal(t, test.want, test.figures["explicitexit"].Value, name)
	}
	if f := retry.Raw.Cells[1].Functions[0]; !strings.HasPrefix(r.Listings.Text(f.Listing), f.Name+":") {
		t.Errorf("listing %d is not that of %s", f.Listing, f.Name)
	}
	if want := spec.DefaultPreferences; r.Config.Preferences != want || !slices.Contains(r.Notes, spec.RetiredNote) {
		t.Errorf("it is judged by %+v, with the notes %q", r.Config.Preferences, r.Notes)
	}
}

// FuzzLoad checks that whatever loads can be summarized and judged.
func FuzzLoad(f *testing.F) {
	f.Add([]byte(`{"version":1,"config":{"encodings":["a","b"],"variants":[{"name":"v"}],"weights":{"run_time":1,"code_size":1}},
"workloads":[{"name":"w","kind":"user","cells":[
{"encoding":"a","variant":"v","status":"ok","static":{"hot_bytes":5},"run_ns":[1,2,3,4,5]},
{"encoding":"b","variant":"v","status":"ok","static":{"hot_bytes":6},"run_ns":[2,3,4,5,6]}]}],
"corpus":{"assemblies":[{}],"arms":[{"encoding":"a","variant":"v"},{"encoding":"b","variant":"v"}],
"methods":[{"asm":0,"rows":[[1,0,1,1,1,1,1,1,1,1,1,1,1,1],0]}]}}`))
	path := filepath.Join(f.TempDir(), results.JSONFile)
	f.Fuzz(func(t *testing.T, data []byte) {
		require.NoError(t, os.WriteFile(path, data, 0o666))
		r, err := results.Load(path)
		if err != nil {
			return
		}
		judged, err := report.New(r, r.Config.Preferences)
		require.NoError(t, err)
		assert.NoError(t, judged.Terminal(io.Discard, ""))
	})
}
