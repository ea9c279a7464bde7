package decision

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
)

type contestants = []resultstest.Contestant

func simulate(seed uint64, noise float64, field contestants) *results.Results {
	return resultstest.Simulation{Seed: seed, Contestants: field, Workloads: 8, Samples: 10, Noise: noise}.Run()
}

func decide(r *results.Results) Verdict { return Decide(summary.Of(r), r.Config.Weights)[0] }

func TestPlantedSlowdownIsFound(t *testing.T) {
	found, won := 0, 0
	for seed := range uint64(20) {
		v := decide(simulate(seed, 0.02, contestants{{Name: "slow", Run: 0.05}, {Name: "quick"}}))
		if v.Criteria[0].Figures["quick"].Finding == summary.Better {
			found++
		}
		if v.Winner == "quick" {
			won++
		} else if v.Winner != "" {
			t.Errorf("seed %d: %s", seed, v.Headline)
		}
	}
	if found < 20 || won < 16 {
		t.Errorf("the slowdown is found in %d of 20 runs, and decides %d", found, won)
	}
}

func TestScoreAndWhatWouldChangeIt(t *testing.T) {
	v := decide(simulate(1, 0, contestants{{Name: "simple", SpecialCases: 3}, {Name: "quick", Run: -0.1, SpecialCases: 7}}))
	if want := math.Pow(0.9*2, 0.3); v.Winner != "simple" || math.Abs(v.Ranking[1].Score.Value-want) > 1e-6 {
		t.Fatalf("got %+v, want simple to win and quick to score %v", v.Ranking, want)
	}
	// They are level where w*ln(2) = 3*ln(1/0.9), at w = 0.456; and where 3*ln(2) = w*ln(1/0.9), at w = 19.7.
	for _, want := range []Change{
		{SpecialCases, 3, 0.5, "", []string{"simple", "quick"}},
		{SpecialCases, 3, 0.3, "quick", []string{"quick"}},
		{summary.RunTime, 3, 30, "quick", []string{"quick"}},
	} {
		if !slices.ContainsFunc(v.Changes, func(c Change) bool { return reflect.DeepEqual(c, want) }) {
			t.Errorf("changes %+v lack %+v", v.Changes, want)
		}
	}
	if top := v.Ranking[0]; top.Resampled != 1 || top.Reweighted < 0.9 || top.Reweighted == 1 {
		t.Errorf("robustness %+v: want it to hold in all resamples, and under most weights but not all", top)
	}
	if want := "simple wins, 19.3% ahead of quick in score, mostly through special cases."; v.Headline != want {
		t.Errorf("headline %q, want %q", v.Headline, want)
	}
	if want := "8 of 32 finallys (25%) survive cloning."; v.Cloning != want {
		t.Errorf("cloning %q, want %q", v.Cloning, want)
	}
}

func TestOrderOfEncodingsDoesNotMatter(t *testing.T) {
	field := contestants{{Name: "a", Size: 0.1}, {Name: "b", Run: -0.05}, {Name: "c", SpecialCases: 1}}
	for range field {
		field = append(field[1:], field[0])
		if v := decide(simulate(1, 0, field)); v.Winner != "b" {
			t.Errorf("baseline %s: %s", field[0].Name, v.Headline)
		}
	}
}

func TestTinyExactLeadDecidesNothing(t *testing.T) {
	v := decide(simulate(1, 0, contestants{{Name: "a"}, {Name: "b", Size: 0.002}}))
	if v.Winner != "" || !strings.Contains(v.Headline, "0.04% apart") {
		t.Errorf("got %q", v.Headline)
	}
}

func TestTieStillNamesTheLosers(t *testing.T) {
	v := decide(simulate(1, 0, contestants{{Name: "a", SpecialCases: 1}, {Name: "b"}, {Name: "c"}}))
	if want := "No winner: b and c have the same score. Ruled out: a (dominated)."; v.Headline != want {
		t.Errorf("got %q, want %q", v.Headline, want)
	}
}

func TestALoserThatOneCriterionHoldsBackIsNamed(t *testing.T) {
	v := decide(simulate(1, 0, contestants{{Name: "a", SpecialCases: 1}, {Name: "b", Size: 0.002}, {Name: "c", Size: 0.002}}))
	if want := "With no weight on special_cases, a has the best score, by too little to win."; !slices.Contains(v.WhatIf, want) {
		t.Errorf("got %q, want %q among them", v.WhatIf, want)
	}
}

func TestLeadMustExceedTheAAControl(t *testing.T) {
	r := simulate(1, 0.001, contestants{{Name: "a"}, {Name: "b", Run: 0.04}})
	if v := decide(r); v.Winner != "a" {
		t.Fatalf("on a quiet machine: %s", v.Headline)
	}
	for _, w := range r.Workloads {
		for i := range w.Twin.RunNs {
			w.Twin.RunNs[i] *= 1.06
		}
	}
	if v := decide(r); v.Winner != "" {
		t.Errorf("with a twin that is off by 6%%: %s", v.Headline)
	}
}

func TestTooFewSamplesLeaveItToExactCriteria(t *testing.T) {
	r := resultstest.Simulation{Contestants: contestants{{Name: "a", Run: -0.5}, {Name: "b", Size: -0.1}}, Workloads: 2, Samples: 2, Noise: 0.1}.Run()
	if v := decide(r); v.Winner != "b" || !strings.Contains(v.Findings[0], "too few samples") {
		t.Errorf("got %q and %q", v.Headline, v.Findings)
	}
}

func TestGate(t *testing.T) {
	fail := func(status results.Status, cells ...int) func(*results.Results) {
		return func(r *results.Results) {
			for _, i := range cells {
				r.Workloads[0].Cells[i].Status = status
			}
		}
	}
	for name, test := range map[string]struct {
		spoil       func(*results.Results)
		winner      string
		miscompiled bool
	}{
		"nothing":            {func(*results.Results) {}, "best", false},
		"wrong output":       {fail(results.Wrong, 0), "second", true},
		"one hangs":          {fail(results.Timeout, 0), "second", true},
		"sole survivor":      {fail(results.Crash, 0, 1), "third", true},
		"all wrong":          {fail(results.Wrong, 0, 1, 2), "", true},
		"the workload hangs": {fail(results.Timeout, 0, 1, 2), "best", false},
		"safeguard off": {func(r *results.Results) {
			fail(results.Wrong, 0)(r)
			r.Config.Variants[0].Without = []string{"guard"}
		}, "second", false},
		"fuzz failure": {func(r *results.Results) {
			r.Correctness = &results.Correctness{Failures: []results.FuzzFailure{{Encoding: "best"}}}
		}, "second", true},
		"checker complaint": {func(r *results.Results) {
			r.Corpus = &results.Corpus{Complaints: []results.Complaint{{Arm: r.Workloads[0].Cells[0].Arm}}}
		}, "second", true},
	} {
		r := simulate(1, 0, contestants{{Name: "best"}, {Name: "second", Size: 0.1}, {Name: "third", Size: 0.2}})
		test.spoil(r)
		if v := decide(r); v.Winner != test.winner || Miscompiled(summary.Of(r)) != test.miscompiled {
			t.Errorf("%s: %s %q; want winner %q and miscompiled %v", name, v.Headline, v.Gate, test.winner, test.miscompiled)
		}
	}
}
