package pipeline

import (
	"fmt"
	goruntime "runtime"
	"sync"

	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/backend/link"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/internal/judges/check"
	"ehlab/pipeline/ir"
)

// CanRunNative reports whether this machine can run the executables. Compiling works anywhere.
const CanRunNative = goruntime.GOOS == "linux" && goruntime.GOARCH == "amd64"

// Build is a compiled program.
type Build struct {
	// Funcs are the program's functions that are still reached after inlining, the core
	// library's included, in a fixed order.
	Funcs []*Func
	image *link.Image
}

// Compile compiles everything that the program reaches, on the calling goroutine.
func (p *Program) Compile(o Options) (*Build, error) {
	return p.Assemble(o, func(f *ir.Func) (*Func, error) { return compile(f, o, p.facts()) })
}

// Assemble is Compile for a caller that supplies the code of each function, as CompileFunc gives
// it, and so can reuse code or mix options. The options are those of the runtime.
func (p *Program) Assemble(o Options, code func(*ir.Func) (*Func, error)) (*Build, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	b := &Build{}
	var err error
	b.image, err = link.Gather(p.module, amd64.Stubs(o.Count), func(f *ir.Func) (*amd64.Object, error) {
		if isNative()[f] {
			return compileRuntime(f, o)
		}
		compiled, err := code(f)
		if err != nil {
			return nil, err
		}
		b.Funcs = append(b.Funcs, compiled)
		return compiled.object, nil
	})
	if err != nil {
		return nil, err
	}
	return b, nil
}

// CompileFunc compiles one of the program's functions as Compile would, even if all its callers inline it.
func (p *Program) CompileFunc(f *ir.Func, o Options) (*Func, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	return compile(f, o, p.facts())
}

var isNative = sync.OnceValue(func() map[*ir.Func]bool {
	set := map[*ir.Func]bool{}
	for _, f := range runtime.Native().Funcs {
		set[f] = true
	}
	return set
})

type runtimeKey struct {
	f       *ir.Func
	counted bool
}

// runtimeCode caches the native runtime. It holds no region and gets every pass, so all builds share it.
var runtimeCode sync.Map

func compileRuntime(f *ir.Func, o Options) (*amd64.Object, error) {
	key := runtimeKey{f, o.Count}
	if cached, ok := runtimeCode.Load(key); ok {
		return cached.(*amd64.Object), nil
	}
	compiled, err := compile(f, Options{Encoding: o.Encoding, Count: o.Count, Check: true}, nil)
	if err != nil {
		return nil, err
	}
	if runtime.ManagesMemory(f) {
		compiled.object.CountApart()
	}
	runtimeCode.Store(key, compiled.object)
	return compiled.object, nil
}

// CompileFunc compiles one neutral function without the rest of its program. Callees that have
// bodies may be inlined. f is not changed.
func CompileFunc(f *ir.Func, o Options) (*Func, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	return compile(f, o, nil)
}

// PassError is a broken invariant: a judge's complaint after a pass, or the failure of the pass itself.
type PassError struct {
	Func, Pass string
	// Crashed tells a failure of the pass from a complaint about its result.
	Crashed bool
	Err     error
}

func (e *PassError) Error() string {
	if e.Crashed {
		return fmt.Sprintf("%s: pass %s failed: %v", e.Func, e.Pass, e.Err)
	}
	return fmt.Sprintf("%s: after pass %s: %v", e.Func, e.Pass, e.Err)
}

func (e *PassError) Unwrap() error { return e.Err }

// ErrNotChecked is wrapped by a *PassError that is no complaint: the allocation checker gave up, and
// the verifiers before it found nothing. The function compiles with the checks off.
var ErrNotChecked = check.ErrGaveUp
