package decision

import (
	"math"
	"slices"

	"ehlab/internal/analysis/fragility"
	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/spec"
)

// Evidence is all that the rule reads under one variant, whatever the weights and the margin.
// Each figure is of one encoding or one pair, and no interval is widened for the number of encodings.
// So who else takes part changes none of it.
type Evidence struct {
	// Metrics are the parts of the cost that were measured, with enough samples to have an interval.
	Metrics []summary.Key `json:"metrics"`
	// Entries are the encodings that passed the gate.
	Entries []*Entry `json:"entries"`
}

// Entry is one encoding's part of the evidence.
type Entry struct {
	Encoding string `json:"encoding"`
	// Logs holds the logarithm of each metric.
	Logs map[summary.Key]float64 `json:"logs"`
	// Reaches holds, for each encoding and metric, half the interval on the difference between the two Logs.
	Reaches map[string]map[summary.Key]float64 `json:"reaches"`
	// Fragility, and the Gaps from it to each encoding's, are nil where cost alone decides.
	Fragility *fragility.Share                `json:"fragility"`
	Gaps      map[string]fragility.Comparison `json:"gaps"`
	// Counts is instructions executed times bytes of code. Either is left out if the run lacks it.
	Counts float64 `json:"counts"`
}

// gather reads the evidence on some encodings from the groups that a variant's metrics are judged on.
func gather(encodings []string, groups map[summary.Key]summary.Group, table *fragility.Table) Evidence {
	var e Evidence
	for _, encoding := range encodings {
		x := &Entry{Encoding: encoding, Logs: map[summary.Key]float64{}, Reaches: map[string]map[summary.Key]float64{}, Counts: 1}
		for _, other := range encodings {
			x.Reaches[other] = map[summary.Key]float64{}
		}
		for _, key := range []summary.Key{summary.Instructions, summary.CodeSize} {
			if f := groups[key].Figures[key][encoding]; f != nil {
				x.Counts *= max(1, f.Value)
			}
		}
		e.Entries = append(e.Entries, x)
	}
	for _, key := range summary.CostMetrics {
		e.addMetric(key, groups[key].Figures[key])
	}
	if table != nil {
		e.addFragility(table)
	}
	return e
}

func (e *Evidence) addMetric(key summary.Key, figures summary.ByEncoding) {
	if len(e.Entries) == 0 || slices.ContainsFunc(e.Entries, func(x *Entry) bool { return !hasInterval(figures[x.Encoding]) }) {
		return
	}
	e.Metrics = append(e.Metrics, key)
	for _, x := range e.Entries {
		f := figures[x.Encoding]
		x.Logs[key] = math.Log(f.Value)
		for _, other := range e.Entries {
			x.Reaches[other.Encoding][key] = reach(f, figures[other.Encoding])
		}
	}
}

func hasInterval(f *summary.Figure) bool {
	return f != nil && f.Value > 0 && (!f.IsTimed() || f.Estimate.Samples() >= stats.MinSamples)
}

// reach is half the interval on the ratio of two figures, as a logarithm.
func reach(f, base *summary.Figure) float64 {
	ratio := f.Against(base).Ratio
	return math.Log(ratio.Hi / ratio.Value)
}

func (e *Evidence) addFragility(table *fragility.Table) {
	if slices.ContainsFunc(e.Entries, func(x *Entry) bool { return !slices.Contains(table.Encodings(), x.Encoding) }) {
		return
	}
	for _, x := range e.Entries {
		x.Fragility = new(table.Share(x.Encoding))
		x.Gaps = map[string]fragility.Comparison{}
		for _, other := range e.Entries {
			x.Gaps[other.Encoding] = table.Compare(x.Encoding, other.Encoding)
		}
	}
}

// WeightOf is the weight that a user gave one of summary.CostMetrics.
func WeightOf(w spec.Weights, key summary.Key) float64 {
	return map[summary.Key]float64{summary.RunTime: w.RunTime, summary.CodeSize: w.CodeSize, summary.CompileTime: w.CompileTime}[key]
}

// shares scales the weights of the measured metrics to a sum of 1. It is nil if none of them has a weight.
func (e Evidence) shares(w spec.Weights) map[summary.Key]float64 {
	var largest, sum float64
	for _, key := range e.Metrics {
		largest = max(largest, WeightOf(w, key))
	}
	if largest == 0 {
		return nil
	}
	// Dividing by the largest first keeps the sum finite.
	for _, key := range e.Metrics {
		sum += WeightOf(w, key) / largest
	}
	shares := map[summary.Key]float64{}
	for _, key := range e.Metrics {
		shares[key] = WeightOf(w, key) / largest / sum
	}
	return shares
}

func (e Evidence) entry(encoding string) *Entry {
	return e.Entries[slices.IndexFunc(e.Entries, func(x *Entry) bool { return x.Encoding == encoding })]
}
