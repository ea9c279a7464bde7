package cost

import (
	"context"
	"math/rand/v2"

	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// A Series is the cost of compiling some functions in one way. Verifiers never run in it.
type Series struct {
	Funcs   []*ir.Func
	Options pipeline.Options
	Compile func(*ir.Func, pipeline.Options) (*pipeline.Func, error)
	// Compiler is equal for the series that compile different programs in one way. They share their turns.
	Compiler int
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

func (c *Common) has(f *ir.Func) bool { return c != nil && c.Funcs[f] }

// A Field is the series that are compared with one another.
type Field []*Series

// profiles is how many times Profile times the passes.
const profiles = 3

// Sample adds one time to each series. No clock runs inside these compiles: it would tax the
// encodings that ask more questions.
func (field Field) Sample(ctx context.Context, order *rand.Rand, quiet *Quiet) error {
	sums := make([]float64, len(field))
	err := field.round(ctx, order, quiet, func(*pipeline.Options) {}, func(i int, _ *pipeline.Func, ns float64) { sums[i] += ns })
	if err != nil {
		return err
	}
	for i, s := range field {
		s.Ns = append(s.Ns, sums[i])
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
