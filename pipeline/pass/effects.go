package pass

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/internal/opt/analysis/numbers"
	"ehlab/pipeline/ir"
)

// Effects is what v may do to memory, and whether it may throw. The encoding answers for the
// terminators of regions. A get or a set touches its local, which is not memory.
func (c *Context) Effects(v *ir.Value) eh.Effects {
	c.checkIn()
	switch v.Op {
	case ir.OpLoad, ir.OpLength, ir.OpIsInst, ir.OpMethod, ir.OpReturn:
		return eh.Effects{Reads: true}
	case ir.OpStore, ir.OpZero:
		return eh.Effects{Writes: true}
	case ir.OpCopy, ir.OpCall, ir.OpCallIndirect:
		return eh.Effects{Reads: true, Writes: true, Throws: v.MayThrow()}
	case ir.OpGuard, ir.OpLeave, ir.OpResume, ir.OpDispatch, ir.OpUnwind, ir.OpPick:
		return c.exitEffects(v.Block)
	}
	if v.Op.IsDialect() {
		return eh.Opaque()
	}
	return eh.Effects{Throws: v.MayThrow()}
}

func (c *Context) exitEffects(b *ir.Block) eh.Effects {
	switch {
	case !c.f.Encoded:
		return eh.Opaque()
	case c.pass.Bare:
		// An exception goes on only where the graph says so, or says nothing.
		return eh.Effects{Throws: b.Term().Op == ir.OpUnwind || len(b.Succs) == 0}
	}
	return eh.ExitEffects(c.host.Encoding, b)
}

// EntryEffects is what may happen on the way into b. It counts as an instruction before b's first.
func (c *Context) EntryEffects(b *ir.Block) eh.Effects {
	c.checkIn()
	switch {
	case !c.f.Encoded && b.IsPad():
		return eh.Opaque()
	case !c.f.Encoded || c.pass.Bare:
		return eh.Effects{}
	}
	return eh.EntryEffects(c.host.Encoding, b)
}

// Interrupted reports whether control is said to leave b before its instructions that may throw have completed.
// Those then prove nothing in other blocks.
func (c *Context) Interrupted(b *ir.Block) bool {
	return slices.ContainsFunc(b.Succs, func(succ *ir.Block) bool { return c.EntryEffects(succ).Interrupts })
}

// Anchored reports whether v takes its value from the way into its block, and so cannot leave it.
func Anchored(v *ir.Value) bool {
	return v.Op == ir.OpPhi || v.Op == ir.OpParam || v.Op == ir.OpException
}

// Speculable reports whether v may run wherever its operands are defined: it computes a value from
// them alone, cannot throw, and leans on no check before it.
func (c *Context) Speculable(v *ir.Value) bool {
	return v.Op.IsPure() && v.Type != ir.Void && !v.NoFault && !v.NonNull && c.Effects(v) == eh.Effects{}
}

// Evaluate computes v as if its operands were the given constants, each as its Imm. It declines
// what would throw, and what it cannot compute exactly.
func Evaluate(v *ir.Value, operands ...int64) (imm int64, ok bool) {
	return numbers.Evaluate(v, operands)
}

// Place is the bytes that a load or a store touches.
type Place struct {
	Base   *ir.Value
	Offset int64
	Type   ir.Type // in memory
}

// PlaceOf is the place of a load or a store, with the constants of its address in Offset.
func PlaceOf(v *ir.Value) Place {
	p := alias.PlaceOf(v)
	return Place{p.Base, p.Offset, v.Mem}
}

// IsFixed reports whether p lies in a static or in the frame, so that it may be touched at any time.
func (p Place) IsFixed() bool { return p.Base.Op == ir.OpGlobal || p.Base.Op == ir.OpAddr }

// MayOverlap reports whether p and q can have a byte in common. It is the optimizer's answer, without the classes of memory.
func (p Place) MayOverlap(q Place) bool {
	// The optimizer pools its literals, but an added pass may meet two for one address.
	if p.IsFixed() && SameOperation(p.Base, q.Base) {
		q.Base = p.Base
	}
	return p.bytes().MayOverlap(q.bytes())
}

func (p Place) bytes() alias.Place {
	return alias.Place{Base: p.Base, Offset: p.Offset, Size: int64(p.Type.Size())}
}

// EffectsOn is Effects, without the reads and writes that cannot touch p.
func (c *Context) EffectsOn(v *ir.Value, p Place) eh.Effects {
	if (v.Op == ir.OpLoad || v.Op == ir.OpStore) && !PlaceOf(v).MayOverlap(p) {
		return eh.Effects{}
	}
	return c.Effects(v)
}

// Escaping tells, by ID, the locals that more than their gets and sets can reach: those
// whose address is taken, and those that the encoding says escape.
func (c *Context) Escaping() []bool {
	c.checkIn()
	escapes := AddressedLocals(c.f)
	escaper, lists := c.host.Encoding.(eh.Escaper)
	switch {
	case !c.f.Encoded:
	case c.pass.Bare:
		// An address that the encoding took is only another way to say that a local escapes.
		for _, l := range c.f.Locals {
			byProgram := l.Type == ir.Void || int(l.ID) < len(c.host.Addressed) && c.host.Addressed[l.ID]
			escapes[l.ID] = escapes[l.ID] && byProgram
		}
	case lists:
		for _, l := range escaper.EscapingLocals(c.f) {
			escapes[l.ID] = true
		}
	}
	return escapes
}

// AddressedLocals tells, by ID, the locals whose address is taken.
func AddressedLocals(f *ir.Func) []bool {
	addressed := make([]bool, f.NumLocals())
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpAddr {
				addressed[v.Local.ID] = true
			}
		}
	}
	return addressed
}
