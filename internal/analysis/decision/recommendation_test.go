package decision

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
	"ehlab/internal/spec"
)

func recommend(r *results.Results) Recommendation {
	s := summary.Of(r)
	return Recommend(s, Decide(s, r.Config.Weights))
}

func wantSet(t *testing.T, r Recommendation, want ...string) {
	t.Helper()
	if !slices.Equal(r.Encodings, want) {
		t.Errorf("recommended %q, want %q: %s", r.Encodings, want, r.Text())
	}
}

func wantText(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, part := range want {
		if !strings.Contains(got, part) {
			t.Errorf("%q\nlacks %q", got, part)
		}
	}
}

func TestBlindPassesFormula(t *testing.T) {
	// Two more silent probes and one more loud one cost the same, whatever the count that they add to.
	want := math.Pow(1.02, 2.25*3/10)
	for _, common := range []string{"", "ssssssss"} {
		v := decide(simulate(1, 0, contestants{{Name: "a", Probes: common}, {Name: "b", Probes: common + "ssl"}}))
		if got := v.Ranking[1].Score.Value; math.Abs(got-want) > 1e-9 {
			t.Errorf("beside %q: score %v, want %v", common, got, want)
		}
	}
}

func TestAPlugInsPassIsOutsideTheScore(t *testing.T) {
	r := simulate(1, 0, contestants{{Name: "a"}, {Name: "b", Probes: "s"}})
	wantSet(t, recommend(r), "a")
	r.Probes.Passes[0].PlugIn = true
	wantSet(t, recommend(r), "a", "b")
}

// In tradeOff, cheap takes 9% less compile time than safe, and fails silently under 5 probes.
var tradeOff = contestants{
	{Name: "cheap", Compile: -0.09, Probes: "sssss"},
	{Name: "safe"},
	{Name: "bloated", Size: 0.02},
	{Name: "worst", Size: 0.05, Probes: "ssssssss"},
}

func TestTradeOff(t *testing.T) {
	r := recommend(simulate(1, 0, tradeOff))
	// The scores are level at 3.2 silent probes, and 12 draws give 3 or fewer of 5 in 19% of resamples.
	wantSet(t, r, "safe", "cheap")
	dominators := map[string][]string{}
	for _, d := range r.Designs {
		dominators[d.Encoding] = d.DominatedBy
	}
	for encoding, want := range map[string][]string{"safe": nil, "cheap": nil, "bloated": {"safe"}, "worst": {"safe", "bloated", "cheap"}} {
		if !slices.Equal(dominators[encoding], want) {
			t.Errorf("%s is dominated by %q, want %q", encoding, dominators[encoding], want)
		}
	}
	wantText(t, r.Text(), "Adopt safe or cheap", "turns on compile time and blind passes", "shown worse in none: bloated and worst.",
		"Prefer safe to cheap unless 9.0% of compile time matters more to you than 5 passes that fail silently.",
		"worth less to you than 1.9% more compile time (blind_passes=1.91); the weights price it at 3.0%.",
		"of resamples of the workloads, probes and timings")
	if want := "The designs show no difference that matters in run time. safe beats bloated in code size, at no cost. " +
		"safe beats worst in code size and blind passes, at no cost."; r.Gist != want {
		t.Errorf("the gist is %q, want %q", r.Gist, want)
	}
	wantText(t, r.Headline, "no lead is firm enough to break the tie")
	wantText(t, r.Designs[0].Advice, "Take safe for few passes that go wrong.")
	cheap := slices.IndexFunc(r.Designs, func(d Design) bool { return d.Encoding == "cheap" })
	wantText(t, r.Designs[cheap].Advice, "Take cheap if being rid of 9.0% of compile time is worth 5 passes that fail silently")
}

func TestACostIsWordedAsTheTablesGiveIt(t *testing.T) {
	r := recommend(simulate(1, 0, contestants{{Name: "cheap", Probes: "ss"}, {Name: "safe", Compile: 0.25}}))
	wantText(t, r.Unless, "than 25.0% more compile time")
	wantText(t, r.Designs[1].Trade, "costs 25.0% more compile time")
}

func TestWhatWouldChangeATie(t *testing.T) {
	// Nobody can win, since b is a's twin; but with no weight on compile time, c joins them.
	v := decide(simulate(1, 0, contestants{{Name: "a"}, {Name: "b"}, {Name: "c", Compile: 0.25}}))
	wantText(t, strings.Join(v.WhatIf, " "), "compile_time lowered from 2 to 0, there is no winner, and the choice is a, b or c.")
}

