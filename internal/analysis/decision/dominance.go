package decision

import (
	"maps"
	"math"
	"slices"

	"ehlab/internal/analysis/stats"
)

// A pair is an encoding, and the one that it is compared with.
type pair struct{ encoding, against string }

// A gap is how a pair compares in one criterion, whatever the weights.
type gap struct {
	log float64 // of the ratio of their costs: negative if the encoding is the better
	// shown says that the difference is large enough to matter, and is not the clock's noise.
	shown bool
	// firm adds that it passes the stricter test for a lead, and hardly ever turns round when the
	// probes, workloads and methods are resampled.
	firm bool
}

func (g gap) better() bool { return g.shown && g.log < 0 }
func (g gap) worse() bool  { return g.shown && g.log > 0 }

// findGaps compares every pair in every criterion.
func (c contest) findGaps() map[pair][]gap {
	gaps := map[pair][]gap{}
	for i, a := range c.encodings {
		for _, b := range c.encodings[:i] {
			for _, criterion := range c.criteria {
				g := criterion.gapOf(a, b, len(c.encodings))
				gaps[pair{a, b}] = append(gaps[pair{a, b}], g)
				g.log = -g.log
				gaps[pair{b, a}] = append(gaps[pair{b, a}], g)
			}
		}
	}
	return gaps
}

// gapOf compares two of a number of encodings.
func (c Criterion) gapOf(a, b string, encodings int) gap {
	ratio := c.costs[a].Over(c.costs[b])
	g := gap{log: ratio.Log()}
	matters := c.Counted() || math.Abs(g.log) >= max(math.Log1p(minLead), c.noise)
	g.shown = matters && ratio.Among(encodings-1).P < stats.Alpha
	if !g.shown {
		return g
	}

	better, worse := a, b
	if g.log > 0 {
		better, worse = b, a
	}
	reversed := c.resampled[better].Over(c.resampled[worse]).ShareAbove()
	pairs := encodings * (encodings - 1) / 2
	g.firm = ratio.Among(pairs).P < alpha && reversed <= maxReversed
	return g
}

// dominators lists, for each encoding, those that dominate it. Some encoding has none.
func (c contest) dominators(o outcome, weights []float64) map[string][]string {
	found := map[string][]string{}
	for _, encoding := range o.order {
		for _, other := range o.order {
			if c.dominates(o, pair{other, encoding}, weights) {
				found[encoding] = append(found[encoding], other)
			}
		}
	}
	// Differences too small to show can make a cycle. So a design stays dominated only if a chain
	// of dominators leads from it to one that has none.
	unsettled := maps.Clone(found)
	settled := func(encoding string) bool { return unsettled[encoding] == nil }
	for range o.order {
		maps.DeleteFunc(unsettled, func(_ string, dominators []string) bool { return slices.ContainsFunc(dominators, settled) })
	}
	maps.DeleteFunc(found, func(encoding string, _ []string) bool { return !settled(encoding) })
	return found
}

// dominates reports whether an encoding is firmly better than another in a criterion that has a
// weight, and not shown to be worse in any. A difference in score that is mere noise has no say:
// it would make an exact advantage count in one run and not in the next.
func (c contest) dominates(o outcome, p pair, weights []float64) bool {
	var better, worse bool
	for i, g := range c.gaps[p] {
		if weights[i] > 0 {
			better = better || g.better() && g.firm
			worse = worse || g.worse()
		}
	}
	switch {
	case !better || worse:
		return false
	}
	// Differences that show in no single criterion can still add up to a clear lead for the other.
	return c.doubtOf(o, pair{p.against, p.encoding}, weights) != noDoubt
}
