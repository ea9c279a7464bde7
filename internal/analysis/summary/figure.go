package summary

import (
	"cmp"
	"math"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/base/lists"
)

// Finding is what a comparison with a baseline shows.
type Finding string

// The findings. A Figure that has no baseline to compare with has none.
const (
	IsBaseline Finding = "baseline"
	Identical  Finding = "identical" // equal counts, or the times of identical code
	Better     Finding = "better"
	Worse      Finding = "worse"
	Unclear    Finding = "unclear" // the samples show no difference
	TooFew     Finding = "too few samples"
)

// Figure is one measured value, and how it compares with its baseline.
type Figure struct {
	Value float64 `json:"value"` // a count, a median, or a total or geometric mean of those
	stats.Ratio
	Finding Finding `json:"finding"`

	Sample   stats.Sample   `json:"sample,omitzero"` // of a single series of times
	Estimate stats.Estimate `json:"-"`               // valid if Value is positive
	timed    bool
	overBase stats.Estimate // of a timed comparison
}

// Counted is the figure for an exact value.
func Counted(value float64) *Figure {
	f := &Figure{Value: value}
	if value > 0 {
		f.Estimate = stats.Exact(value)
	}
	return f
}

// Timed is the figure for a series of times, or nil if there are none. Series with the same
// key are paired by round.
func Timed(samples []float64, key string) *Figure {
	if !stats.Timed(samples) {
		return nil
	}
	sample := stats.Summarize(samples)
	return &Figure{Value: sample.Median, Sample: sample, Estimate: stats.Resample(samples, key), timed: true}
}

// timedInTurns is Timed for samples that took short turns with the others of their round.
// Their scatter from round to round cancels in every comparison, and so is not reported.
func timedInTurns(samples []float64, key string) *Figure {
	if !stats.Timed(samples) {
		return nil
	}
	mean := stats.ResampleRounds(samples, key)
	return &Figure{Value: mean.Value(), Sample: stats.Sample{N: len(samples), Median: stats.Median(samples)}, Estimate: mean, timed: true}
}

// Combine is the geometric mean, or else the sum, of one or more figures.
func Combine(parts []*Figure, geomean bool) *Figure {
	var sum float64
	for _, part := range parts {
		sum += part.Value
		geomean = geomean && part.Value > 0
	}
	if !geomean {
		return Counted(sum)
	}
	mean := stats.Geomean(lists.Map(parts, func(part *Figure) stats.Estimate { return part.Estimate }))
	return &Figure{Value: mean.Value(), Estimate: mean, timed: parts[0].timed}
}

// IsTimed tells a sampled figure from an exact one.
func (f *Figure) IsTimed() bool { return f.timed }

// Differs reports whether the figure is better or worse than its baseline.
func (f *Figure) Differs() bool { return f.Finding == Better || f.Finding == Worse }

// Against returns a copy of f that is compared with base. A timed interval is not yet
// widened for the other comparisons made beside it. A rise from zero has a ratio of zero.
func (f *Figure) Against(base *Figure) *Figure {
	out := *f
	switch {
	case !f.timed:
		out.compareExact(base.Value)
	case f.Estimate.Equal(base.Estimate):
		out.Ratio, out.Finding = stats.Ratio{Value: 1, Lo: 1, Hi: 1, Bounded: true, P: 1}, Identical
	default:
		out.overBase = f.Estimate.Over(base.Estimate)
		out.widen(1)
	}
	return &out
}

func (f *Figure) compareExact(base float64) {
	ratio := 0.0
	if base > 0 {
		ratio = f.Value / base
	}
	f.Ratio = stats.Ratio{Value: ratio, Lo: ratio, Hi: ratio, Bounded: true}
	const roundoff = 1e-12
	switch {
	case math.Abs(f.Value-base) <= roundoff*base:
		f.Ratio, f.Finding = stats.Ratio{Value: 1, Lo: 1, Hi: 1, Bounded: true, P: 1}, Identical
	case f.Value < base:
		f.Finding = Better
	default:
		f.Finding = Worse
	}
}

// tested reports whether the figure is a comparison of times that has an interval.
func (f *Figure) tested() bool { return f.timed && (f.Differs() || f.Finding == Unclear) }

// widen judges a timed comparison as one of a number of comparisons. The finding is read off the interval,
// so that the two cannot disagree.
func (f *Figure) widen(comparisons int) {
	f.Ratio = f.overBase.Among(comparisons)
	switch {
	case !f.Bounded:
		f.Finding = TooFew
	case f.Lo <= 1 && 1 <= f.Hi:
		f.Finding = Unclear
	case f.Ratio.Value < 1:
		f.Finding = Better
	default:
		f.Finding = Worse
	}
}

// Correct treats the timed comparisons among figures as one family: it widens their intervals
// until they hold jointly, and judges each again.
func Correct(figures []*Figure) Family {
	tested := lists.Filter(figures, (*Figure).tested)
	family := Family{Comparisons: len(tested)}
	var reaches []float64
	for _, f := range tested {
		f.widen(len(tested))
		family.Samples = min(cmp.Or(family.Samples, math.MaxInt), f.Estimate.Samples())
		reaches = append(reaches, f.Hi/f.Ratio.Value-1)
	}
	family.Detectable = stats.Median(reaches)
	return family
}

// Family describes some comparisons whose intervals hold jointly.
type Family struct {
	Comparisons int `json:"comparisons"`
	Samples     int `json:"samples"` // the fewest behind any of them
	// Detectable is the slowdown, as a share, from which the median comparison would show one.
	Detectable float64 `json:"detectable"`
}

// Needed is the fewest samples with which the family's intervals can hold.
func (f Family) Needed() int { return stats.SamplesNeeded(max(1, f.Comparisons)) }

// IsShort reports whether the family has too few samples for its size.
func (f Family) IsShort() bool { return f.Comparisons > 0 && f.Samples < f.Needed() }

// ByEncoding holds one metric's figures. An encoding that has none is absent.
type ByEncoding map[string]*Figure

// Against compares every figure with the baseline's, if there is one.
func (figures ByEncoding) Against(baseline string) ByEncoding {
	base := figures[baseline]
	if base == nil {
		return figures
	}
	compared := ByEncoding{}
	for encoding, f := range figures {
		compared[encoding] = f.Against(base)
	}
	compared[baseline].Finding = IsBaseline
	return compared
}

func (figures ByEncoding) inOrder(encodings []string) []*Figure {
	var list []*Figure
	for _, encoding := range encodings {
		if f := figures[encoding]; f != nil {
			list = append(list, f)
		}
	}
	return list
}

func (figures ByEncoding) hasAll(encodings []string) bool {
	return len(figures.inOrder(encodings)) == len(encodings)
}