func TestSaysWhatChangesOnWholePrograms(t *testing.T) {
	run := simulate(1, 0, contestants{{Name: "cheap", Probes: "ss"}, {Name: "safe", Size: 0.01}})
	if got := recommend(run).WholePrograms; got != "" {
		t.Errorf("without a corpus: %q", got)
	}
	// Two silent probes are worth 6.1% of code size: more than the workloads' 1%, and less than the corpus's 10%.
	run.Corpus = &results.Corpus{
		Assemblies: []results.Assembly{{Name: "Lib"}},
		Arms:       []results.CorpusArm{{Arm: run.Workloads[0].Cells[0].Arm}, {Arm: run.Workloads[0].Cells[1].Arm}},
		Methods:    []results.Method{{Rows: results.Rows{{Static: results.Static{HotBytes: 100}}, {Static: results.Static{HotBytes: 110}}}}},
	}
	r := recommend(run)
	wantSet(t, r, "cheap", "safe")
	wantText(t, r.WholePrograms, "safe's code size is +1.0%, not +10.0%", "safe has the best score")
}

func TestTheChoiceFlipsAtTheStatedPrice(t *testing.T) {
	for _, start := range []float64{1, 3} {
		run := simulate(1, 0, tradeOff[:2])
		run.Config.Weights.BlindPasses = start
		flip := recommend(run).Designs[1].Flip
		for factor, want := range map[float64]string{0.99: "cheap", 1.01: "safe"} {
			run.Config.Weights.BlindPasses = factor * flip.Silent.Weight
			if got := recommend(run).Encodings[0]; got != want {
				t.Errorf("at %v times the stated weight %v, %s leads, want %s", factor, flip.Silent.Weight, got, want)
			}
		}
	}
}

func TestTheChoiceFlipsAtTheStatedFactor(t *testing.T) {
	run := simulate(1, 0, contestants{{Name: "quick", Run: -0.1}, {Name: "small", Size: -0.05}})
	flip := recommend(run).Designs[1].Flip
	for factor, want := range map[float64]string{0.99: "quick", 1.01: "small"} {
		run.Config.Weights.CodeSize = resultstest.Weights.CodeSize * flip.Factor * factor
		if got := recommend(run).Encodings[0]; got != want {
			t.Errorf("at %v times the stated factor %v, %s leads, want %s", factor, flip.Factor, got, want)
		}
	}
}

func TestALeadOnManyProbesWins(t *testing.T) {
	r := recommend(simulate(1, 0, contestants{{Name: "cheap", Compile: -0.03, Probes: "ssssssss"}, {Name: "safe"}}))
	wantSet(t, r, "safe")
	wantText(t, r.Designs[1].Advice, "Take cheap instead if being rid of 3.0% of compile time is worth 8 passes", "one silent pass as 3.0% of compile time")
	wantText(t, r.Text(), "Adopt safe.", "saves 8 passes that fail silently, and costs 3.1% more compile time", "any one of the 12 probes does not change")
}

func TestLeavingOutOneProbe(t *testing.T) {
	r := recommend(simulate(1, 0, contestants{{Name: "a", Probes: "ss-s"}, {Name: "b", Probes: "ss"}}))
	wantSet(t, r, "b")
	wantText(t, r.LeaveOneOut, "in 1 of 12 cases: without probe3 it is a or b.")
}

func TestFailingDifferentProbesDominatesNothing(t *testing.T) {
	wantSet(t, recommend(simulate(1, 0, contestants{{Name: "a", Probes: "s"}, {Name: "b", Probes: "-ss"}})), "a", "b")
}

func TestALeadInOneWorkloadIsNoWin(t *testing.T) {
	r := simulate(1, 0, contestants{{Name: "a"}, {Name: "b", Run: 0.01}})
	for i := range r.Workloads[0].Cells[1].RunNs {
		r.Workloads[0].Cells[1].RunNs[i] /= 2
	}
	v := decide(r)
	// Eight draws miss that workload in (7/8)^8 = 34% of resamples.
	if share := v.Ranking[0].Resampled; v.Winner != "" || math.Abs(share-0.66) > 0.05 {
		t.Errorf("%s It leads in %v of resamples, want about 0.66", v.Headline, share)
	}
}

