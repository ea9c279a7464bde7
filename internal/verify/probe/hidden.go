package probe

import (
	"context"
	"slices"

	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// A complaint about one change ends the compilation, and so hides whatever the pass's other changes get wrong. An encoding
// whose verifier often complains would seem safe from faults that it cannot see. So the pass tries again, as its author
// would, without the changes that are complained of.

// hides reports whether the subject goes silently wrong then.
func (b *bench) hides(ctx context.Context, base *baseline, setup fuzz.Setup) (bool, error) {
	options := setup.Options()
	options.Baseline, options.Shared = base.Build, b.shared
	compiled := code{}
	for _, f := range base.own {
		compiled[f] = b.compileWhatPasses(f, options)
		if compiled[f] == nil {
			return false, nil
		}
	}
	verdict, err := b.verdict(ctx, base, options, compiled)
	return verdict.WrongOutput(), err
}

// compileWhatPasses takes the added pass's changes in order, and keeps each that brings no complaint.
// It gives nil if there is a complaint even without any.
func (b *bench) compileWhatPasses(f *ir.Func, o pipeline.Options) *pipeline.Func {
	added := o.With[0]
	o.With = []pass.Pass{added}
	var refused []int
	// compile permits the changes before an end, and tells how many it did.
	compile := func(end int) (compiled *pipeline.Func, reached int) {
		change := -1
		o.With[0].Permit = func() bool {
			change++
			reached = min(change+1, end)
			return change < end && !slices.Contains(refused, change)
		}
		compiled, _ = b.program.CompileFunc(f, o)
		return compiled, reached
	}
	const all = 1 << 30
	for passing := 0; ; {
		compiled, failing := compile(all)
		if compiled != nil || failing <= passing {
			return compiled
		}
		for failing-passing > 1 {
			middle := (passing + failing) / 2
			if compiled, _ := compile(middle); compiled != nil {
				passing = middle
			} else {
				failing = middle
			}
		}
		refused, passing = append(refused, passing), failing
	}
}
