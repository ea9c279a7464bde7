package decision

import (
	"fmt"
	"math"
	"strings"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/spec"
)

func criteria(s *summary.Summary, v *summary.Variant, w spec.Weights) []Criterion {
	return []Criterion{
		measured(s, v, summary.RunTime, w.RunTime),
		measured(s, v, summary.CodeSize, w.CodeSize),
		measured(s, v, summary.CompileTime, w.CompileTime),
		specialCases(v, w.SpecialCases),
	}
}

// measured makes a criterion of a metric. Times with too few samples to show a difference
// count as equal, so that they neither decide nor hide what the exact criteria show.
func measured(s *summary.Summary, v *summary.Variant, key summary.Key, weight float64) Criterion {
	c := Criterion{Key: key, Title: key.Metric().Title, Weight: weight}
	group, ok := v.Scored[key]
	if !ok {
		return c
	}
	c.Basis, c.Figures = countOf(group.Members, group.Name), group.Figures[key]
	tooFew := false
	for _, f := range c.Figures {
		tooFew = tooFew || f.Finding == summary.TooFew
	}
	c.costs = map[string]stats.Estimate{}
	for encoding, f := range c.Figures {
		if tooFew || f.Finding == summary.Identical || f.Finding == summary.IsBaseline {
			c.costs[encoding] = stats.Exact(1)
		} else {
			c.costs[encoding] = f.Estimate.Over(c.Figures[v.Baseline].Estimate)
		}
	}
	if n := s.NoiseOf(v, key); n != nil {
		c.noise = math.Abs(math.Log(n.Total.Ratio.Value))
	}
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
	c.Basis, c.Figures = "pairs of a shared pass and a safeguard that it asked", figures.Against(v.Baseline)
	return c
}

// countOf puts a number before a plural such as "stress workloads that rarely throw".
func countOf(n int, things string) string {
	if n == 1 {
		things = strings.NewReplacer("workloads", "workload", "methods", "method", "rarely throw", "rarely throws").Replace(things)
	}
	return fmt.Sprintf("%d %s", n, things)
}