func TestSelfRaceIsRecommendedAsATie(t *testing.T) {
	// The code hashes differ, so only the statistics can tell that the contestants are alike.
	for _, test := range []struct {
		copies, workloads, samples int
		noise                      float64
	}{{2, 1, 10, 0.03}, {2, 1, 5, 0.25}, {2, 8, 10, 0.03}, {2, 8, 10, 0.25}, {7, 2, 10, 0.1}} {
		var field contestants
		for i := range test.copies {
			field = append(field, resultstest.Contestant{Name: string(rune('a' + i)), Probes: "ssl"})
		}
		ties := 0
		for seed := range uint64(20) {
			s := summary.Of(resultstest.Simulation{Seed: seed, Contestants: field, Workloads: test.workloads, Samples: test.samples, Noise: test.noise}.Run())
			c := newContest(s.Encodings, criteria(s, s.Variants[0], resultstest.ProbedWeights))
			if len(c.judge(c.weights).remaining) == test.copies {
				ties++
			}
		}
		if ties < 19 {
			t.Errorf("%+v: only %d of 20 self-races are ties", test, ties)
		}
	}
	wantText(t, recommend(simulate(1, 0, contestants{{Name: "a"}, {Name: "b"}})).Text(), "Adopt a or b: it is a tie", "simplest to build")
}

func TestSaysWhatItLacks(t *testing.T) {
	bare := simulate(1, 0, contestants{{Name: "a"}, {Name: "b"}})
	wantText(t, recommend(bare).Text(), "no probes", "no corpus, so code size and compile time rest on 8 realistic workloads", "no libraries")

	full := simulate(1, 0, contestants{{Name: "a", Probes: "s"}, {Name: "b"}})
	row := &results.Row{Static: results.Static{HotBytes: 100}}
	full.Corpus = &results.Corpus{
		Assemblies: []results.Assembly{{Name: "Lib"}},
		Arms:       []results.CorpusArm{{Arm: full.Workloads[0].Cells[0].Arm}, {Arm: full.Workloads[0].Cells[1].Arm}},
		Methods:    []results.Method{{Rows: results.Rows{row, row}}},
	}
	for i := range 5 {
		full.Workloads[i].Kind = spec.Libraries
	}
	if lacks := recommend(full).Lacks; len(lacks) > 0 {
		t.Errorf("a full run lacks %q", lacks)
	}
	full.Probes.Cell("probe7", "b").Changed = 0
	full.Workloads[7].Kind = spec.User
	full.Unraced = []string{"c", "d"}
	wantText(t, recommend(full).Text(), "does not race c or d", "probe7 changed no program", "to have your own workloads decide it")
	full.Machine.OS = "darwin"
	wantText(t, recommend(full).Text(), "no probe could be found to fail silently")
	full.Config.Weights.BlindPasses = 0
	wantText(t, recommend(full).Text(), "gives blind_passes no weight")
}

// withVariant puts a copy of the only variant before it.
func withVariant(r *results.Results, v spec.Variant) *results.Results {
	r.Config.Variants = slices.Insert(r.Config.Variants, 0, v)
	for i := range r.Workloads {
		w := &r.Workloads[i]
		copies := slices.Clone(w.Cells)
		for j := range copies {
			copies[j].Variant = v.Name
		}
		w.Cells = append(copies, w.Cells...)
	}
	return r
}

func TestOneRecommendationForAllVariants(t *testing.T) {
	field := contestants{{Name: "best"}, {Name: "second", Size: 0.1}}
	for name, test := range map[string]struct {
		variant     spec.Variant
		statuses    []results.Status // of the first workload under that variant
		want, other string
		miscompiled bool
	}{
		"agreeing":         {spec.Variant{}, nil, "best", "Under default the choice is the same.", false},
		"a miscompile":     {spec.Variant{}, []results.Status{results.Wrong}, "second", "Under default the choice is the same.", true},
		"one too slow":     {spec.Variant{}, []results.Status{results.Timeout}, "second", "Under default the choice is best.", true},
		"too much for all": {spec.Variant{}, []results.Status{results.Memory, results.Timeout}, "best", "Under default the choice is the same.", false},
		"a blind pass":     {spec.Variant{With: []string{"sink"}}, []results.Status{results.Wrong}, "best", "Under other the choice is second.", false},
	} {
		test.variant.Name = "other"
		run := withVariant(simulate(1, 0, field), test.variant)
		for i, status := range test.statuses {
			run.Workloads[0].Cells[i].Status = status
		}
		r := recommend(run)
		if !slices.Equal(r.Encodings, []string{test.want}) || !slices.Equal(r.Variants, []string{test.other}) || Miscompiled(summary.Of(run)) != test.miscompiled {
			t.Errorf("%s: got %q and %q, want %+v", name, r.Encodings, r.Variants, test)
		}
	}
}

