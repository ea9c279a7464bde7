// Package stats turns raw samples into medians, ratios, intervals and tests.
//
// It knows nothing of encodings or workloads. Everything random in it is seeded, so the same
// samples always give the same figures.
package stats

import (
	"slices"

	"golang.org/x/perf/benchmath"
)

const (
	// Alpha bounds the chance that any interval in one family of comparisons misses the truth.
	Alpha = 0.05
	// Confidence is the level of every interval.
	Confidence = 1 - Alpha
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
	// benchmath sorts the values, and their order is the rounds'.
	sample := benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
	s := benchmath.AssumeNothing.Summary(sample, Confidence)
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
