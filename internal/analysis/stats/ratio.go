package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// roundoff is the largest logarithm that is put down to floating point.
const roundoff = 1e-12

// Ratio is a ratio with its interval, and the p-value of the test that it is 1. Both come from
// the same resamples: P is under Alpha exactly when the interval leaves out 1.
type Ratio struct {
	Value float64 `json:"ratio"`
	// Lo and Hi equal Value for an exact ratio, and also if not Bounded: there were too few samples.
	Lo      float64 `json:"lo"`
	Hi      float64 `json:"hi"`
	Bounded bool    `json:"bounded"`
	P       float64 `json:"p"`
}

// Among reads e as one of a family of ratios, whose intervals hold jointly: by Bonferroni's
// inequality, each may miss with a chance of Alpha over their number.
//
// The interval is as wide as Student's t makes it, or wider if that leaves out too many of the
// resamples. The resamples alone are too narrow with few samples. Student's t alone is too narrow
// when times fall into two clusters, as layouts make them, for a median then jumps between the two.
func (e Estimate) Among(comparisons int) Ratio {
	r, reach := e.student(comparisons)
	if reach == 0 {
		return r
	}
	deviations := make([]float64, Draws)
	beyond := 0
	for d, draw := range e.draws {
		deviations[d] = math.Abs(draw - e.log)
		if deviations[d] >= math.Abs(e.log) {
			beyond++
		}
	}
	slices.Sort(deviations)
	// This is the most resamples whose share is still under Alpha/comparisons.
	outside := (int(Draws*Alpha) - 1) / comparisons
	r.P = min(1, max(r.P, float64(comparisons*beyond)/Draws))
	return r.reaching(max(reach, deviations[Draws-1-outside]))
}

// student tests e as one of some comparisons. It returns the ratio without its interval, and half
// of that interval as a logarithm, which is zero if e is exact or has too few samples.
func (e Estimate) student(comparisons int) (r Ratio, reach float64) {
	r = Ratio{Value: e.Value(), Lo: e.Value(), Hi: e.Value(), P: 1}
	if e.draws != nil && e.n < MinSamples {
		return r, 0
	}
	r.Bounded = true
	var spread float64
	if e.draws != nil {
		spread = stat.StdDev(e.draws, nil)
	}
	if spread < roundoff {
		if math.Abs(e.log) > roundoff {
			r.P = 0
		}
		return r, 0
	}
	t := distuv.StudentsT{Sigma: 1, Nu: float64(e.n - 1)}
	tails := 2 * float64(comparisons)
	r.P = min(1, tails*t.Survival(math.Abs(e.log)/spread))
	return r, spread * t.Quantile(1-Alpha/tails)
}

// reaching sets the interval from half its width as a logarithm.
func (r Ratio) reaching(reach float64) Ratio {
	r.Lo = r.Value * math.Exp(-reach)
	r.Hi = min(r.Value*math.Exp(reach), math.MaxFloat64)
	return r
}

// Margin is the distance from the ratio to the end of its interval that faces 1. The ratio
// differs from 1 by more than this exactly when the interval leaves 1 out.
func (r Ratio) Margin() float64 {
	if r.Value < 1 {
		return r.Hi - r.Value
	}
	return r.Value - r.Lo
}

// SamplesNeeded is the fewest samples with which a family's intervals can hold whatever the shape
// of the noise. By luck alone, all n times of one series lie beyond all n of another in 2 of the
// C(2n, n) orders, and no method can tell that from a real difference.
func SamplesNeeded(comparisons int) int {
	n := MinSamples
	for 2/float64(combin.Binomial(2*n, n)) >= Alpha/float64(comparisons) {
		n++
	}
	return n
}
