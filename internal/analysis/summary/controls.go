package summary

import (
	"math"
	"slices"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/results"
)

// Noise is the A/A control for one timed metric: the same code, sampled twice.
type Noise struct {
	Metric Key    `json:"metric"`
	Over   string `json:"over"` // "workloads" or "corpus"
	// Total compares the second sampling with the first, over everything that has both.
	Total *Figure `json:"total"`
	// Typical and Largest are the median and the largest difference in a single workload, as shares.
	Typical float64 `json:"typical"`
	Largest float64 `json:"largest"`
}

func noise(r *results.Results, v *Variant) []Noise {
	arm := v.Arm(v.encodings[0])
	var found []Noise
	for _, m := range []Metric{RunTime.Metric(), CompileTime.Metric()} {
		var firsts, twins []*Figure
		for i := range r.Workloads {
			w := &r.Workloads[i]
			if w.Twin == nil {
				continue
			}
			first := v.measure(m, w.Cell(arm), w.Name)
			twin := v.measure(m, &results.Cell{Status: results.OK, Samples: *w.Twin}, w.Name)
			if first != nil && twin != nil {
				firsts, twins = append(firsts, first), append(twins, twin)
			}
		}
		if len(firsts) > 0 {
			found = append(found, newNoise(m.Key, "workloads", firsts, twins))
		}
	}
	if c := r.Corpus; c != nil && len(c.Arms) > 0 {
		first, twin := timedInTurns(c.Arms[0].CompileNs, CorpusGroup), timedInTurns(c.TwinCompileNs, CorpusGroup)
		if first != nil && twin != nil {
			found = append(found, newNoise(CompileTime, CorpusGroup, []*Figure{first}, []*Figure{twin}))
		}
	}
	return found
}

func newNoise(key Key, over string, firsts, twins []*Figure) Noise {
	gaps := make([]float64, len(firsts))
	for i := range gaps {
		gaps[i] = math.Abs(twins[i].Value/firsts[i].Value - 1)
	}
	return Noise{key, over, Combine(twins, true).Against(Combine(firsts, true)), stats.Median(gaps), slices.Max(gaps)}
}
