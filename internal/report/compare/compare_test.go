package compare

import (
	"slices"
	"strings"
	"testing"

	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
)

func run(seed uint64, c resultstest.Contestant) *results.Results {
	c.Name = "a"
	return resultstest.Simulation{Seed: seed, Contestants: []resultstest.Contestant{c}, Workloads: 3, Samples: 10, Noise: 0.02}.Run()
}

func mustCompare(t *testing.T, before, after *results.Results) *Comparison {
	t.Helper()
	c, err := Runs(before, after)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestNoiseIsNoRegression(t *testing.T) {
	for seed := range uint64(10) {
		c := mustCompare(t, run(seed, resultstest.Contestant{}), run(seed+100, resultstest.Contestant{}))
		if found := c.Regressions(0); len(found)+len(c.Warnings) > 0 {
			t.Errorf("seed %d: %q, %q", seed, found, c.Warnings)
		}
	}
}

func TestThreshold(t *testing.T) {
	c := mustCompare(t, run(1, resultstest.Contestant{}), run(2, resultstest.Contestant{Size: 0.03, Compile: 0.3}))
	for percent, want := range map[float64]int{2: 8, 5: 4, 40: 0} {
		if got := c.Regressions(percent); len(got) != want {
			t.Errorf("beyond %v%%: %q, want %d", percent, got, want)
		}
	}
	if want := "work1 under a/default: code size +3.0%"; !slices.Contains(c.Regressions(2), want) {
		t.Errorf("%q lacks %q", c.Regressions(2), want)
	}
	var out strings.Builder
	if err := c.Print(&out); err != nil || !strings.Contains(out.String(), "3 of 3 rows changed") {
		t.Errorf("%v\n%s", err, &out)
	}
}

func TestImprovementPasses(t *testing.T) {
	c := mustCompare(t, run(1, resultstest.Contestant{Size: 0.5}), run(2, resultstest.Contestant{}))
	if found := c.Regressions(0); len(found) > 0 {
		t.Error(found)
	}
}

func TestNewFailureAlwaysRegresses(t *testing.T) {
	good, bad := run(1, resultstest.Contestant{}), run(1, resultstest.Contestant{})
	bad.Workloads[1].Cells[0].Status = results.Wrong
	want := []string{"work1 under a/default: wrong"}
	if got := mustCompare(t, good, bad).Regressions(1000); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := mustCompare(t, bad, good).Mended; !slices.Equal(got, want) {
		t.Errorf("mended %q, want %q", got, want)
	}
}

func TestWarnings(t *testing.T) {
	before, after := run(1, resultstest.Contestant{}), run(1, resultstest.Contestant{})
	after.Machine.CPU, after.Config.Samples, after.Partial, after.Workloads = "other", 5, true, after.Workloads[:2]
	want := []string{
		"The machines differ: the processor was simulated, and is other.",
		"The settings differ: samples was 10, and is 5.",
		"Only the first run has work2.",
		"The second run is partial.",
	}
	if got := mustCompare(t, before, after).Warnings; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	after.Workloads = nil
	if _, err := Runs(before, after); err == nil {
		t.Error("runs with nothing in common were compared")
	}
}

func TestCorpusCountsOnlySharedMethods(t *testing.T) {
	before, after := resultstest.Everything("w"), resultstest.Everything("w")
	after.Corpus.Methods = after.Corpus.Methods[10:]
	if found := mustCompare(t, after, before).Regressions(0); len(found) > 0 {
		t.Errorf("added methods count as growth: %q", found)
	}
	for _, m := range after.Corpus.Methods {
		m.Rows[0].HotBytes *= 2
	}
	if found := mustCompare(t, before, after).Regressions(10); len(found) != 1 || !strings.HasPrefix(found[0], "corpus under first/default: code size") {
		t.Errorf("got %q", found)
	}
}
