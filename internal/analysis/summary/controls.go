package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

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
			first, twin := v.measure(m, w.Cell(arm), w.Name), v.measure(m, &results.Cell{Status: results.OK, Samples: *w.Twin}, w.Name)
			if first != nil && twin != nil {
				firsts, twins = append(firsts, first), append(twins, twin)
			}
		}
		if len(firsts) > 0 {
			found = append(found, newNoise(m.Key, "workloads", firsts, twins))
		}
	}
	if c := r.Corpus; c != nil && len(c.Arms) > 0 {
		if first, twin := Timed(c.Arms[0].CompileNs, CorpusGroup), Timed(c.TwinCompileNs, CorpusGroup); first != nil && twin != nil {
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

// NoiseOf returns the A/A control that matches what a variant's criterion is judged on, or nil.
func (s *Summary) NoiseOf(v *Variant, key Key) *Noise {
	onCorpus := strings.HasPrefix(v.Scored[key].Name, CorpusGroup)
	for i, n := range s.Noise {
		if n.Metric == key && (n.Over == CorpusGroup) == onCorpus {
			return &s.Noise[i]
		}
	}
	return nil
}

// Effect is what a variant changes: each encoding against itself under the first variant.
type Effect struct {
	Variant string     `json:"variant"`
	Metric  Key        `json:"metric"`
	Over    string     `json:"over"`
	Figures ByEncoding `json:"figures"`
}

func effects(s *Summary) []Effect {
	var found []Effect
	var family []*Figure
	first := s.Variants[0]
	for _, v := range s.Variants[1:] {
		for _, key := range []Key{RunTime, CodeSize, CompileTime} {
			before, after := first.Scored[key], v.Scored[key]
			if before.Members == 0 || before.Name != after.Name || before.Members != after.Members {
				continue
			}
			e := Effect{v.Name, key, after.Name, ByEncoding{}}
			for encoding, f := range after.Figures[key] {
				base := before.Figures[key][encoding]
				if base != nil && key == RunTime && sameCode(first, v, encoding) {
					f = base
				}
				if base != nil {
					e.Figures[encoding] = f.Against(base)
				}
			}
			found, family = append(found, e), append(family, e.Figures.inOrder(s.Encodings)...)
		}
	}
	Correct(family)
	return found
}

// sameCode reports whether two variants give an encoding the same code for every workload.
func sameCode(a, b *Variant, encoding string) bool {
	return !slices.ContainsFunc(a.Workloads, func(w *Workload) bool {
		x, y := w.Raw.Cell(a.Arm(encoding)), w.Raw.Cell(b.Arm(encoding))
		return x == nil || y == nil || x.CodeHash == "" || x.CodeHash != y.CodeHash
	})
}

func warnings(r *results.Results, s *Summary) []string {
	var found []string
	if r.Partial {
		found = append(found, "The run stopped early. This report covers only what had been measured.")
	}
	fewest, unstable := sampleQuality(s)
	if fewest < stats.MinSamples {
		found = append(found, fmt.Sprintf("Some times have only %d of the %d samples that it takes to show a difference.", fewest, stats.MinSamples))
	}
	for _, key := range []Key{RunTime, CompileTime} {
		if shortfall := s.largestFamily(key).Shortfall(key.Metric().Title); shortfall != "" {
			found = append(found, shortfall)
		}
		if names := sortedSet(unstable[key]); len(names) > 0 {
			found = append(found, fmt.Sprintf("Unstable %s (a median known no better than ±%.0f%%): %s.",
				key.Metric().Title, 100*stats.UnstableSpread, someOf(names)))
		}
	}
	for _, n := range s.Noise {
		if n.Total.Differs() {
			found = append(found, fmt.Sprintf("The A/A control found a difference of %+.1f%% in the %s of the %s, where there is none. Distrust differences of that size.",
				100*(n.Total.Ratio.Value-1), n.Metric.Metric().Title, n.Over))
		}
	}
	for i := range r.Workloads {
		w := &r.Workloads[i]
		if Broken(w) {
			found = append(found, fmt.Sprintf("%s is left out: %s.", w.Name, strings.TrimSuffix(cmp.Or(w.Broken, "it fails whatever the encoding"), ".")))
			continue
		}
		for _, v := range s.Variants {
			if overLimitUnder(w, v.Name) {
				found = append(found, fmt.Sprintf("%s is left out under %s: there it runs into a limit whatever the encoding.", w.Name, v.Name))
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

// sampleQuality returns the length of the shortest series, and the names of the unstable ones.
func sampleQuality(s *Summary) (fewest int, unstable map[Key][]string) {
	fewest, unstable = math.MaxInt, map[Key][]string{}
	look := func(name string, all map[Key]ByEncoding) {
		for _, key := range []Key{RunTime, CompileTime} {
			for _, f := range all[key] {
				fewest = min(fewest, f.Sample.N)
				if f.Sample.Unstable() {
					unstable[key] = append(unstable[key], name)
				}
			}
		}
	}
	for _, v := range s.Variants {
		for _, w := range v.Workloads {
			look(w.Name, w.Figures)
		}
		if v.Corpus != nil {
			look("the corpus", v.Corpus.Figures)
		}
	}
	return fewest, unstable
}

func someOf(names []string) string {
	const shown = 4
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown-1], ", "), len(names)-shown+1)
}
