package stats

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ehlab/internal/base/lists"
)

// Draws is the number of bootstrap resamples.
const Draws = 1000

// Estimate is a positive quantity together with its uncertainty. It is kept as a logarithm,
// in which geometric means and ratios are sums and differences.
type Estimate struct {
	log   float64
	draws []float64 // the logarithm in each resample; nil for an exact quantity
	n     int       // the fewest samples behind any part of it
}

// Exact is a positive quantity that was counted, not sampled.
func Exact(value float64) Estimate { return Estimate{log: math.Log(value)} }

// Resample bootstraps the median of positive samples. Series of one length with the same key
// are resampled by the same rounds, so a slow spell that hit them all cancels in their ratio.
func Resample(samples []float64, key string) Estimate {
	random := seeded(key, len(samples))
	e := Estimate{log: math.Log(Median(samples)), draws: make([]float64, Draws), n: len(samples)}
	picked := make([]float64, len(samples))
	for d := range e.draws {
		for i := range picked {
			picked[i] = samples[random.IntN(len(samples))]
		}
		slices.Sort(picked)
		e.draws[d] = math.Log(sortedMedian(picked))
	}
	return e
}

// ResampleRounds is Resample for the geometric mean. The ratio of two such means is the mean of the
// rounds' ratios, so it suits series whose noise is nearly all common to a round.
//
// The means of resamples scatter less than the mean itself does, by the root of (n-1)/n. Each draw is
// moved outwards by that factor; without it, a 95% interval on five samples would cover only 93%.
func ResampleRounds(samples []float64, key string) Estimate {
	n := len(samples)
	logs := lists.Map(samples, math.Log)
	e := Estimate{log: stat.Mean(logs, nil), draws: make([]float64, Draws), n: n}
	widening := math.Sqrt(float64(n) / float64(max(1, n-1)))
	random := seeded(key, n)
	for d := range e.draws {
		var sum float64
		for range n {
			sum += logs[random.IntN(n)]
		}
		e.draws[d] = e.log + float64(widening*(sum/float64(n)-e.log))
	}
	return e
}

// seeded returns the same stream for every resampling of n things under one key.
func seeded(key string, n int) *rand.Rand {
	seed := fnv.New64a()
	seed.Write([]byte(key))
	return rand.New(rand.NewPCG(seed.Sum64(), uint64(n)))
}

// Timed reports whether samples can be resampled: there are some, and all are positive.
func Timed(samples []float64) bool { return len(samples) > 0 && slices.Min(samples) > 0 }

// Value is the quantity itself.
func (e Estimate) Value() float64 { return math.Exp(e.log) }

// Samples is the fewest samples behind any part of the estimate, or zero if it is exact.
func (e Estimate) Samples() int { return e.n }

// draw is the logarithm in resample d.
func (e Estimate) draw(d int) float64 {
	if e.draws == nil {
		return e.log
	}
	return e.draws[d]
}

// Geomean is the geometric mean of one or more estimates.
func Geomean(parts []Estimate) Estimate {
	var mean Estimate
	for _, part := range parts {
		mean.accumulate(part, 1/float64(len(parts)))
	}
	return mean
}

// Over is the ratio e/base.
func (e Estimate) Over(base Estimate) Estimate {
	var ratio Estimate
	ratio.accumulate(e, 1)
	ratio.accumulate(base, -1)
	return ratio
}

// accumulate multiplies e by part to the given power.
func (e *Estimate) accumulate(part Estimate, power float64) {
	if e.draws == nil && part.draws != nil {
		e.draws, e.n = slices.Repeat([]float64{e.log}, Draws), part.n
	}
	if part.draws != nil {
		e.n = min(e.n, part.n)
	}
	// The conversions forbid a fused multiply-add, so every machine gets the same figures.
	e.log += float64(power * part.log)
	for d := range e.draws {
		e.draws[d] += float64(power * part.draw(d))
	}
}

// Equal reports whether two estimates come from the same samples, resampled alike.
func (e Estimate) Equal(other Estimate) bool {
	return e.log == other.log && slices.Equal(e.draws, other.draws)
}
