// Package interp is the reference interpreter: it runs the neutral form with .NET's two-pass
// exception semantics, and so defines what every compiled program must do.
//
// It works from the regions alone. It knows no encoding, pass or analysis, and shares no
// arithmetic with constant folding.
package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// The reasons for which a run stops without an exit status.
var (
	ErrSteps = errors.New("step limit reached")
	ErrDepth = errors.New("stack overflow")
	// ErrMemory is a heap that is full, or an unhandled exception after an allocation that could never succeed.
	ErrMemory = errors.New("out of memory")
	// ErrTrap is behaviour that the IR leaves undefined, such as a wild access.
	ErrTrap = errors.New("trap")
)

const (
	// AbortStatus ends a program that has an unhandled exception.
	AbortStatus = 134

	stepsBetweenPolls = 1 << 20
)

// Options are a run's surroundings. The zero value discards the output and sets no step limit.
type Options struct {
	Args           []string
	Stdout, Stderr io.Writer
	// MaxSteps limits the instructions run, counted a block at a time; 0 is no limit.
	MaxSteps int64
	// Visit, if set, is told of each block that is entered.
	Visit func(*ir.Block)
	// Result, if set, is told of each scalar that an instruction yields, as the Imm of a constant.
	Result func(v *ir.Value, imm int64)
	// Unwind, if set, is told of each instruction that an exception comes out of.
	Unwind func(*ir.Value)
	// FirstCall, if set, is told of each routine of the host when it is first called.
	FirstCall func(routine string)
	// Padding puts that many words of junk before each object, datum and local in memory. A
	// program whose output changes with it depends on addresses or reads out of bounds.
	Padding int
	// Stdin is standard input; nil is an empty one.
	Stdin io.Reader
	// Dir is where relative paths start; empty is this process's folder.
	Dir string
	// HeapLimit is in bytes; zero is the default.
	HeapLimit int64
	// Live is what rt.is_live answers, and shows the environment to rt.variable.
	Live bool
}

// machine is the state of one run.
type machine struct {
	memory
	heap
	files
	Options
	ctx     context.Context
	started time.Time

	symbols
	argv  []int64
	loans map[int64]loans // by object
	// aborting says that an unhandled exception is being reported.
	aborting bool

	*thread // the one that runs
	threads

	fuel  int64 // steps until the next poll
	spent int64 // steps granted so far
}

// halt ends a run from any depth. Only Run recovers it.
type halt struct {
	status int
	err    error
}

// Run executes the main function of m, which must be verified and in the neutral form. The status
// is what a process would exit with, and is meaningful only if err is nil.
func Run(ctx context.Context, m *ir.Module, o Options) (status int, err error) {
	main := m.Func(ir.MainFunc)
	if main == nil || len(main.Params) > 0 {
		return 0, fmt.Errorf("the program has no function @%s without parameters", ir.MainFunc)
	}
	o.HeapLimit = cmp.Or(o.HeapLimit, runtime.DefaultHeapLimit)
	vm := &machine{Options: o, ctx: ctx, started: time.Now()}
	vm.segments = make([][]byte, firstStackSegment)
	vm.thread = vm.newThread(runtime.StackBytes)
	defer vm.closeFiles()
	defer vm.endThreads()
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case halt:
			status, err = int(uint8(stop.status)), vm.locate(stop.err)
		default:
			panic(stop)
		}
	}()
	vm.load(m.Flatten())
	result := vm.runThread(vm.function(main))
	if main.Result == ir.Void {
		return 0, nil
	}
	return int(uint8(result)), nil
}

// runThread calls the function at the bottom of a stack. An exception that leaves it ends the run.
func (m *machine) runThread(entry *function) int64 {
	result, thrown := m.invoke(nil, entry)
	if thrown == nil {
		return result
	}
	if m.unhandled != nil && !m.aborting {
		m.aborting = true
		m.invoke(nil, m.function(m.unhandled), thrown.object)
	}
	if m.refused {
		panic(halt{AbortStatus, ErrMemory})
	}
	panic(halt{status: AbortStatus})
}

// locate adds the function that was running to an error.
func (m *machine) locate(err error) error {
	if err == nil || m.depth == 0 {
		return err
	}
	return fmt.Errorf("in @%s: %w", m.frames[m.depth-1].fn.Name, err)
}

func trap(format string, args ...any) {
	panic(halt{err: fmt.Errorf("%w: %s", ErrTrap, fmt.Sprintf(format, args...))})
}

// refuel is called when the fuel has run out. It enforces the step limit and cancellation.
func (m *machine) refuel() {
	if err := m.ctx.Err(); err != nil {
		panic(halt{err: err})
	}
	grant := stepsBetweenPolls - m.fuel
	if m.MaxSteps > 0 {
		grant = min(grant, m.MaxSteps-m.spent)
	}
	m.spent += grant
	if m.fuel += grant; m.fuel < 0 {
		panic(halt{err: fmt.Errorf("%w (%d)", ErrSteps, m.MaxSteps)})
	}
}
