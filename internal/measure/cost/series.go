package cost

import (
	"context"
	"math/rand/v2"
	"runtime"

	"gonum.org/v1/gonum/floats"

	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// A Series is the cost of compiling some functions in one way. Verifiers never run in it.
type Series struct {
	Funcs   []*ir.Func
	Options pipeline.Options
	Compile func(*ir.Func, pipeline.Options) (*pipeline.Func, error)
	// Common, if set, is what this series compiles just as others of its field do.
	Common *Common

	// Ns has the time of each sample.
	Ns []float64
	results.Effort
}

// Common holds the functions on which some series do the same work. In each round one of them is
// timed on such a function, and all are charged that time.
type Common struct {
	Funcs map[*ir.Func]bool
}

// A Field is the series that are compared with one another. They take turns function by function, in
// seeded order, so that whatever else the machine does falls on all alike.
type Field []*Series

// profiles is how many times Profile times the passes.
const profiles = 3

// Sample adds one time to each series. No clock runs inside these compiles: it would tax the
// encodings that ask more questions.
func (field Field) Sample(ctx context.Context, order *rand.Rand, quiet *Quiet) error {
	return field.sample(ctx, order, quiet, 1)
}

// SampleBriefly is Sample for programs that may compile in microseconds, where one interruption, or a
// series' place in the order, counts for more than its encoding. Of a small program, each function is
// compiled a few times and its quickest time counts.
func (field Field) SampleBriefly(ctx context.Context, order *rand.Rand, quiet *Quiet) error {
	const enoughValues, mostRounds = 2000, 3
	if len(field) == 0 {
		return nil
	}
	values := 1
	for _, f := range field[0].Funcs {
		values += f.NumValues()
	}
	return field.sample(ctx, order, quiet, min(1+enoughValues/values, mostRounds))
}

func (field Field) sample(ctx context.Context, order *rand.Rand, quiet *Quiet, rounds int) error {
	quickest := make([][]float64, len(field)) // by series and function
	for range rounds {
		done := make([]int, len(field))
		err := field.round(ctx, order, quiet, func(*pipeline.Options) {}, func(i int, _ *pipeline.Func, ns float64) {
			at := done[i]
			if at == len(quickest[i]) {
				quickest[i] = append(quickest[i], ns)
			}
			quickest[i][at] = min(quickest[i][at], ns)
			done[i]++
		})
		if err != nil {
			return err
		}
	}
	for i, s := range field {
		s.Ns = append(s.Ns, floats.Sum(quickest[i]))
	}
	return nil
}

// Profile fills in each series' Effort, and so warms up the compiler for Sample.
func (field Field) Profile(ctx context.Context, order *rand.Rand, quiet *Quiet) error {
	counted, err := field.count(ctx, order, quiet)
	if err != nil {
		return err
	}
	for range profiles {
		timed := make([]Tally, len(field))
		err := field.round(ctx, order, quiet, func(o *pipeline.Options) { o.Timed = true }, func(i int, f *pipeline.Func, _ float64) { timed[i].Add(f) })
		if err != nil {
			return err
		}
		for i, s := range field {
			s.Passes = counted[i].passes
			for p := range s.Passes {
				s.Passes[p].Ns = append(s.Passes[p].Ns, timed[i].passNs[p])
			}
			s.keepQuickest(timed[i].Safeguards())
		}
	}
	return nil
}

// count tallies the allocations of each series. First it takes out of Common any function for which
// some series asks a safeguard, since that is work of the encoding's own.
func (field Field) count(ctx context.Context, order *rand.Rand, quiet *Quiet) ([]Tally, error) {
	for _, s := range field {
		for _, f := range s.Funcs {
			if s.Common == nil || !s.Common.Funcs[f] {
				continue
			}
			quiet.Settle()
			if compiled, err := s.Compile(f, s.Options); err != nil || len(compiled.Charges) > 0 {
				delete(s.Common.Funcs, f)
			}
		}
	}
	tallies := make([]Tally, len(field))
	return tallies, field.round(ctx, order, quiet, func(o *pipeline.Options) { o.Allocations = true }, func(i int, f *pipeline.Func, _ float64) { tallies[i].Add(f) })
}

// keepQuickest keeps each safeguard's least time, the one least disturbed.
func (s *Series) keepQuickest(safeguards []results.Safeguard) {
	for i, earlier := range s.Safeguards {
		safeguards[i].Ns = min(safeguards[i].Ns, earlier.Ns)
	}
	s.Safeguards = safeguards
}

// A recorder is told of each function that the series with the given index compiled, and of its time.
type recorder func(series int, f *pipeline.Func, ns float64)

func (field Field) round(ctx context.Context, order *rand.Rand, quiet *Quiet, adjust func(*pipeline.Options), record recorder) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	type work struct {
		common *Common
		f      *ir.Func
	}
	type outcome struct {
		compiled *pipeline.Func
		ns       float64
	}
	done := map[work]outcome{}
	for at, more := 0, true; more; at++ {
		more = false
		var warm *ir.Func
		for _, i := range order.Perm(len(field)) {
			s := field[i]
			if at >= len(s.Funcs) {
				continue
			}
			shared := work{s.Common, s.Funcs[at]}
			if earlier, ok := done[shared]; ok {
				record(i, earlier.compiled, earlier.ns)
				more = true
				continue
			}
			options := s.Options
			adjust(&options)
			quiet.Settle()
			if s.Funcs[at] != warm {
				// The first to meet a function would otherwise pay for bringing it into the cache.
				warm = s.Funcs[at]
				_, _ = s.Compile(s.Funcs[at], s.Options) // an error recurs just below
			}
			start := threadTime()
			f, err := s.Compile(s.Funcs[at], options)
			if err != nil {
				return err
			}
			ns := float64(threadTime() - start)
			record(i, f, ns)
			if s.Common != nil && s.Common.Funcs[shared.f] {
				done[shared] = outcome{f, ns}
			}
			more = true
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
