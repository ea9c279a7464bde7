// Package edit holds the changes to a function that several passes make: new instructions, copies of
// blocks, and the repair of SSA form.
package edit

import (
	"slices"

	"ehlab/pipeline/ir"
)

// NewTemp adds a local that is written before it is read.
func NewTemp(f *ir.Func, name string, t ir.Type) *ir.Local {
	l := f.NewLocal(name, t)
	l.Uninit = true
	return l
}

func NewGet(f *ir.Func, l *ir.Local) *ir.Value {
	v := f.NewValue(ir.OpGet, l.Type)
	v.Local = l
	return v
}

func NewSet(f *ir.Func, l *ir.Local, x *ir.Value) *ir.Value {
	v := f.NewValue(ir.OpSet, ir.Void, x)
	v.Local = l
	return v
}

func NewZero(f *ir.Func, address *ir.Value, size int) *ir.Value {
	v := f.NewValue(ir.OpZero, ir.Void, address)
	v.Imm = int64(size)
	return v
}

// NewPhi makes a phi for b, with room for its arguments.
func NewPhi(b *ir.Block, t ir.Type) *ir.Value {
	phi := b.Func.NewValue(ir.OpPhi, t)
	phi.Args = append(phi.Args, make([]*ir.Value, len(b.Preds))...)
	return phi
}

// SplitAt moves b.Values[at:] to a new block, to which b then jumps.
func SplitAt(b *ir.Block, at int) *ir.Block {
	tail := b.Split(at)
	b.End(ir.OpJump, nil, tail)
	return tail
}

func SplitOffTerminator(b *ir.Block) *ir.Block { return SplitAt(b, len(b.Values)-1) }

// JumpInstead turns b's terminator into a jump along its edge Succs[keep], and removes the others.
// A throw edge stays: it is not the terminator's.
func JumpInstead(b *ir.Block, keep int) {
	for i := len(b.Succs) - 1; i >= 0; i-- {
		if i != keep && !b.Out(i).IsThrow() {
			b.RemoveEdge(i)
		}
	}
	b.Term().Reset(ir.OpJump)
	b.Region = nil
	b.Continuation = nil
}

// EdgeBetween is the first edge from b to succ.
func EdgeBetween(b, succ *ir.Block) ir.Edge { return b.Out(slices.Index(b.Succs, succ)) }

// ArgumentFrom is what phi takes from pred.
func ArgumentFrom(phi *ir.Value, pred *ir.Block) *ir.Value {
	return phi.Args[EdgeBetween(pred, phi.Block).PredIndex()]
}

// Redirect makes one edge from b to old lead to succ. The caller extends the phis of succ.
func Redirect(b, old, succ *ir.Block) { b.Redirect(EdgeBetween(b, old).Index, succ) }

// Chosen is the index of the successor by which b's branch or switch goes on x.
func Chosen(b *ir.Block, x int64) int {
	isSwitch := b.Term().Op == ir.OpSwitch
	switch {
	case isSwitch && x >= 0 && x < int64(len(b.NormalSuccs())-1):
		return int(x) + 1
	case !isSwitch && x == 0:
		return 1
	}
	return 0
}
