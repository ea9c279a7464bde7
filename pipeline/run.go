package pipeline

import (
	"context"
	"encoding/binary"
	"fmt"
	"time"

	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/internal/judges/interp"
)

// The limits of a program's memory, in bytes, natively and interpreted.
const (
	StackBytes       = runtime.StackBytes
	DefaultHeapLimit = runtime.DefaultHeapLimit
	MinHeapLimit     = runtime.MinHeapLimit
	MaxHeapLimit     = runtime.MaxHeapLimit
)

// The reasons for which the interpreter gives up, to be tested with errors.Is. Its frames and objects
// do not have the sizes of native ones, so the compiled program may still run to its end.
var (
	ErrStackOverflow = interp.ErrDepth
	ErrOutOfMemory   = interp.ErrMemory
)

// UnmappedMessage is the last thing that a program prints if the system refuses it address space.
const UnmappedMessage = runtime.UnmappedMessage

// Death says which limit ended a program, if one did.
type Death int64

// The deaths. The runtime writes these numbers.
const (
	NoDeath Death = iota
	// DiedOfMemory is an allocation that failed and could not throw, or an unhandled exception after one that threw.
	DiedOfMemory
	DiedOfStack
)

// Measurement is what a program reports about its own run.
type Measurement struct {
	// Elapsed runs from just before main to the exit, and so leaves out the start of the process.
	Elapsed time.Duration
	// These are zero unless Options.Count was set. They count what the plain code would have
	// executed, the runtime's included, apart from the collector and the allocator's routines.
	// A push is a frame store, and a pop a frame load.
	Instructions, FrameLoads, FrameStores int64
	// CollectorInstructions is what Instructions leaves out.
	CollectorInstructions int64
	Collections           int64
	Death                 Death
	// HeapBytes is the most of the heap that was ever in use.
	HeapBytes int64
}

// ParseMeasurement reads what a measured program wrote.
func ParseMeasurement(report []byte) (m Measurement, err error) {
	if _, err := binary.Decode(report, binary.LittleEndian, &m); err != nil {
		return m, fmt.Errorf("the program did not report a measurement: %w", err)
	}
	return m, nil
}

// InterpretOptions are the surroundings of an interpreted run, such as Args, Stdin, Stdout and Stderr. The zero value
// discards the output and sets no limit on steps.
type InterpretOptions = interp.Options

// Interpret runs the program in the reference interpreter, and returns its exit status.
func (p *Program) Interpret(ctx context.Context, o InterpretOptions) (status int, err error) {
	o.HeapLimit, err = heapLimit(o.HeapLimit)
	if err != nil {
		return 0, err
	}
	return interp.Run(ctx, p.module, o)
}