func TestSaysWhatTheTimingsCouldHaveShown(t *testing.T) {
	for factor, want := range map[float64]string{1.02: "of 2.0% was detected, as 2.0%", 1: "of 2.0% went undetected"} {
		run := simulate(1, 0, contestants{{Name: "a"}, {Name: "b"}})
		w := &run.Workloads[0]
		w.Cells[0].Exposure = &results.Exposure{DifferingInstructions: w.Cells[0].Dynamic.Instructions / 4, UnclonedFinallys: 7}
		w.Planted = &results.Planted{Slowdown: 0.02, Samples: results.Samples{RunNs: slices.Repeat([]float64{factor * w.Cells[0].RunNs[0]}, 10)}}
		wantText(t, recommend(run).Power, "25% of the executed instructions", "7 finallys ran uncloned", want)
	}
}

func TestNamesAVariantThatDisagrees(t *testing.T) {
	run := withVariant(simulate(1, 0, contestants{{Name: "a"}, {Name: "b", Size: 0.1}}), spec.Variant{Name: "shipped"})
	for _, w := range run.Workloads {
		w.Cells[0].Static.HotBytes *= 2
	}
	r := recommend(run)
	wantSet(t, r, "b")
	wantText(t, r.Text(), "That is the choice under the variant shipped; under default it is a.")
}

func TestOnlyTheProportionsOfWeightsMatter(t *testing.T) {
	run := simulate(1, 0.01, tradeOff)
	run.Config.Weights = spec.Weights{RunTime: 1, CodeSize: 1, CompileTime: 1, BlindPasses: 1}
	want := recommend(run).Encodings
	const huge, tiny = math.MaxFloat64, math.SmallestNonzeroFloat64
	for _, weights := range []spec.Weights{
		{RunTime: 1e308, CodeSize: 1e308, CompileTime: 1e308, BlindPasses: 1e308, SpecialCases: 1},
		{RunTime: huge, CodeSize: huge, CompileTime: huge, BlindPasses: huge, SpecialCases: tiny},
		{RunTime: tiny, CodeSize: tiny, CompileTime: tiny, BlindPasses: tiny},
	} {
		s := summary.Of(run)
		verdicts := Decide(s, weights)
		r := Recommend(s, verdicts)
		wantSet(t, r, want...)
		// JSON has no infinity and no NaN.
		if _, err := json.Marshal(struct {
			V []Verdict
			R Recommendation
		}{verdicts, r}); err != nil {
			t.Errorf("%+v: %v", weights, err)
		}
	}
}

func TestAnExactAdvantageCountsWhateverTheNoise(t *testing.T) {
	// One loud probe is 0.15% of the score, far less than the noise, so either may score better.
	field := contestants{{Name: "a", Probes: "ssl"}, {Name: "b", Probes: "ss"}}
	scoredWorse := 0
	for seed := range uint64(10) {
		run := resultstest.Simulation{Seed: seed, Contestants: field, Workloads: 2, Samples: 10, Noise: 0.05}.Run()
		v := decide(run)
		if v.Winner != "b" {
			t.Errorf("seed %d: %s", seed, v.Headline)
		}
		if v.Ranking[0].Score.Value > v.Ranking[1].Score.Value {
			scoredWorse++
			wantText(t, recommend(run).Headline, "Adopt b, for now")
		}
	}
	if scoredWorse == 0 {
		t.Error("the noise never favoured the other, so nothing was tested")
	}
}

func TestACycleDominatesNothing(t *testing.T) {
	// Each is 0.8% better than the next in one criterion, and 0.4% worse in the two others.
	field := contestants{{Name: "a", Run: 0, Size: 0.004, Compile: 0.008}, {Name: "b", Run: 0.008, Size: 0, Compile: 0.004}, {Name: "c", Run: 0.004, Size: 0.008, Compile: 0}}
	// This one is smaller than any of them, so none dominates it, but it is far behind.
	field = append(field, resultstest.Contestant{Name: "slow", Run: 1, Size: -0.02})
	if r := recommend(simulate(1, 0, field)); !sameSet(r.Encodings, []string{"a", "b", "c"}) {
		t.Error(r.Text())
	}
}
