package cost

import (
	"context"
	"math/rand/v2"
	"slices"

	"ehlab/internal/base/parallel"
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

	bests *bests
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
const profiles = 2

// Sample adds one time to each series. No clock runs inside these compiles: it would tax the
// encodings that ask more questions.
func (field Field) Sample(ctx context.Context, order *rand.Rand, quiet *Quiet) error {
	return SampleRounds(ctx, []Field{field}, order, quiet, func() {})
}

// SampleRounds is Sample for each of some fields in order, and calls step after each. Every core takes whole rounds, so the
// series of a round share its core and its spell. After an error, the series have the rounds before the first that is missing.
func SampleRounds(ctx context.Context, rounds []Field, order *rand.Rand, quiet *Quiet, step func()) error {
	slices.Concat(rounds...).startBests()
	sums := make([][]float64, len(rounds))
	err := eachRound(ctx, len(rounds), order, func(round int, order *rand.Rand) error {
		defer step()
		sum := make([]float64, len(rounds[round]))
		err := rounds[round].round(ctx, order, quiet, func(*pipeline.Options) {}, func(i int, _ *pipeline.Func, ns float64) { sum[i] += ns })
		if err == nil {
			sums[round] = sum
		}
		return err
	})
	for round := 0; round < len(rounds) && sums[round] != nil; round++ {
		for i, s := range rounds[round] {
			s.Ns = append(s.Ns, sums[round][i])
		}
	}
	return err
}

// eachRound gives each round an order of its own, which does not depend on the number of cores.
func eachRound(ctx context.Context, rounds int, order *rand.Rand, work func(round int, order *rand.Rand) error) error {
	seed := order.Uint64()
	return parallel.For(ctx, rounds, func(round int) error { return work(round, rand.New(rand.NewPCG(seed, uint64(round)))) })
}

// Profile fills in each series' Effort, and so warms up the compiler for Sample.
func (field Field) Profile(ctx context.Context, order *rand.Rand, quiet *Quiet) error {
	field.startBests()
	if err := field.keepOnlyUnchargedInCommon(ctx, quiet); err != nil {
		return err
	}
	counted, err := field.tally(ctx, order, quiet, func(o *pipeline.Options) { o.Allocations = true })
	if err != nil {
		return err
	}
	timed := make([][]tally, profiles)
	err = eachRound(ctx, profiles, order, func(round int, order *rand.Rand) (err error) {
		timed[round], err = field.tally(ctx, order, quiet, func(o *pipeline.Options) { o.Timed = true })
		return err
	})
	if err != nil {
		return err
	}
	for i, s := range field {
		s.Passes = counted[i].Passes
		for _, round := range timed {
			for p := range s.Passes {
				s.Passes[p].Ns = append(s.Passes[p].Ns, round[i].passNs[p])
			}
			s.keepQuickest(round[i].Safeguards)
		}
	}
	return nil
}

func (field Field) tally(ctx context.Context, order *rand.Rand, quiet *Quiet, adjust func(*pipeline.Options)) ([]tally, error) {
	tallies := make([]tally, len(field))
	return tallies, field.round(ctx, order, quiet, adjust, func(i int, f *pipeline.Func, _ float64) { tallies[i].add(f) })
}

// keepOnlyUnchargedInCommon takes out of Common any function about which some encoding asks a safeguard, since that is
// work of the encoding's own. A blind build asks none.
func (field Field) keepOnlyUnchargedInCommon(ctx context.Context, quiet *Quiet) error {
	var askers Field
	for _, s := range field {
		isLike := func(other *Series) bool {
			return other.Common == s.Common && other.Options.Encoding.Name() == s.Options.Encoding.Name()
		}
		if s.Common != nil && !s.Options.Blind && !slices.ContainsFunc(askers, isLike) {
			askers = append(askers, s)
		}
	}
	charged := make([][]*ir.Func, len(askers))
	err := parallel.For(ctx, len(askers), func(i int) error {
		s := askers[i]
		for _, f := range s.Funcs {
			if !s.Common.has(f) {
				continue
			}
			quiet.Settle()
			if compiled, err := s.Compile(f, s.Options); err != nil || len(compiled.Charges) > 0 {
				charged[i] = append(charged[i], f)
			}
		}
		return nil
	})
	for i, s := range askers {
		for _, f := range charged[i] {
			delete(s.Common.Funcs, f)
		}
	}
	return err
}

// keepQuickest keeps each safeguard's least time, the one least disturbed.
func (s *Series) keepQuickest(safeguards []results.Safeguard) {
	for i, earlier := range s.Safeguards {
		safeguards[i].Ns = min(safeguards[i].Ns, earlier.Ns)
	}
	s.Safeguards = safeguards
}
