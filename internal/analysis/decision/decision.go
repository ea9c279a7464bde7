// Package decision says which encodings to adopt: a verdict under each variant, and one
// recommendation for the run.
//
// Correctness is a gate. Each encoding that passes it gets a score: the weighted geometric
// mean of its criteria, as ratios to the baseline, so lower is better and the order of two
// encodings does not depend on who else takes part. An encoding drops out if another dominates
// it, or if the leader, which has the best score of those not dominated, is clearly ahead of it.
// Those that remain are recommended.
//
// The package reads only the summary, and must not know any encoding by name.
package decision

import (
	"slices"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/spec"
)

// Verdict is the decision under one variant.
type Verdict struct {
	Variant string `json:"variant"`
	// Recommended holds the encodings that nothing rules out, best score first.
	Recommended []string `json:"recommended"`
	// Winner is the only one of them. It is empty for "no winner".
	Winner   string      `json:"winner"`
	Criteria []Criterion `json:"criteria"`
	// Ranking and Designs hold the encodings that passed the gate: the leader, and then the rest by score.
	Ranking []Standing `json:"ranking"`
	Designs []Design   `json:"designs"`
	// Changes lists the nearest weights, moved one at a time, that give another verdict.
	Changes []Change `json:"changes"`
	Words

	contest contest
	outcome outcome
}

// Standing is one encoding's place.
type Standing struct {
	Encoding string `json:"encoding"`
	// Score has the interval of the clock alone.
	Score stats.Ratio `json:"score"`
	// Resampled is the share of resamples in which it leads by minLead. Reweighted is the same
	// when each weight is also moved at random, by up to weightRange times either way.
	Resampled  float64 `json:"resampled"`
	Reweighted float64 `json:"reweighted"`
	// Behind says that it is ruled out: it is dominated, or the leader is clearly ahead of it.
	Behind bool `json:"behind"`
}

// Decide gives a verdict for each variant. The weights must be valid.
func Decide(s *summary.Summary, weights spec.Weights) []Verdict {
	var verdicts []Verdict
	for _, v := range s.Variants {
		verdict := Verdict{Variant: v.Name, Criteria: criteria(s, v, weights)}
		c := newContest(v.Eligible, verdict.Criteria)
		o := c.judge(c.weights)
		verdict.contest = c
		verdict.outcome = o
		verdict.Recommended = o.remaining
		verdict.Winner = o.winner
		if len(v.Eligible) == 1 && len(s.Encodings) > 1 {
			verdict.Winner = v.Eligible[0]
		}
		verdict.Ranking = c.standings(o, v.Baseline)
		verdict.Designs = c.designs(o)
		verdict.Changes = c.changes(o)
		verdict.Words = words(s, v, &verdict, c, o)
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

// Miscompiled reports whether any encoding failed with all its safeguards on.
func Miscompiled(s *summary.Summary) bool {
	return slices.ContainsFunc(s.Variants, func(v *summary.Variant) bool {
		return slices.ContainsFunc(v.Failures, func(f summary.Failure) bool { return !f.Expected })
	})
}
