// Package decision names the best encoding under each variant, or says that there is none.
//
// Correctness is a gate. Each encoding that passes it gets a score: the weighted geometric
// mean of its criteria, as ratios to the baseline, so lower is better and the order of two
// encodings does not depend on who else takes part. The package reads only the summary, and
// must not know any encoding by name.
package decision

import (
	"cmp"
	"math"
	"slices"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/spec"
)

const (
	// minLead is the smallest lead in score that decides anything.
	minLead = 0.005
	// alpha is the chance, shared among the encodings, that noise alone passes for a lead.
	// It is strict because the leader is picked after looking at the data.
	alpha = 0.01
)

// SpecialCases is the criterion that is no metric of the compiled code.
const SpecialCases summary.Key = "special_cases"

// Verdict is the decision under one variant.
type Verdict struct {
	Variant string `json:"variant"`
	// Winner is empty for "no winner".
	Winner   string      `json:"winner"`
	Criteria []Criterion `json:"criteria"`
	// Ranking holds the encodings that passed the gate, best score first.
	Ranking []Standing `json:"ranking"`
	// Changes lists the nearest weights, moved one at a time, that give another verdict.
	Changes []Change `json:"changes"`
	Words
}

// Criterion is one thing that is weighed.
type Criterion struct {
	Key    summary.Key `json:"key"`
	Title  string      `json:"title"`
	Weight float64     `json:"weight"`
	// Basis says what it was measured on. It is empty, like Figures, if the run lacks it.
	Basis   string             `json:"basis"`
	Figures summary.ByEncoding `json:"figures"`

	costs map[string]stats.Estimate
	noise float64 // the logarithm by which the A/A control was off
}

// Standing is one encoding's place.
type Standing struct {
	Encoding string      `json:"encoding"`
	Score    stats.Ratio `json:"score"`
	// Resampled is the share of resamples in which it leads by minLead. Reweighted is the same
	// when each weight is also moved at random, by up to weightRange times either way.
	Resampled  float64 `json:"resampled"`
	Reweighted float64 `json:"reweighted"`
	// Behind says that the best score's lead over this one meets every condition for a win.
	Behind bool `json:"behind"`
}

// Decide gives a verdict for each variant. The weights must be valid.
func Decide(s *summary.Summary, weights spec.Weights) []Verdict {
	var verdicts []Verdict
	for _, v := range s.Variants {
		verdict := Verdict{Variant: v.Name, Criteria: criteria(s, v, weights)}
		c := newContest(v.Eligible, verdict.Criteria)
		result := c.judge(c.weights)
		verdict.Winner = result.winner
		if len(v.Eligible) == 1 && len(s.Encodings) > 1 {
			verdict.Winner = v.Eligible[0]
		}
		verdict.Ranking = c.standings(result, v.Baseline)
		verdict.Changes = c.changes(result)
		verdict.Words = words(s, v, &verdict, c, result)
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

// A contest is the eligible encodings and the criteria measured for all of them.
type contest struct {
	encodings []string
	criteria  []Criterion
	weights   []float64
}

func newContest(encodings []string, criteria []Criterion) contest {
	c := contest{encodings: encodings}
	for _, criterion := range criteria {
		if criterion.Basis != "" {
			c.criteria, c.weights = append(c.criteria, criterion), append(c.weights, criterion.Weight)
		}
	}
	return c
}

// A doubt is why the best score does not win.
type doubt int

const (
	noDoubt doubt = iota
	nothingWeighed
	leadTooSmall
	leadWithinNoise
)

type outcome struct {
	winner string
	doubt  doubt
	order  []string // best first
	scores map[string]stats.Estimate
	rival  string // the runner-up, or the encoding that the leader is not clear of
}

// lead is the rival's score over the leader's.
func (o outcome) lead() stats.Ratio { return o.scores[o.rival].Over(o.scores[o.order[0]]).Ratio() }

func (c contest) judge(weights []float64) outcome {
	if len(c.encodings) < 2 || !slices.ContainsFunc(weights, func(w float64) bool { return w > 0 }) {
		return outcome{doubt: nothingWeighed}
	}
	o := outcome{order: slices.Clone(c.encodings), scores: map[string]stats.Estimate{}}
	for _, encoding := range c.encodings {
		costs := make([]stats.Estimate, len(c.criteria))
		for i, criterion := range c.criteria {
			costs[i] = criterion.costs[encoding]
		}
		o.scores[encoding] = stats.WeightedGeomean(costs, weights)
	}
	slices.SortStableFunc(o.order, func(a, b string) int { return cmp.Compare(o.scores[a].Log(), o.scores[b].Log()) })
	for _, o.rival = range o.order[1:] {
		if o.doubt = c.doubtOf(o, weights); o.doubt != noDoubt {
			return o
		}
	}
	o.winner, o.rival = o.order[0], o.order[1]
	return o
}

// doubtOf tests the lead over one rival: it must matter, be significant, and exceed what the
// A/A control saw between identical contestants.
func (c contest) doubtOf(o outcome, weights []float64) doubt {
	var floor, total float64
	for i, criterion := range c.criteria {
		total += weights[i]
		if !criterion.costs[o.order[0]].Equal(criterion.costs[o.rival]) {
			floor += weights[i] * criterion.noise
		}
	}
	switch lead := o.lead(); {
	case lead.Value < 1+minLead:
		return leadTooSmall
	case lead.P >= alpha/float64(len(c.encodings)-1), math.Log(lead.Value) <= floor/total:
		return leadWithinNoise
	}
	return noDoubt
}
