package summary

import (
	"math"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/results"
)

// Caveats are the weaknesses of a run's measurements.
type Caveats struct {
	// FewestSamples is the length of the shortest series of times, if that is too short to show a difference.
	FewestSamples int `json:"fewest_samples,omitempty"`
	// Short holds the largest family of a metric's comparisons, if it needs more samples than it has.
	Short map[Key]Family `json:"short,omitempty"`
	// Unstable names the workloads whose median is known no better than stats.UnstableSpread.
	Unstable map[Key][]string `json:"unstable,omitempty"`
	LeftOut  []LeftOut        `json:"left_out,omitempty"`
}

// LeftOut is a workload whose failures count against nobody, and which enters no total.
type LeftOut struct {
	Workload string `json:"workload"`
	// Variant is set if it is left out of that one only, where it runs into a limit under every encoding.
	Variant string `json:"variant,omitempty"`
	Reason  string `json:"reason,omitempty"` // as the run gives it
}

func caveats(r *results.Results, s *Summary) Caveats {
	c := Caveats{Short: map[Key]Family{}, Unstable: map[Key][]string{}, LeftOut: leftOut(r)}
	fewest := math.MaxInt
	for _, key := range []Key{RunTime, CompileTime} {
		if family := s.largestFamily(key); family.IsShort() {
			c.Short[key] = family
		}
		s.eachSeries(key, func(name string, sample stats.Sample) {
			fewest = min(fewest, sample.N)
			if sample.Unstable() {
				c.Unstable[key] = sortedSet(append(c.Unstable[key], name))
			}
		})
	}
	if fewest < stats.MinSamples {
		c.FewestSamples = fewest
	}
	return c
}

func leftOut(r *results.Results) []LeftOut {
	var found []LeftOut
	for i := range r.Workloads {
		w := &r.Workloads[i]
		if isBroken(w) {
			found = append(found, LeftOut{Workload: w.Name, Reason: w.Broken})
			continue
		}
		for _, v := range r.Config.Variants {
			if overLimitUnder(w, v.Name) {
				found = append(found, LeftOut{Workload: w.Name, Variant: v.Name})
			}
		}
	}
	return found
}

func (s *Summary) largestFamily(key Key) Family {
	var largest Family
	for _, v := range s.Variants {
		if v.families[key].Comparisons > largest.Comparisons {
			largest = v.families[key]
		}
	}
	return largest
}

// eachSeries visits every series of one timed metric, with the name of what it was taken on.
func (s *Summary) eachSeries(key Key, visit func(name string, sample stats.Sample)) {
	for _, v := range s.Variants {
		for _, w := range v.Workloads {
			for _, f := range w.Figures[key] {
				visit(w.Name, f.Sample)
			}
		}
		if v.Corpus != nil {
			for _, f := range v.Corpus.Figures[key] {
				visit(CorpusGroup, f.Sample)
			}
		}
	}
}
