package cost

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"

	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// A Series is the cost of compiling some functions in one way. Verifiers never run in it.
type Series struct {
	Funcs   []*ir.Func
	Options pipeline.Options
	Compile func(*ir.Func, pipeline.Options) (*pipeline.Func, error)

	// Ns has the time of each sample.
	Ns []float64
	results.Effort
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

// SampleBriefly is Sample for programs that may compile in microseconds, where a series' place in the
// order counts for more than its encoding. The smaller the program, the more rounds it takes the quickest of.
func (field Field) SampleBriefly(ctx context.Context, order *rand.Rand, quiet *Quiet) error {
	const enoughValues, mostRounds = 2000, 15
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
	times := make([][]float64, len(field))
	for range rounds {
		sums := make([]float64, len(field))
		err := field.round(ctx, order, quiet, func(*pipeline.Options) {}, func(i int, _ *pipeline.Func, ns float64) { sums[i] += ns })
		if err != nil {
			return err
		}
		for i, sum := range sums {
			times[i] = append(times[i], sum)
		}
	}
	for i, s := range field {
		s.Ns = append(s.Ns, slices.Min(times[i]))
	}
	return nil
}

// Profile fills in each series' Effort, and so warms up the compiler for Sample.
func (field Field) Profile(ctx context.Context, order *rand.Rand, quiet *Quiet) error {
	tally := func(adjust func(*pipeline.Options)) ([]Tally, error) {
		tallies := make([]Tally, len(field))
		return tallies, field.round(ctx, order, quiet, adjust, func(i int, f *pipeline.Func, _ float64) { tallies[i].Add(f) })
	}
	counted, err := tally(func(o *pipeline.Options) { o.Allocations = true })
	if err != nil {
		return err
	}
	for range profiles {
		timed, err := tally(func(o *pipeline.Options) { o.Timed = true })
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
	for at, more := 0, true; more; at++ {
		more = false
		for _, i := range order.Perm(len(field)) {
			s := field[i]
			if at >= len(s.Funcs) {
				continue
			}
			options := s.Options
			adjust(&options)
			quiet.Settle()
			if !more {
				// The first to meet a function would otherwise pay for bringing it into the cache.
				_, _ = s.Compile(s.Funcs[at], s.Options) // an error recurs just below
			}
			start := threadTime()
			f, err := s.Compile(s.Funcs[at], options)
			if err != nil {
				return err
			}
			record(i, f, float64(threadTime()-start))
			more = true
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
