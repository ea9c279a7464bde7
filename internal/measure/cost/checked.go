package cost

import (
	"cmp"
	"errors"

	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// CompileChecked judges the result, which is much quicker than judging every pass. After a failure it
// does that too, to name the first pass at fault.
func CompileChecked(f *ir.Func, o pipeline.Options,
	compile func(*ir.Func, pipeline.Options) (*pipeline.Func, error)) (*pipeline.Func, error) {
	o.CheckResult = true
	compiled, err := compile(f, o)
	if _, ok := errors.AsType[pass.Overrun](err); ok {
		return nil, err // it names its pass, which would not be run again
	}
	if err != nil && !errors.Is(err, pipeline.ErrNotChecked) {
		o.Check, o.Shared = true, nil
		_, first := compile(f, o)
		return nil, cmp.Or(first, err)
	}
	return compiled, err
}
