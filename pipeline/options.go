package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"ehlab/pipeline/internal/opt/passes"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/regalloc"
	"ehlab/pipeline/pass"
)

// MinRegisters is the least that Options.Registers can ask for.
const MinRegisters = regalloc.MinRegisters

// The limits of cloning.
const (
	// DefaultCloneLimit is what an Options.CloneLimit of zero stands for.
	DefaultCloneLimit = passes.DefaultCloneLimit
	// CloneAll, as Options.CloneLimit, clones every finally, as javac does.
	CloneAll = passes.CloneAll
	// MaxClonedValues is how many instructions cloning may add to one function. Nested finallys
	// grow exponentially, so they can reach it.
	MaxClonedValues = passes.MaxClonedValues
	// CloneLimitReached is the achievement that counts the finallys which that kept from being cloned.
	CloneLimitReached = passes.CloneLimitReached
)

// Options say how to compile. Only Encoding is required.
type Options struct {
	Encoding eh.Encoding
	// Without switches safeguards off, except in the runtime and the core library.
	Without []eh.Safeguard
	// Blind asks no safeguard at all. The passes obey the encoding's defences instead.
	Blind bool
	// Skip names optional passes and refinements to leave out.
	Skip []string
	// With adds passes, except in the runtime and the core library. What one of them changes is
	// always verified. Their statistics follow the pipeline's own in Func.Passes.
	With []pass.Pass
	// Baseline, if set, is a build of the same program with the same options but no With. It lends
	// the functions that no added pass changes, which saves compiling them again.
	Baseline *Build
	// Shared, if set, saves running the passes that another compilation of the function has run alike.
	Shared *Shared
	// RecomputeRegions derives each block's region from the graph when a pass needs it, instead
	// of keeping it on the block. The code is the same.
	RecomputeRegions bool
	// HandlerLocalsInMemory keeps each local that a handler touches wholly in memory, as Mono does,
	// instead of writing it through.
	HandlerLocalsInMemory bool
	// CloneLimit is the size, in estimated machine instructions, of the largest finally that is
	// cloned. Zero stands for DefaultCloneLimit, and CloneAll for no limit but MaxClonedValues.
	CloneLimit int
	// UnwinderClobbers makes the unwinder leave junk in a function's registers when it enters a handler.
	UnwinderClobbers bool
	// Registers limits the general and the floating-point registers; zero allows all.
	Registers int

	// Check runs the verifiers after every pass, and the checker on the allocation. A complaint is a *PassError.
	Check bool
	// CheckResult is a quicker Check: it verifies only the graph that enters the backend, and the allocation.
	CheckResult bool
	// Supervised refuses a graph that the encoding may not make, and reports by name an encoding that panics
	// or never ends. Both checks imply it.
	Supervised bool
	// Timed times each pass and each safeguard, at some cost to Func.Time.
	Timed bool
	// Allocations measures the bytes that each pass allocates. It stops the world between
	// passes and counts the whole process, so it suits neither timing, checks nor concurrent work.
	Allocations bool
	// Count makes code that counts its instructions and frame accesses; see Measurement.
	Count bool
	// AlsoCount emits the function a second time, as Count would, into Func.Counted.
	AlsoCount bool
	// Observe, if set, is shown each function on input and after each pass.
	Observe func(Snapshot)
}

// Validate reports the mistake for which compiling would refuse o.
func (o Options) Validate() error {
	if o.Encoding == nil {
		return errors.New("no encoding was given")
	}
	if err := validateStages(o.Encoding); err != nil {
		return err
	}
	if err := eh.CheckDefences(o.Encoding); o.Blind && err != nil {
		return err
	}
	if o.CloneLimit < CloneAll {
		return fmt.Errorf("%d is no limit on cloning", o.CloneLimit)
	}
	for _, name := range o.Skip {
		isOptional := func(s step) bool { return s.Name == name && s.Optional }
		if !slices.ContainsFunc(table(), isOptional) && !slices.Contains(Refinements(), name) {
			return fmt.Errorf("%q is not a pass that can be skipped", name)
		}
	}
	for _, p := range o.With {
		if err := ValidatePass(p); err != nil {
			return err
		}
	}
	for _, s := range o.Without {
		if !slices.Contains(slices.Concat(eh.Safeguards(), eh.PipelineHazards(), eh.Declared(o.Encoding), o.ownSafeguards()), s) {
			return fmt.Errorf("%q is not a safeguard", s)
		}
	}
	return nil
}

// switchedOff lists the safeguards that a compilation does without.
func (o Options) switchedOff() []eh.Safeguard {
	if o.Blind {
		return slices.Concat(o.Without, eh.Safeguards(), eh.Declared(o.Encoding), o.ownSafeguards())
	}
	return o.Without
}

func (o Options) isSupervised() bool { return o.Supervised || o.Check || o.CheckResult }
