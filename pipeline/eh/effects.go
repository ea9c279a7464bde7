package eh

import (
	"fmt"
	"slices"

	"ehlab/pipeline/ir"
)

// An encoding has three defences against passes that know nothing of handlers: the effects that it
// states, the locals that it says escape, and a rewrite before allocation. In a blind build they
// alone keep the code right.

// Effects is what an instruction may do besides yielding its result. It is the vocabulary in which
// any compiler describes a call, so it has no word for a local whose address is not taken.
type Effects struct {
	Reads, Writes bool // memory
	// Throws says that control may leave by a way that no edge shows, to code that reads memory.
	Throws bool
	// Interrupts, said of the way into a block, makes each predecessor's instructions that may throw part
	// of its terminator, as LLVM's invoke is. They stay where they are, and prove nothing in other blocks.
	Interrupts bool
}

// Opaque is the effects of a call to an unknown function.
func Opaque() Effects { return Effects{Reads: true, Writes: true, Throws: true} }

// Describer is an Encoding that states what its instructions do. Under an encoding that is none,
// each such instruction is Opaque, and each landing also interrupts.
type Describer interface {
	// ExitEffects describes the guard, leave, resume, dispatch, unwind or pick that ends b.
	ExitEffects(b *ir.Block) Effects
	// EntryEffects describes what may happen on the way into b, beyond what its predecessors hold.
	EntryEffects(b *ir.Block) Effects
}

// Escaper is an Encoding that puts some locals out of the reach of passes, as if their addresses were
// taken. It is asked anew by each pass, since passes make locals. The list may repeat a local.
type Escaper interface {
	EscapingLocals(f *ir.Func) []*ir.Local
}

// Defender is an Encoding that rewrites a function of a blind build, in SSA form, just before selection.
// Afterwards an allocator that trusts the edges must be right. New locals are promoted unless they escape.
type Defender interface {
	Defend(f *ir.Func)
}

// CheckDefences says why e cannot be built blind, if it has no defence for locals or values at all.
func CheckDefences(e Encoding) error {
	_, escapes := e.(Escaper)
	_, defends := e.(Defender)
	if escapes || defends {
		return nil
	}
	return fmt.Errorf("%s has no defences, and a blind build asks no safeguard: implement eh.Escaper and eh.Defender, "+
		"or build it from reprs/parts", e.Name())
}

// ExitEffects is what e states of b's terminator. It states nothing of those that a function without regions has.
func ExitEffects(e Encoding, b *ir.Block) Effects {
	switch b.Term().Op {
	case ir.OpGuard, ir.OpLeave, ir.OpResume, ir.OpDispatch, ir.OpUnwind, ir.OpPick:
		if d, ok := e.(Describer); ok {
			return d.ExitEffects(b)
		}
		return Opaque()
	}
	return Effects{}
}

// EntryEffects is what e states of the way into b.
func EntryEffects(e Encoding, b *ir.Block) Effects {
	if d, ok := e.(Describer); ok {
		return d.EntryEffects(b)
	}
	lands := IsLanding(b)
	return Effects{Reads: lands, Writes: lands, Throws: lands, Interrupts: lands}
}

// IsInterrupted reports whether e states that the way into some successor of b interrupts it.
func IsInterrupted(e Encoding, b *ir.Block) bool {
	return slices.ContainsFunc(b.Succs, func(succ *ir.Block) bool { return EntryEffects(e, succ).Interrupts })
}

// IsLanding reports whether an exception arrives at b: it is a pad or a pick, or a throw edge leads to it.
func IsLanding(b *ir.Block) bool {
	lands := func(pred *ir.Block) bool { return pred.Landing() == b }
	return b.IsPad() || b.Term().Op == ir.OpPick || slices.ContainsFunc(b.Preds, lands)
}
