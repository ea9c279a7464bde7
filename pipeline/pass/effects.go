package pass

import (
	"ehlab/pipeline/eh"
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
		if d := c.describer(); d != nil {
			return d.ExitEffects(v.Block)
		}
		return eh.Opaque()
	}
	if v.Op.IsDialect() {
		return eh.Opaque()
	}
	return eh.Effects{Throws: v.MayThrow()}
}

// EntryEffects is what may happen on the way into b. It counts as an instruction before b's first.
func (c *Context) EntryEffects(b *ir.Block) eh.Effects {
	c.checkIn()
	if d := c.describer(); d != nil {
		return d.EntryEffects(b)
	}
	if eh.IsLanding(b) {
		return eh.Opaque()
	}
	return eh.Effects{}
}

// describer is nil if the encoding is silent, or has not yet built the graph.
func (c *Context) describer() eh.Describer {
	if c.pass.Bare && c.f.Encoded {
		return bareGraph{}
	}
	if d, ok := c.host.Encoding.(eh.Describer); ok && c.f.Encoded {
		return d
	}
	return nil
}

// bareGraph describes a function by its edges alone.
type bareGraph struct{}

// ExitEffects lets an exception go on only where the graph says so, or says nothing.
func (bareGraph) ExitEffects(b *ir.Block) eh.Effects {
	return eh.Effects{Throws: b.Term().Op == ir.OpUnwind || len(b.Succs) == 0}
}

func (bareGraph) EntryEffects(*ir.Block) eh.Effects { return eh.Effects{} }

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
	p := Place{v.Args[0], v.Imm, v.Mem}
	for p.Base.Op == ir.OpAdd && p.Base.Args[1].Op == ir.OpConst {
		p.Offset += p.Base.Args[1].Imm
		p.Base = p.Base.Args[0]
	}
	return p
}

// IsFixed reports whether p lies in a static or in the frame, so that it may be touched at any time.
func (p Place) IsFixed() bool { return p.Base.Op == ir.OpGlobal || p.Base.Op == ir.OpAddr }

// MayOverlap reports whether p and q can have a byte in common.
func (p Place) MayOverlap(q Place) bool {
	named := p.IsFixed() && q.IsFixed()
	if p.Base == q.Base || named && p.Base.Sym == q.Base.Sym && p.Base.Local == q.Base.Local {
		return p.Offset < q.Offset+int64(q.Type.Size()) && q.Offset < p.Offset+int64(p.Type.Size())
	}
	return !named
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
