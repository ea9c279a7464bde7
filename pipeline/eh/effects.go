package eh

import (
	"slices"

	"ehlab/pipeline/ir"
)

// Effects is what an instruction may do besides yielding its result. It is the vocabulary in which
// any compiler describes a call, so it has no word for a local whose address is not taken.
type Effects struct {
	Reads, Writes bool // memory
	// Throws says that control may leave by a way that no edge shows, to code that reads memory.
	Throws bool
}

// Opaque is the effects of a call to an unknown function.
func Opaque() Effects { return Effects{Reads: true, Writes: true, Throws: true} }

// Describer is an Encoding that tells passes which know nothing of handlers what its instructions
// do. Under an encoding that is none, each such instruction and each landing is Opaque.
type Describer interface {
	// ExitEffects describes the guard, leave, resume, dispatch, unwind or pick that ends b.
	ExitEffects(b *ir.Block) Effects
	// EntryEffects describes what may happen on the way into b, beyond what its predecessors hold.
	EntryEffects(b *ir.Block) Effects
}

// Escaper is an Encoding that puts some locals out of the reach of passes, as if their addresses were
// taken. The list may repeat a local.
type Escaper interface {
	EscapingLocals(f *ir.Func) []*ir.Local
}

// IsLanding reports whether an exception arrives at b: it is a pad, or a throw edge leads to it.
func IsLanding(b *ir.Block) bool {
	return b.IsPad() || slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return pred.Landing() == b })
}
