package pipeline

import (
	goruntime "runtime"
	"slices"
	"sync"

	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/backend/link"
	"ehlab/pipeline/internal/frontend/runtime"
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
		if slices.Contains(runtime.Native().Funcs, f) {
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

// LinkOptions choose one of the executables that a build can become.
type LinkOptions struct {
	// Shuffle, if not zero, seeds the order of the functions and the padding between them.
	Shuffle uint64
	// Measure makes the program write a Measurement to file descriptor 3 as it exits.
	Measure bool
	// HeapLimit is the most bytes that the heap may take; zero is DefaultHeapLimit.
	HeapLimit int64
	// StressCollector makes the program collect very often, and poison what it frees.
	StressCollector bool
	// SharesCore is for a program that takes turns with others on one core. It starts when file
	// descriptor 4 ends, and its Measurement has processor time instead of the wall clock's.
	SharesCore bool
}

// Link gives a static ELF executable. The same build and options give the same bytes.
func (b *Build) Link(o LinkOptions) ([]byte, error) {
	limit, err := heapLimit(o.HeapLimit)
	if err != nil {
		return nil, err
	}
	return b.image.Link(link.Options{Shuffle: o.Shuffle, Measure: o.Measure, SharesCore: o.SharesCore, HeapLimit: limit, Stress: o.StressCollector})
}
