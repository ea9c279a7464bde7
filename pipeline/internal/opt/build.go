package opt

import (
	"slices"

	"ehlab/pipeline/ir"
)

// newTemp adds a local that is written before it is read.
func newTemp(f *ir.Func, name string, t ir.Type) *ir.Local {
	l := f.NewLocal(name, t)
	l.Uninit = true
	return l
}

func newGet(f *ir.Func, l *ir.Local) *ir.Value {
	v := f.NewValue(ir.OpGet, l.Type)
	v.Local = l
	return v
}

func newSet(f *ir.Func, l *ir.Local, x *ir.Value) *ir.Value {
	v := f.NewValue(ir.OpSet, ir.Void, x)
	v.Local = l
	return v
}

func newZero(f *ir.Func, address *ir.Value, size int) *ir.Value {
	v := f.NewValue(ir.OpZero, ir.Void, address)
	v.Imm = int64(size)
	return v
}

// newPhi makes a phi for b, with room for its arguments.
func newPhi(b *ir.Block, t ir.Type) *ir.Value {
	phi := b.Func.NewValue(ir.OpPhi, t)
	phi.Args = append(phi.Args, make([]*ir.Value, len(b.Preds))...)
	return phi
}

// copyOf makes, in f, an instruction like v with the same operands.
func copyOf(f *ir.Func, v *ir.Value) *ir.Value {
	w := f.NewValue(v.Op, v.Type, v.Args...)
	w.Mem = v.Mem
	w.Cond = v.Cond
	w.Alias = v.Alias
	w.NonNull = v.NonNull
	w.NoFault = v.NoFault
	w.Imm = v.Imm
	w.Sym = v.Sym
	w.Local = v.Local
	return w
}

// splitAt moves b.Values[at:] to a new block, to which b then jumps.
func splitAt(b *ir.Block, at int) *ir.Block {
	tail := b.Split(at)
	b.End(ir.OpJump, nil, tail)
	return tail
}

func splitOffTerminator(b *ir.Block) *ir.Block { return splitAt(b, len(b.Values)-1) }

// jumpInstead turns b's terminator into a jump along its edge Succs[keep], and removes the others.
// A throw edge stays: it is not the terminator's.
func jumpInstead(b *ir.Block, keep int) {
	for i := len(b.Succs) - 1; i >= 0; i-- {
		if i != keep && !b.Out(i).IsThrow() {
			b.RemoveEdge(i)
		}
	}
	b.Term().Reset(ir.OpJump)
	b.Region = nil
	b.Continuation = nil
}

func isConst(v *ir.Value, imm int64) bool { return v.Op == ir.OpConst && v.Imm == imm }

// edgeBetween is the first edge from b to succ.
func edgeBetween(b, succ *ir.Block) ir.Edge { return b.Out(slices.Index(b.Succs, succ)) }

// argumentFrom is what phi takes from pred.
func argumentFrom(phi *ir.Value, pred *ir.Block) *ir.Value {
	return phi.Args[edgeBetween(pred, phi.Block).PredIndex()]
}

// redirect makes one edge from b to old lead to succ. The caller extends the phis of succ.
func redirect(b, old, succ *ir.Block) { b.Redirect(edgeBetween(b, old).Index, succ) }
