package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// roundoff is the largest logarithm that is put down to floating point.
const roundoff = 1e-12

// Ratio is a ratio with its interval, and the p-value of the test that it is 1. Both come from
// one distribution: P is under Alpha exactly when the interval leaves out 1.
type Ratio struct {
	Value float64 `json:"ratio"`
	// Lo and Hi equal Value for an exact ratio, and also if not Bounded: there were too few samples.
	Lo      float64 `json:"lo"`
	Hi      float64 `json:"hi"`
	Bounded bool    `json:"bounded"`
	P       float64 `json:"p"`

	spread  float64 // the standard error of the logarithm; zero if the interval has no width
	samples int
}

// Ratio reads e as a ratio. The interval is Student's t on the bootstrap's standard error,
// which holds its level with few samples better than the bootstrap's own percentiles do.
func (e Estimate) Ratio() Ratio {
	r := Ratio{Value: e.Value(), Lo: e.Value(), Hi: e.Value(), P: 1}
	if e.draws != nil && e.n < MinSamples {
		return r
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
		return r
	}
	r.spread = spread
	r.samples = e.n
	return r.Among(1)
}

// Among returns r as one of a family of comparisons. By Bonferroni's inequality, the chance that
// any of their intervals misses is at most Alpha, however they depend on each other.
func (r Ratio) Among(comparisons int) Ratio {
	if r.spread == 0 {
		return r
	}
	t := student(r.samples)
	reach := math.Exp(r.spread * t.Quantile(upperTail(comparisons)))
	r.Lo = r.Value / reach
	r.Hi = min(r.Value*reach, math.MaxFloat64)
	r.P = min(1, 2*float64(comparisons)*t.Survival(math.Abs(math.Log(r.Value))/r.spread))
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

// SamplesNeeded is the fewest samples that a family of comparisons should have. With fewer, the
// doubt about the noise itself more than doubles the intervals, which stay valid but show little.
func SamplesNeeded(comparisons int) int {
	tail := upperTail(comparisons)
	samples := MinSamples
	for student(samples).Quantile(tail) > 2*distuv.UnitNormal.Quantile(tail) {
		samples++
	}
	return samples
}

func student(samples int) distuv.StudentsT {
	return distuv.StudentsT{Sigma: 1, Nu: float64(samples - 1)}
}

// upperTail is the quantile at which each of a family's intervals ends.
func upperTail(comparisons int) float64 { return 1 - Alpha/float64(2*comparisons) }

// Percentiles reads e as a ratio whose interval is the middle 95% of its resamples. It suits
// an estimate whose members were resampled, which can be far from bell-shaped.
func (e Estimate) Percentiles() Ratio {
	if e.draws == nil {
		return e.Ratio()
	}
	sorted := slices.Sorted(slices.Values(e.draws))
	const outside = int(Draws * Alpha / 2)
	above := e.ShareAbove()
	below := e.Pow(-1).ShareAbove()
	return Ratio{
		Value: e.Value(), Lo: math.Exp(sorted[outside]), Hi: math.Exp(sorted[Draws-1-outside]),
		Bounded: true, P: min(1, 2*(1-max(above, below))),
	}
}

// ShareAbove is the share of resamples in which e is more than 1.
func (e Estimate) ShareAbove() float64 {
	above := 0
	for d := range Draws {
		if e.Draw(d) > roundoff {
			above++
		}
	}
	return float64(above) / Draws
}
