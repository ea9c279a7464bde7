package pipeline

import (
	"encoding/binary"
	"fmt"
	goruntime "runtime"
	"slices"
	"sync"
	"time"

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
	if err := o.Validate(); err != nil {
		return nil, err
	}
	b, facts := &Build{}, p.facts()
	var err error
	b.image, err = link.Gather(p.module, amd64.Stubs(o.Count), func(f *ir.Func) (*amd64.Object, error) {
		if slices.Contains(runtime.Native().Funcs, f) {
			return compileRuntime(f, o)
		}
		compiled, err := compile(f, o, facts)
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
	runtimeCode.Store(key, compiled.object)
	return compiled.object, nil
}

// LinkOptions choose one of the executables that a build can become.
type LinkOptions struct {
	// Shuffle, if not zero, seeds the order of the functions and the padding between them.
	Shuffle uint64
	// Measure makes the program write a Measurement to file descriptor 3 as it exits.
	Measure bool
}

// Link gives a static ELF executable. The same build and options give the same bytes.
func (b *Build) Link(o LinkOptions) ([]byte, error) {
	return b.image.Link(link.Options{Shuffle: o.Shuffle, Measure: o.Measure})
}

// Measurement is what a program reports about its own run.
type Measurement struct {
	// Elapsed runs from just before main to the exit, and so leaves out the start of the process.
	Elapsed time.Duration
	// These are zero unless Options.Count was set. They count what the plain code would have
	// executed, the runtime's included. A push is a frame store, and a pop a frame load.
	Instructions, FrameLoads, FrameStores int64
}

// ParseMeasurement reads what a measured program wrote.
func ParseMeasurement(report []byte) (m Measurement, err error) {
	if _, err := binary.Decode(report, binary.LittleEndian, &m); err != nil {
		return m, fmt.Errorf("the program did not report a measurement: %w", err)
	}
	return m, nil
}
