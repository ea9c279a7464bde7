package experiment

import (
	"cmp"
	"maps"
	"slices"

	"ehlab/internal/measure/cost"
	"ehlab/internal/measure/turns"
	"ehlab/internal/results"
	"ehlab/pipeline/ir"
)

// Of the functions of a workload that differ under a variant, those whose sizes lie farthest apart are
// stored: so many with their metrics, and so many of those with their listings.
const (
	mostStoredFunctions = 40
	mostListedFunctions = 12
)

// findDifferences finds the functions whose code is not the same in all the trials of one variant.
func findDifferences(trials []*trial) map[*ir.Func]bool {
	type version struct {
		source *ir.Func
		hash   string
	}
	built, alike := 0, map[version]int{}
	for _, t := range trials {
		if t.build != nil {
			built++
		}
		for _, c := range t.code {
			alike[version{c.source, c.hash}]++
		}
	}
	differing := map[*ir.Func]bool{}
	for v, n := range alike {
		if n < built {
			differing[v.source] = true
		}
	}
	return differing
}

// listDifferences fills in each trial's Functions with the program's own that differ.
func (s *subject) listDifferences(trials []*trial, differing map[*ir.Func]bool) {
	sizes := map[*ir.Func][]int{}
	for _, t := range trials {
		for _, c := range t.code {
			if differing[c.source] && !c.Runtime {
				sizes[c.source] = append(sizes[c.source], cost.Static(c.Func).Size())
			}
		}
	}
	spread := func(f *ir.Func) int { return slices.Max(sizes[f]) - slices.Min(sizes[f]) }
	widestFirst := slices.SortedFunc(maps.Keys(sizes), func(a, b *ir.Func) int {
		return cmp.Or(cmp.Compare(spread(b), spread(a)), cmp.Compare(a.Name, b.Name))
	})
	for _, t := range trials {
		for rank, f := range widestFirst[:min(len(widestFirst), mostStoredFunctions)] {
			at := slices.IndexFunc(t.code, func(c *code) bool { return c.source == f })
			if at < 0 {
				continue
			}
			c := t.code[at]
			t.Functions = append(t.Functions, results.Function{Name: c.Name, CodeHash: c.hash, Static: cost.Static(c.Func)})
			if rank < mostListedFunctions {
				t.texts = append(t.texts, turns.Texts(f, t.options, s.Program.CompileFunc))
			}
		}
	}
}

// storeListings leaves half of the room to the corpus's. The turns are small, and always kept.
func (s *subject) storeListings(listings *results.Listings) {
	full := listings.Size() > results.MaxListingBytes/2
	for _, t := range s.trials {
		for i, texts := range t.texts {
			t.Functions[i].Turns = listings.Add(texts.Turns)
			if !full {
				t.Functions[i].Listing = listings.Add(texts.Listing)
			}
		}
		t.texts = nil
	}
}
