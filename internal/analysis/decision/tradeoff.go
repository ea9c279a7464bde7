package decision

import (
	"fmt"
	"math"
	"slices"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
)

// Design is one encoding's place in the trade-off.
type Design struct {
	Encoding    string `json:"encoding"`
	Recommended bool   `json:"recommended"`
	// DominatedBy names the designs that are better in something and worse in nothing.
	DominatedBy []string `json:"dominated_by"`
	// Probes is nil if the run has none.
	Probes *summary.ProbeTally `json:"probes"`
	// Costs holds the measured criteria as ratios to the baseline. Their intervals cover the choice
	// of workloads and methods as well as the clock.
	Costs map[summary.Key]stats.Ratio `json:"costs"`
	// Trade says what it saves and costs against the leader, and is empty for the leader.
	Trade string `json:"trade"`
	// Advice says when to take it, and is empty if there is no reason to, or nothing to choose.
	Advice string `json:"advice"`
	// Flip is nil unless it saves something and costs something. Price is Flip in a sentence.
	Flip  *Flip  `json:"flip"`
	Price string `json:"price"`
}

// Flip is the price at which a design's score draws level with the leader's.
type Flip struct {
	// Saves and Costs are its differences from the leader, in words.
	Saves string `json:"saves"`
	Costs string `json:"costs"`
	// Factor is what the weights of all that it saves would have to be multiplied by.
	Factor float64 `json:"factor"`
	// Silent is the same in terms of the probes, or nil if their price alone cannot do it.
	Silent *SilentPrice `json:"silent"`
}

// SilentPrice is what one pass that fails silently is worth, as a rise in a measured criterion.
type SilentPrice struct {
	In    summary.Key `json:"in"`
	Now   float64     `json:"now"`   // by the weights
	Level float64     `json:"level"` // where the scores are level
	// Weight is the weight of blind_passes that gives Level.
	Weight float64 `json:"weight"`
}

func (c contest) designs(o outcome) []Design {
	var designs []Design
	for place, encoding := range o.order {
		d := Design{
			Encoding: encoding, Recommended: slices.Contains(o.remaining, encoding),
			DominatedBy: o.dominators[encoding], Costs: map[summary.Key]stats.Ratio{},
		}
		for _, criterion := range c.criteria {
			switch {
			case criterion.Key == BlindPasses:
				d.Probes = criterion.tallies[encoding]
			case !criterion.Counted() && !criterion.tooFewSamples():
				d.Costs[criterion.Key] = criterion.resampled[encoding].Percentiles()
			}
		}
		if place > 0 && o.doubt != nothingWeighed {
			against := pair{encoding, o.order[0]}
			d.Trade = c.trade(against)
			if len(d.DominatedBy) == 0 {
				d.Flip = c.flip(against)
				d.Price = d.Flip.sentence(against)
			}
		}
		if (d.Recommended || d.Flip != nil) && len(c.separating(o.frontier())) > 0 {
			d.Advice = paragraph(c.adviceOn(encoding, o), d.Flip.judgement())
		}
		designs = append(designs, d)
	}
	return designs
}

// differences words what an encoding saves and what it costs, in the criteria that have a weight.
func (c contest) differences(p pair) (saves, costs string) {
	var better, worse []string
	for i, g := range c.gaps[p] {
		switch {
		case c.weights[i] == 0:
		case g.better():
			better = append(better, c.criteria[i].saving(p))
		case g.worse():
			worse = append(worse, c.criteria[i].cost(p))
		}
	}
	return list(better), list(worse)
}

// saving and cost word how much less, or more, an encoding has of a criterion. A share is always
// one of the design that it is set against, as in the tables.
func (c Criterion) saving(p pair) string {
	if c.Counted() {
		return c.surplus(p.encoding, p.against)
	}
	return percent(1-c.ratio(p)) + " of " + c.Title
}

func (c Criterion) cost(p pair) string {
	if c.Counted() {
		return c.surplus(p.against, p.encoding)
	}
	return percent(c.ratio(p)-1) + " more " + c.Title
}

