package pipeline

import (
	"slices"
	"sync"

	"ehlab/pipeline/internal/opt"
)

// Pass names a step of the pipeline.
type Pass struct {
	Name     string
	Optional bool // it can be skipped
}

// step is an entry of the pass table. A pass that runs more than once has one index in Passes.
type step struct {
	Pass
	index int
	run   func(*compiler)
}

// table is the whole pipeline, in order: the optimizer's list, then the backend.
var table = sync.OnceValue(func() []step {
	var steps []step
	var names []string
	add := func(name string, optional bool, run func(*compiler)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		steps = append(steps, step{Pass{name, optional}, slices.Index(names, name), run})
	}
	for _, pass := range opt.Passes() {
		add(pass.Name, !pass.Required, func(c *compiler) { c.satOut = !c.context.Run(pass) })
	}
	add(ReencodePass, false, func(c *compiler) { c.satOut = !c.context.Defend() })
	add("select", false, (*compiler).selectInstructions)
	add("regalloc", false, (*compiler).allocateRegisters)
	add("emit", false, (*compiler).emit)
	return steps
})

// OptionalPasses names those of Passes that Options.Skip may hold.
func OptionalPasses() (names []string) {
	for _, pass := range Passes() {
		if pass.Optional {
			names = append(names, pass.Name)
		}
	}
	return names
}

// The refinements: parts of required passes that Options.Skip can turn off.
const (
	// SplitRanges lets the register allocator keep a value in different places at different times.
	SplitRanges = "split-ranges"
	// ExactPaths lets promotion and liveness ignore the paths through a finally that cannot run.
	ExactPaths = "exact-paths"
)

// Refinements names what Options.Skip may hold besides OptionalPasses.
func Refinements() []string { return []string{SplitRanges, ExactPaths} }

// Passes lists each pass once, in the order in which they first run.
func Passes() []Pass {
	var passes []Pass
	for _, s := range table() {
		if s.index == len(passes) {
			passes = append(passes, s.Pass)
		}
	}
	return passes
}
