package pipeline

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"ehlab/pipeline/internal/frontend/cil"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/internal/judges/interp"
	"ehlab/pipeline/internal/opt"
	"ehlab/pipeline/ir"
)

// Program is a module in the neutral form, ready to be interpreted or compiled any number of
// times, concurrently too.
type Program struct {
	module *ir.Module
	facts  func() *opt.Facts
}

// Prelude is the base module of programs in text IR: the exception classes, print, and the host's functions.
func Prelude() *ir.Module { return runtime.Prelude() }

// NewProgram wraps m, which must not change afterwards.
func NewProgram(m *ir.Module) (*Program, error) {
	main := m.Func(ir.MainFunc)
	if main == nil || main.IsExternal() {
		return nil, fmt.Errorf("the program has no function @%s", ir.MainFunc)
	}
	if len(main.Params) > 0 || main.Result != ir.Void && main.Result != ir.I32 {
		return nil, fmt.Errorf("@%s must take nothing, and return nothing or an i32", ir.MainFunc)
	}
	for _, f := range m.Funcs {
		if f.Encoded {
			return nil, fmt.Errorf("@%s is in the encoded form, but a program is written in the neutral form", f.Name)
		}
	}
	return &Program{module: m, facts: sync.OnceValue(func() *opt.Facts { return opt.NewFacts(m) })}, nil
}

// LoadText reads a program in text IR. The name is used in errors.
func LoadText(name string, text []byte) (*Program, error) {
	m, err := ir.Parse(name, text, Prelude())
	if err != nil {
		return nil, err
	}
	p, err := NewProgram(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

// LoadAssembly imports a .NET program from its entry point. Other assemblies that it refers to,
// apart from the core library, are read from neighbours, which may be nil.
func LoadAssembly(name string, image []byte, neighbours fs.FS) (*Program, error) {
	m, err := cil.Import(name, image, neighbours)
	if err != nil {
		return nil, err
	}
	return NewProgram(m)
}

// Module is the program in the neutral form. It must not be changed.
func (p *Program) Module() *ir.Module { return p.module }

// InterpretOptions are the surroundings of an interpreted run.
type InterpretOptions struct {
	Args           []string
	Stdout, Stderr io.Writer
	// MaxSteps bounds the instructions executed, and reaching it is an error; zero is no bound.
	MaxSteps int64
	// Visit, if set, is told of each block that is entered.
	Visit func(*ir.Block)
	// Result, if set, is told of each scalar that an instruction yields, as the Imm of a constant.
	Result func(v *ir.Value, imm int64)
	// Unwind, if set, is told of each instruction that an exception comes out of.
	Unwind func(*ir.Value)
	// Padding puts that many words of junk before everything in memory. A program whose output
	// changes with it depends on addresses or reads out of bounds.
	Padding int
	// Stdin is the program's standard input; nil is an empty one.
	Stdin io.Reader
	// Dir is the folder from which the program's relative paths start; empty is this process's.
	Dir string
	// HeapLimit is as in LinkOptions.
	HeapLimit int64
}

// Interpret runs the program in the reference interpreter, and returns its exit status.
func (p *Program) Interpret(ctx context.Context, o InterpretOptions) (status int, err error) {
	o.HeapLimit, err = heapLimit(o.HeapLimit)
	if err != nil {
		return 0, err
	}
	return interp.Run(ctx, p.module, interp.Options(o))
}
