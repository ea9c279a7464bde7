package cost

import (
	"cmp"
	"errors"
	"strings"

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

// Objected tells a checker's complaint, or its giving up, from a failure to compile.
func Objected(err error) bool {
	failure, ok := errors.AsType[*pipeline.PassError](err)
	return ok && !failure.Crashed
}

// Headline leaves out the stack that follows a failed pass.
func Headline(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
