// Package stats turns raw samples into medians, ratios, intervals and tests.
//
// It knows nothing of encodings or workloads. Everything random in it is seeded, so the same
// samples always give the same figures.
package stats

import (
	"cmp"
	"slices"

	"golang.org/x/perf/benchmath"
)

const (
	// Confidence is the level of every interval.
	Confidence = 0.95
	// Alpha bounds the chance of any false finding within one family of tests.
	Alpha = 0.05
	// MinSamples is the fewest samples from which a ratio gets an interval.
	MinSamples = 5
	// UnstableSpread is the Spread above which samples draw a warning.
	UnstableSpread = 0.10
)

// Sample summarizes one series of times.
type Sample struct {
	N      int     `json:"n"`
	Median float64 `json:"median"`
	// Spread is the distance from the median to the farther end of its interval, as a share
	// of the median. Fewer than six samples give no interval, and their range stands in.
	Spread float64 `json:"spread"`
}

// Summarize returns the median of positive values and its distribution-free interval, as benchstat does.
func Summarize(values []float64) Sample {
	s := benchmath.AssumeNothing.Summary(newSample(values), Confidence)
	lo, hi := max(s.Lo, slices.Min(values)), min(s.Hi, slices.Max(values))
	return Sample{N: len(values), Median: s.Center, Spread: max(hi-s.Center, s.Center-lo) / s.Center}
}

// Unstable reports whether the samples scatter too widely to show a small difference.
func (s Sample) Unstable() bool { return s.Spread > UnstableSpread }

// Median returns the median, or zero if there are no values.
func Median(values []float64) float64 { return sortedMedian(slices.Sorted(slices.Values(values))) }

func sortedMedian(sorted []float64) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// UTest returns the two-sided p-value of the Mann-Whitney test that a and b are alike.
func UTest(a, b []float64) float64 {
	return min(1, benchmath.AssumeNothing.Compare(newSample(a), newSample(b)).P)
}

// newSample copies the values, because benchmath sorts them and their order is the rounds'.
func newSample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// Holm corrects a family of p-values, so that rejecting those under Alpha makes any false
// finding with a chance of at most Alpha, however the tests depend on each other.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	corrected := make([]float64, len(p))
	highest := 0.0
	for rank, i := range order {
		highest = max(highest, min(1, p[i]*float64(len(p)-rank)))
		corrected[i] = highest
	}
	return corrected
}
