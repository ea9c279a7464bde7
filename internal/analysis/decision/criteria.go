package decision

import (
	"fmt"
	"math"
	"strings"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/spec"
)

// The criteria that are no metric of the compiled code.
const (
	BlindPasses  summary.Key = "blind_passes"
	SpecialCases summary.Key = "special_cases"
)

// silentCost is the factor by which one silent failure raises the cost in blind passes. It is the
// same for the first failure as for the tenth, so no count, however small, makes a large ratio.
const silentCost = 1.02

// BlindFormula states how the probes enter the score.
var BlindFormula = fmt.Sprintf("A design's points are its silent probes plus %g for each loud one, and its cost in blind passes is %g to the power of its points.",
	summary.LoudPoints, silentCost)

// Criterion is one thing that is weighed.
type Criterion struct {
	Key    summary.Key `json:"key"`
	Title  string      `json:"title"`
	Weight float64     `json:"weight"`
	// Basis says what it was measured on. It is empty, like Figures, if the run lacks it.
	Basis   string             `json:"basis"`
	Figures summary.ByEncoding `json:"figures"`

	// costs carry the doubt of the clock alone. In resampled, the workloads, methods or probes
	// vary too.
	costs, resampled map[string]stats.Estimate
	members          string  // which of those vary, if any
	noise            float64 // the logarithm by which the A/A control was off
	tallies          map[string]*summary.ProbeTally
}

// Counted reports whether the figures are counts of passes, and Key no metric.
func (c Criterion) Counted() bool { return c.Key == BlindPasses || c.Key == SpecialCases }

func criteria(s *summary.Summary, v *summary.Variant, w spec.Weights) []Criterion {
	all := []Criterion{
		measured(s, v, summary.RunTime, w.RunTime),
		measured(s, v, summary.CodeSize, w.CodeSize),
		measured(s, v, summary.CompileTime, w.CompileTime),
	}
	if s.Probes != nil || w.BlindPasses > 0 {
		all = append(all, blindPasses(s.Probes, v.Baseline, w.BlindPasses))
	}
	return append(all, specialCases(v, w.SpecialCases))
}

// measured makes a criterion of a metric. Times with too few samples to show a difference
// count as equal, so that they neither decide nor hide what the exact criteria show.
func measured(s *summary.Summary, v *summary.Variant, key summary.Key, weight float64) Criterion {
	c := Criterion{Key: key, Title: key.Metric().Title, Weight: weight}
	group, ok := v.Scored[key]
	if !ok {
		return c
	}
	c.Basis = countOf(group.Members, group.Name)
	c.Figures = group.Figures[key]
	c.costs = map[string]stats.Estimate{}
	c.resampled = map[string]stats.Estimate{}
	for encoding, f := range c.Figures {
		if c.tooFewSamples() {
			c.costs[encoding] = stats.Exact(1)
			c.resampled[encoding] = stats.Exact(1)
			continue
		}
		c.costs[encoding] = f.Estimate.Over(c.Figures[v.Baseline].Estimate)
		c.resampled[encoding] = group.Resampled[encoding].Over(group.Resampled[v.Baseline])
	}
	switch {
	case c.tooFewSamples(), group.Members == 1:
	case group.Name != summary.OnCorpus:
		c.members = "workloads"
	case key == summary.CodeSize:
		c.members = "corpus methods' sizes"
	}
	if n := s.NoiseOf(v, key); n != nil {
		c.noise = math.Abs(math.Log(n.Total.Ratio.Value))
	}
	return c
}

// ratio is an encoding's cost over that of the one it is set against.
func (c Criterion) ratio(p pair) float64 { return c.costs[p.encoding].Over(c.costs[p.against]).Value() }

func (c Criterion) tooFewSamples() bool {
	for _, f := range c.Figures {
		if f.Finding == summary.TooFew {
			return true
		}
	}
	return false
}

// blindPasses makes a criterion of the probes, if there are any; see BlindFormula.
func blindPasses(probes *summary.Probes, baseline string, weight float64) Criterion {
	c := Criterion{Key: BlindPasses, Title: "blind passes", Weight: weight}
	if probes == nil {
		return c
	}
	c.tallies = probes.Tallies
	c.members = "probes"
	c.costs = map[string]stats.Estimate{}
	c.resampled = map[string]stats.Estimate{}
	figures := summary.ByEncoding{}
	for encoding, tally := range probes.Tallies {
		var each []stats.Estimate
		for _, probe := range probes.Names {
			each = append(each, stats.Exact(silentCost).Pow(tally.PointsOf(probe)))
		}
		figures[encoding] = summary.Counted(tally.Points())
		c.costs[encoding] = stats.Exact(silentCost).Pow(tally.Points())
		c.resampled[encoding] = stats.ResampleGeomean(each, string(BlindPasses)).Pow(float64(len(each)))
	}
	c.Basis = countOf(len(probes.Names), "probes")
	c.Figures = figures.Against(baseline)
	return c
}

// specialCases scores one more than the count, so that an encoding with none has a ratio too.
func specialCases(v *summary.Variant, weight float64) Criterion {
	c := Criterion{Key: SpecialCases, Title: "special cases", Weight: weight}
	for _, encoding := range append([]string{v.Baseline}, v.Eligible...) {
		if v.Efforts[encoding] == nil {
			return c
		}
	}
	figures := summary.ByEncoding{}
	c.costs = map[string]stats.Estimate{}
	for encoding, effort := range v.Efforts {
		figures[encoding] = summary.Counted(float64(effort.SpecialCases))
		c.costs[encoding] = stats.Exact(float64(effort.SpecialCases + 1))
	}
	c.resampled = c.costs
	c.Basis = "pairs of a shared pass and a safeguard that it asked"
	c.Figures = figures.Against(v.Baseline)
	return c
}

var singular = strings.NewReplacer("workloads", "workload", "methods", "method", "probes", "probe", "cases", "case",
	"rarely throw", "rarely throws", "passes that fail", "pass that fails")

// countOf puts a number before a plural such as "stress workloads that rarely throw".
func countOf(n int, things string) string {
	if n == 1 {
		things = singular.Replace(things)
	}
	return fmt.Sprintf("%d %s", n, things)
}