// surplus counts the passes that one encoding has over another.
func (c Criterion) surplus(less, more string) string {
	if c.Key == SpecialCases {
		return countOf(int(c.Figures[more].Value-c.Figures[less].Value), "special cases")
	}
	return moreFailures(c.tallies[less], c.tallies[more])
}

func moreFailures(less, more *summary.ProbeTally) string {
	silent := len(more.Silent) - len(less.Silent)
	loud := len(more.Loud) - len(less.Loud)
	failing := func(n int, how string) string { return countOf(n, "passes that fail "+how) }
	switch {
	case loud == 0:
		return failing(silent, "silently")
	case silent == 0:
		return failing(loud, "loudly")
	case loud < 0:
		return fmt.Sprintf("%s (less %s)", failing(silent, "silently"), failing(-loud, "loudly"))
	case silent < 0:
		return fmt.Sprintf("%s (less %s)", failing(loud, "loudly"), failing(-silent, "silently"))
	}
	return fmt.Sprintf("%s (plus %s)", failing(silent, "silently"), failing(loud, "loudly"))
}

func (c contest) trade(p pair) string {
	saves, costs := c.differences(p)
	if saves == "" && costs == "" {
		return fmt.Sprintf("Against %s, %s shows no difference that matters.", p.against, p.encoding)
	}
	return fmt.Sprintf("Against %s, %s saves %s, and costs %s.", p.against, p.encoding, orNothing(saves), orNothing(costs))
}

func orNothing(amounts string) string {
	if amounts == "" {
		return "nothing that is shown to matter"
	}
	return amounts
}

// flip finds where a design draws level with the leader. The scores differ by a weighted sum of
// the gaps, so that is the root of a linear equation.
func (c contest) flip(p pair) *Flip {
	saves, costs := c.differences(p)
	if saves == "" || costs == "" {
		return nil
	}
	var behind, saved float64
	for i, g := range c.gaps[p] {
		behind += c.weights[i] * g.log
		if g.better() {
			saved -= c.weights[i] * g.log
		}
	}
	return &Flip{Saves: saves, Costs: costs, Factor: 1 + behind/saved, Silent: c.silentPrice(p, behind)}
}

// silentPrice moves the weight of the probes until the weighted gaps, which sum to behind, sum to
// zero. It states that weight in the measured criterion that pulls hardest the other way.
func (c contest) silentPrice(p pair, behind float64) *SilentPrice {
	gaps := c.gaps[p]
	blind := c.index(BlindPasses)
	if blind < 0 || c.weights[blind] == 0 || !gaps[blind].shown {
		return nil
	}
	other, hardest := -1, 0.0
	for i, g := range gaps {
		pull := c.weights[i] * math.Abs(g.log)
		if g.shown && g.better() != gaps[blind].better() && !c.criteria[i].Counted() && pull > hardest {
			other = i
			hardest = pull
		}
	}
	level := c.weights[blind] - behind/gaps[blind].log
	if other < 0 || level <= 0 {
		return nil
	}
	worth := func(weight float64) float64 {
		return min(math.Pow(silentCost, weight/c.weights[other]), math.MaxFloat64) - 1
	}
	return &SilentPrice{
		In: c.criteria[other].Key, Now: worth(c.weights[blind]), Level: worth(level),
		Weight: min(level/c.weights[blind]*c.criteria[blind].Weight, math.MaxFloat64),
	}
}

// index finds a criterion among those that were measured, or returns -1.
func (c contest) index(key summary.Key) int {
	return slices.IndexFunc(c.criteria, func(criterion Criterion) bool { return criterion.Key == key })
}

func (f *Flip) sentence(p pair) string {
	switch {
	case f == nil:
		return ""
	case f.Silent == nil:
		return fmt.Sprintf("%s overtakes %s if what it saves counts %.3g times as much as the weights say.", p.encoding, p.against, f.Factor)
	}
	price := f.Silent
	side := "less"
	if price.Level > price.Now {
		side = "more"
	}
	return fmt.Sprintf("%s overtakes %s if a pass that fails silently is worth %s to you than %s more %s (blind_passes=%.3g); the weights price it at %s.",
		p.encoding, p.against, side, percent(price.Level), price.In.Metric().Title, price.Weight, percent(price.Now))
}
