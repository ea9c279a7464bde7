package decision

import (
	"cmp"
	"math"
	"slices"

	"ehlab/internal/analysis/stats"
)

const (
	// minLead is the smallest lead that decides anything, in the score or in a measured criterion.
	minLead = 0.005
	// alpha is the chance, shared among the encodings, that noise alone passes for a lead.
	// It is strict because the leader is picked after looking at the data.
	alpha = 0.01
	// maxReversed is the share of resamples in which a lead may turn round, and still count.
	maxReversed = 0.05
	// negligibleWeight is the share of the largest weight under which a weight counts as zero.
	negligibleWeight = 1e-9
)

// A contest is the eligible encodings and the criteria measured for all of them.
type contest struct {
	encodings []string
	criteria  []Criterion
	weights   []float64 // of the criteria, in proportion
	gaps      map[pair][]gap
}

func newContest(encodings []string, criteria []Criterion) contest {
	c := contest{encodings: encodings}
	for _, criterion := range criteria {
		if criterion.Basis == "" {
			continue
		}
		c.criteria = append(c.criteria, criterion)
	}
	c.weights = inProportion(c.givenWeights())
	c.gaps = c.findGaps()
	return c
}

func (c contest) givenWeights() []float64 {
	weights := make([]float64, len(c.criteria))
	for i, criterion := range c.criteria {
		weights[i] = criterion.Weight
	}
	return weights
}

// inProportion scales weights so that the largest is just under 1, and sums and quotients of
// them stay finite. It scales by a power of two, which rounds nothing.
func inProportion(weights []float64) []float64 {
	if len(weights) == 0 {
		return nil
	}
	_, exponent := math.Frexp(slices.Max(weights))
	scaled := make([]float64, len(weights))
	for i, w := range weights {
		scaled[i] = math.Ldexp(w, -exponent)
		if scaled[i] < negligibleWeight {
			scaled[i] = 0
		}
	}
	return scaled
}

// A doubt is why a lead decides nothing.
type doubt int

const (
	noDoubt doubt = iota
	nothingWeighed
	leadTooSmall
	leadWithinNoise
	leadRestsOnChoice // of the probes, workloads and methods
)

// An outcome is a contest under one set of weights.
type outcome struct {
	// order starts with the leader, the best score that is not dominated. The rest follow by score.
	order     []string
	remaining []string // those of order that are not ruled out
	winner    string
	rival     string // the runner-up, or the first encoding that the leader is not clear of
	doubt     doubt  // of the lead over rival

	scores, resampled map[string]stats.Estimate
	dominators        map[string][]string
}

func (o outcome) isDominated(encoding string) bool { return len(o.dominators[encoding]) > 0 }

// frontier lists the encodings that are not dominated, in order.
func (o outcome) frontier() []string { return slices.DeleteFunc(slices.Clone(o.order), o.isDominated) }

// lead is a rival's score over the leader's.
func (o outcome) lead(rival string) stats.Ratio {
	return o.scores[rival].Over(o.scores[o.order[0]]).Ratio()
}

// reversed is the share of resamples in which an encoding has a worse score than the other.
func (o outcome) reversed(p pair) float64 {
	return o.resampled[p.encoding].Over(o.resampled[p.against]).ShareAbove()
}

func (c contest) judge(weights []float64) outcome {
	if len(c.encodings) < 2 || !slices.ContainsFunc(weights, func(w float64) bool { return w > 0 }) {
		return outcome{order: c.encodings, remaining: c.encodings, doubt: nothingWeighed}
	}
	o := c.rank(weights)
	o.dominators = c.dominators(o, weights)
	frontier := o.frontier()
	leader := frontier[0]
	others := slices.DeleteFunc(o.order, func(encoding string) bool { return encoding == leader })
	o.order = append([]string{leader}, others...)

	o.remaining = []string{leader}
	for _, rival := range frontier[1:] {
		doubt := c.doubtOf(o, pair{leader, rival}, weights)
		if doubt == noDoubt {
			continue
		}
		o.remaining = append(o.remaining, rival)
		if o.doubt == noDoubt {
			o.doubt = doubt
			o.rival = rival
		}
	}
	if len(o.remaining) > 1 {
		return o
	}
	o.winner = leader
	o.rival = others[0]
	if len(frontier) > 1 {
		o.rival = frontier[1]
	}
	return o
}

// rank scores and orders the encodings.
func (c contest) rank(weights []float64) outcome {
	o := outcome{order: slices.Clone(c.encodings), scores: map[string]stats.Estimate{}, resampled: map[string]stats.Estimate{}}
	for _, encoding := range c.encodings {
		var costs, resampled []stats.Estimate
		for _, criterion := range c.criteria {
			costs = append(costs, criterion.costs[encoding])
			resampled = append(resampled, criterion.resampled[encoding])
		}
		o.scores[encoding] = stats.WeightedGeomean(costs, weights)
		o.resampled[encoding] = stats.WeightedGeomean(resampled, weights)
	}
	slices.SortStableFunc(o.order, func(a, b string) int { return cmp.Compare(o.scores[a].Log(), o.scores[b].Log()) })
	return o
}

// doubtOf tests one encoding's lead over another: it must matter, be significant, exceed what the A/A
// control saw between identical contestants, and survive another choice of what was measured.
func (c contest) doubtOf(o outcome, p pair, weights []float64) doubt {
	var floor, total float64
	for i, criterion := range c.criteria {
		total += weights[i]
		if !criterion.costs[p.encoding].Equal(criterion.costs[p.against]) {
			floor += weights[i] * criterion.noise
		}
	}
	scores := o.scores[p.against].Over(o.scores[p.encoding])
	lead := scores.Ratio()
	rivals := len(c.encodings) - 1
	switch {
	case lead.Value < 1+minLead:
		return leadTooSmall
	case lead.P >= alpha/float64(rivals), math.Log(lead.Value) <= floor/total:
		return leadWithinNoise
	case scores.Among(rivals).P >= alpha:
		return leadWithinNoise
	case o.reversed(p) > maxReversed:
		return leadRestsOnChoice
	}
	return noDoubt
}
