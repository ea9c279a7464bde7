package fragility

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/results"
)

// Share is a part of the programs, from 0 to 1, with Wilson's interval at stats.Confidence.
type Share struct {
	Failed   int     `json:"failed"`
	Programs int     `json:"programs"`
	Value    float64 `json:"value"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// Comparison is two encodings on the same programs. Those that fail under both, or under neither, cannot tell them apart.
type Comparison struct {
	OnlyFirst  int `json:"only_first"` // programs that fail under the first encoding alone
	OnlySecond int `json:"only_second"`
	// Difference is the first's share less the second's. Low and High are Agresti and Min's interval at stats.Confidence.
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	// P is the chance of so uneven a split between equally fragile encodings, by McNemar's exact two-sided test.
	// It is not corrected for the number of comparisons.
	P float64 `json:"p"`
}

// z is the half width of an interval, in standard deviations.
var z = distuv.UnitNormal.Quantile(1 - stats.Alpha/2)

func newShare(failed, programs int) Share {
	if programs == 0 {
		return Share{High: 1}
	}
	k, n := float64(failed), float64(programs)
	centre := (k + z*z/2) / (n + z*z)
	half := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	return Share{Failed: failed, Programs: programs, Value: k / n, Low: max(centre-half, 0), High: min(centre+half, 1)}
}

func newComparison(onlyFirst, onlySecond, programs int) Comparison {
	c := Comparison{OnlyFirst: onlyFirst, OnlySecond: onlySecond, P: 1}
	if onlyFirst != onlySecond {
		c.Difference = float64(onlyFirst-onlySecond) / float64(programs)
		split := distuv.Binomial{N: float64(onlyFirst + onlySecond), P: 0.5}
		c.P = min(2*split.CDF(float64(min(onlyFirst, onlySecond))), 1)
	}
	// Half a program is added to each of the four ways in which a program can fare under the two.
	a, b, n := float64(onlyFirst)+0.5, float64(onlySecond)+0.5, float64(programs)+2
	half := z * math.Sqrt(a+b-(a-b)*(a-b)/n) / n
	c.Low, c.High = max((a-b)/n-half, -1), min((a-b)/n+half, 1)
	return c
}

// Missable is the highest rate of failure, among the programs that a pass changes, that a cell which is right
// could have missed: at any higher rate it would have seen one, with stats.Confidence. It is 1 if the pass changed nothing.
func Missable(c results.ProbeCell) float64 {
	if c.Changed == 0 {
		return 1
	}
	return 1 - math.Pow(stats.Alpha, 1/float64(c.Changed))
}
