package decision

import (
	"math"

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

// dominators lists those encodings ahead of this one that are firmly better in a criterion that
// has a weight, and not shown to be worse in any. Requiring a better score rules out a cycle,
// which differences too small to show could otherwise make.
func (c contest) dominators(encoding string, ahead []string, weights []float64) []string {
	var found []string
	for _, other := range ahead {
		var better, worse bool
		for i, g := range c.gaps[pair{other, encoding}] {
			if weights[i] > 0 {
				better = better || g.better() && g.firm
				worse = worse || g.worse()
			}
		}
		if better && !worse {
			found = append(found, other)
		}
	}
	return found
}
