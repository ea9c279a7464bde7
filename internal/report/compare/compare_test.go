package compare

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
)

func run(seed uint64, c resultstest.Encoding) *results.Results {
	c.Name = "a"
	return resultstest.Simulation{Seed: seed, Encodings: []resultstest.Encoding{c}, Workloads: 3, Samples: 10, Noise: 0.02}.Run()
}

func gate(t *testing.T, thresholds ...string) Gate {
	t.Helper()
	parsed, err := ParseThresholds(thresholds)
	require.NoError(t, err)
	return Gate{Thresholds: parsed}
}

func TestNoiseIsNoRegression(t *testing.T) {
	for seed := range uint64(10) {
		c := Runs(run(seed, resultstest.Encoding{}), run(seed+100, resultstest.Encoding{}))
		if found := c.Regressions(gate(t, "0")); len(found)+len(c.Warnings) > 0 {
			t.Errorf("seed %d: %q, %q", seed, found, c.Warnings)
		}
	}
}

func TestThreshold(t *testing.T) {
	c := Runs(run(1, resultstest.Encoding{}), run(2, resultstest.Encoding{Size: 0.03, Compile: 0.3}))
	for percent, want := range map[string]int{
		"2": 8, "5%": 4, "40": 0, "code_size=2": 4, "code_size=5": 0, "2,compile_time=40": 4,
		"Compile_Time = 40, 2": 4, "40,compile_time=2": 4,
	} {
		assert.Len(t, c.Regressions(gate(t, strings.Split(percent, ",")...)), want, percent)
	}
	assert.Contains(t, c.Regressions(gate(t, "2")), "work1 under a/default: code size +3.0%")
	var out strings.Builder
	require.NoError(t, c.Print(&out, Gate{}))
	assert.Contains(t, out.String(), "3 of 3 rows changed")
}

func TestImprovementPasses(t *testing.T) {
	c := Runs(run(1, resultstest.Encoding{Size: 0.5}), run(2, resultstest.Encoding{}))
	assert.Empty(t, c.Regressions(gate(t, "0")))
}

func TestNewFailureAlwaysRegresses(t *testing.T) {
	good, bad := run(1, resultstest.Encoding{}), run(1, resultstest.Encoding{})
	bad.Workloads[1].Cells[0].Status = results.Wrong
	want := []string{"work1 under a/default: wrong"}
	assert.Equal(t, want, Runs(good, bad).Regressions(gate(t, "1000")))
	assert.Equal(t, want, Runs(bad, good).Mended)
}

func TestWarnings(t *testing.T) {
	before, after := run(1, resultstest.Encoding{}), run(1, resultstest.Encoding{})
	after.Machine.CPU, after.Config.Samples, after.Partial, after.Workloads = "other", 5, true, after.Workloads[:2]
	want := []string{
		"The machines differ: the processor was simulated, and is other.",
		"The settings differ: samples was 10, and is 5.",
		"Only the first run has work2.",
		"The second run is partial.",
	}
	assert.Equal(t, want, Runs(before, after).Warnings)
	after.Workloads = nil
	if !Runs(before, after).Empty() {
		t.Error("runs with nothing in common were compared")
	}
}

func TestCorpusCountsOnlySharedMethods(t *testing.T) {
	before, after := resultstest.Everything("w"), resultstest.Everything("w")
	after.Corpus.Methods = after.Corpus.Methods[10:]
	assert.Empty(t, Runs(after, before).Regressions(gate(t, "0")))
	for _, m := range after.Corpus.Methods {
		m.Rows[0].HotBytes *= 2
	}
	if found := Runs(before, after).Regressions(gate(t, "10")); len(found) != 1 ||
		!strings.HasPrefix(found[0], "corpus under first/default: code size") {
		t.Errorf("got %q", found)
	}
}

func TestBadThresholds(t *testing.T) {
	for text, want := range map[string]string{
		"-1": "zero or more", "NaN": "zero or more", "Inf": "zero or more", "": "zero or more", "run_time": "zero or more",
		"run_time=": "zero or more", "size=2": `did you mean "code_size"`,
	} {
		_, err := ParseThresholds(strings.Split(text, ","))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestMissing(t *testing.T) {
	for want, spoil := range map[string]func(*results.Results){
		"the workload work5 is missing":              func(r *results.Results) { r.Workloads = r.Workloads[:5] },
		"the encoding third is missing":              func(r *results.Results) { r.Config.Encodings = r.Config.Encodings[:2] },
		"the variant no-cloning is missing":          func(r *results.Results) { r.Config.Variants = r.Config.Variants[:1] },
		"the corpus is missing":                      func(r *results.Results) { r.Corpus = nil },
		"10 of the corpus's 200 methods are missing": func(r *results.Results) { r.Corpus.Methods = r.Corpus.Methods[10:] },
		"work1 under first/default has no run time":  func(r *results.Results) { r.Workloads[1].Cells[0].RunNs = nil },
		"work1 under first/default is missing":       func(r *results.Results) { r.Workloads[1].Cells = r.Workloads[1].Cells[1:] },
	} {
		whole, spoiled := resultstest.Everything("w"), resultstest.Everything("w")
		spoil(spoiled)
		c := Runs(whole, spoiled)
		assert.Equal(t, []string{want}, c.Regressions(Gate{FailOnMissing: true}))
		assert.Empty(t, c.Regressions(gate(t, "1")), want)
		assert.Empty(t, Runs(spoiled, whole).Missing, want)
	}
}

func TestJSON(t *testing.T) {
	c := Runs(run(1, resultstest.Encoding{}), run(2, resultstest.Encoding{Size: 0.03}))
	var out bytes.Buffer
	require.NoError(t, c.WriteJSON(&out, gate(t, "2")))
	var got struct {
		Regressions, Missing []string
		Workloads            []Row
	}
	require.NoError(t, json.Unmarshal(out.Bytes(), &got))
	row := got.Workloads[1]
	size := row.Figures[summary.CodeSize]
	if len(got.Regressions) != 4 || got.Missing == nil || row.Subject != "work1" || row.Encoding != "a" ||
		size.Finding != summary.Worse || math.Abs(size.Ratio.Value-1.03) > 1e-9 {
		t.Errorf("got %s", &out)
	}
}

func TestSaysWhenNothingCouldBeFound(t *testing.T) {
	few := resultstest.Simulation{Encodings: []resultstest.Encoding{{Name: "a"}}, Workloads: 2, Samples: 3, Noise: 0.02}
	got := Runs(few.Run(), few.Run()).Warnings
	require.Len(t, got, 1)
	assert.Contains(t, got[0], "no change in them could be found")
}
