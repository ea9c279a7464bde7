package lateunwind

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/parts"
	"ehlab/reprs/unwindedge"
)

// Encoding implements eh.Encoding.
type Encoding struct {
	parts.Of[parts.Guard, parts.ExitBlock]
}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "lateunwind" }

// Description is what eh.Description gives.
func (Encoding) Description() string {
	return "An exception's edge starts at the start of the try until the checks have been eliminated, and then at each " +
		"instruction that may throw. A finally is left by one block that switches."
}

// Safeguards implements eh.Encoding. The allocator comes after the guards have gone.
func (Encoding) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerMemory, eh.HandlerLoops}
}

// Stages implements eh.Stager. By then the last check that can go has gone, and no promotion is left:
// phis at the landings made larger code than the stores that are there already.
func (Encoding) Stages() []eh.Stage {
	return []eh.Stage{{After: "dse", Rewrite: drawEdges, Then: drawn{}}}
}

// drawn is the encoding after the change. No pass that is left numbers or moves an instruction.
type drawn struct{ unwindedge.Encoding }

func (drawn) Safeguards() []eh.Safeguard { return []eh.Safeguard{eh.HandlerLocals} }

func drawEdges(f *ir.Func) {
	parts.ExitBlock{}.AddUnwinds(f)
	parts.EachThrow{}.Draw(f)
}
