package summary

import (
	"cmp"
	"maps"
	"slices"

	"ehlab/internal/base/lists"
)

// PassGap is one of a pass's counters that differs between encodings. The pass then either lacks
// a fact that one graph withholds, or has a bug.
type PassGap struct {
	Pass    string           `json:"pass"`
	Counter string           `json:"counter"`
	Counts  map[string]int64 `json:"counts"` // by encoding, summed as the efforts are
}

// passGaps lists the gaps between the correct encodings, in the order of the pipeline. A pass
// that runs under some encodings only counts zero under the others.
func (v *Variant) passGaps() []PassGap {
	var passes []string
	counters := map[string][]string{}
	for _, encoding := range v.required() {
		effort := v.Efforts[encoding]
		if effort == nil {
			return nil
		}
		for _, p := range effort.Passes {
			passes = append(passes, p.Name)
			counters[p.Name] = slices.AppendSeq(counters[p.Name], maps.Keys(p.Achieved))
		}
	}
	var gaps []PassGap
	for _, pass := range lists.Distinct(passes) {
		for _, counter := range sortedSet(counters[pass]) {
			counts := map[string]int64{}
			for _, encoding := range v.required() {
				counts[encoding] = cmp.Or(v.Efforts[encoding].Pass(pass), &Pass{}).Achieved[counter]
			}
			sorted := slices.Sorted(maps.Values(counts))
			if sorted[0] != sorted[len(sorted)-1] {
				gaps = append(gaps, PassGap{pass, counter, counts})
			}
		}
	}
	return gaps
}
