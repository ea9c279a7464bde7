package results_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/filetest"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
)

func save(t testing.TB, r *results.Results) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a run")
	require.NoError(t, results.Save(dir, r))
	return dir
}

func TestRoundTrip(t *testing.T) {
	want := resultstest.Everything(resultstest.Hostile)
	want.Corpus.Methods[3].Rows[1] = nil
	got, err := results.Load(save(t, want))
	require.NoError(t, err)
	assert.Equal(t, want, got, "the loaded run differs from the saved one")
}

func TestALargeCorpusIsPackedAndComesBackWhole(t *testing.T) {
	want := resultstest.Everything("w")
	c := want.Corpus
	c.Methods[3].Rows[0] = nil
	c.Methods[4].Rows[1].Turns, c.Methods[4].Rows[1].CodeHash = 2, math.MaxUint32
	c.Methods = slices.Repeat(c.Methods, 1+50_000/(len(c.Methods)*len(c.Arms)))
	dir := save(t, want)
	got, err := results.Load(dir)
	require.NoError(t, err)
	assert.Equal(t, want, got, "the loaded run differs from the saved one")
	text, _ := os.ReadFile(filepath.Join(dir, results.JSONFile))
	for _, key := range []string{`"rows"`, `"il"`, `"functions":[`, `"listings"`} {
		assert.NotContains(t, string(text), key)
	}
}

func TestLoadNamesTheFileAndTheCause(t *testing.T) {
	const config = `"version":1,"config":{"encodings":["a"],"variants":[{"name":"v"}]}`
	for content, want := range map[string]string{
		" \n":                               "the file is empty",
		"{\n\"version\": 1,":                "damaged at line 2",
		`{"name":"other"}`:                  "it has no version",
		`{"version":2,"workloads":"moved"}`: "version 2 is newer",
		`{"version":1}`:                     "no encoding",
		`{` + config + `,"workloads":7}`:    "damaged at line 1",
		`{` + config + `,"listings":"AA"}`:  "listings",
		`{` + config + `,"corpus":{"methods":[{"asm":0,"rows":[0]}]}}`:     "not the index of an earlier row",
		`{` + config + `,"corpus":{"methods":[{"asm":0,"rows":[[1,2]]}]}}`: "2 numbers",
		`{` + config + `,"corpus":{"methods":[{"asm":3}]}}`:                "assembly 3 of 0",
		`{` + config + `,"packed":"AAAA"}`:                                 "damaged: packed:",
		`{` + config + `,"corpus":{"packed_rows":"AAAA"}}`:                 "packed_rows",
	} {
		path := filepath.Join(t.TempDir(), results.JSONFile)
		filetest.Write(t, path, content)
		_, err := results.Load(filepath.Dir(path))
		assert.ErrorContains(t, err, want, content)
		assert.ErrorContains(t, err, path, content)
	}
}

func TestFailedSaveKeepsTheOldFile(t *testing.T) {
	r := resultstest.Everything("w")
	dir := save(t, r)
	r.ElapsedNs = math.NaN()
	require.Error(t, results.Save(dir, r), "a NaN was saved")
	_, err := results.Load(dir)
	assert.NoError(t, err)
	files, _ := os.ReadDir(dir)
	assert.Len(t, files, 2)
}

func TestListingsAreSharedAndBounded(t *testing.T) {
	var l results.Listings
	first, again, other := l.Add("ret"), l.Add("ret"), l.Add("nop")
	if first != again || first == other || l.Text(other) != "nop" {
		t.Errorf("ids %d, %d and %d", first, again, other)
	}
	id := l.Add(strings.Repeat("x", results.MaxListingBytes))
	assert.Zero(t, id)
	assert.Empty(t, l.Text(id))
}

func TestBenchstatAgreesOnMedians(t *testing.T) {
	r := resultstest.Everything("a b/c-2")
	out, err := exec.Command("go", "tool", "benchstat", "-format", "csv", "-col", "/encoding", "-row", "/workload",
		"-filter", ".name:Run /variant:default", filepath.Join(save(t, r), results.BenchFile)).Output()
	require.NoError(t, err)
	reader := csv.NewReader(strings.NewReader(string(out)))
	reader.FieldsPerRecord = -1
	records, err := reader.ReadAll()
	require.NoError(t, err)
	theirs := map[string]float64{}
	var encodings []string
	for _, record := range records {
		if len(record) > 1 && record[1] == r.Config.Encodings[0] {
			encodings = record
		}
		workload, _ := url.PathUnescape(record[0])
		for i := range min(len(record), len(encodings)) {
			seconds, _ := strconv.ParseFloat(record[i], 64)
			theirs[workload+" "+encodings[i]] = 1e9 * seconds
		}
	}
	for _, w := range summary.Of(r).Variants[0].Workloads {
		for encoding, ours := range w.Figures[summary.RunTime] {
			// Identical code is given the baseline's time, which benchstat cannot know.
			if key := fmt.Sprint(w.Name, " ", encoding); ours.Finding != summary.Identical && math.Abs(theirs[key]/ours.Value-1) > 1e-9 {
				t.Errorf("%s: benchstat has %v, we have %v\n%s", key, theirs[key], ours.Value, out)
			}
		}
	}
}
