package decision

import (
	"math"
	"slices"
	"testing"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/results"
)

// The wanted values are those that the release which stored the run reports for it.
func TestAStoredRunKeepsItsWeightsAndVerdicts(t *testing.T) {
	r, err := results.Load("../../results/testdata/version1")
	if err != nil {
		t.Fatal(err)
	}
	s := summary.Of(r)
	verdicts := Decide(s, r.Config.Weights)
	for i, want := range []struct {
		score           float64
		headline, holds string
		whatIf          []string
	}{{
		0.9848820661830946,
		"No winner: explicitexit leads implicit by 1.5% in score, which is within the noise.",
		"explicitexit leads by 0.5% or more in 57% of resamples, and in 57% when each weight also varies up to 4x either way.",
		[]string{"No single weight, from zero to a hundred times the largest, makes a winner."},
	}, {
		0.9390547317546932,
		"No winner: explicitexit leads implicit by 6.5% in score, which is within the noise.",
		"explicitexit leads by 0.5% or more in 68% of resamples, and in 60% when each weight also varies up to 4x either way.",
		[]string{"With the weight of code_size raised from 2 to 200, implicit wins.", "With the weight of special_cases raised from 3 to 20, explicitexit wins."},
	}} {
		v := verdicts[i]
		if math.Abs(v.Ranking[0].Score.Value-want.score) > 1e-12 || v.Headline != want.headline || v.Holds != want.holds {
			t.Errorf("%s: got %v, %q and %q, want %+v", v.Variant, v.Ranking[0].Score.Value, v.Headline, v.Holds, want)
		}
		if whatIf := append(want.whatIf, "More samples, or a quieter machine, could confirm the lead."); !slices.Equal(v.WhatIf, whatIf) {
			t.Errorf("%s: got %q, want %q", v.Variant, v.WhatIf, whatIf)
		}
	}
	recommendation := Recommend(s, verdicts)
	wantSet(t, recommendation, "explicitexit", "implicit")
	wantText(t, recommendation.Text(), "no probes", "the rule that it was stored with")
}
