package pass

import (
	"slices"

	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/ir"
)

// Constant makes a constant that every instruction of f may use.
func Constant(f *ir.Func, t ir.Type, imm int64) *ir.Value {
	v := f.NewValue(ir.OpConst, t)
	v.Imm = imm
	f.Entry().Insert(0, v)
	return v
}

// Start is the index of the first place in b at which an instruction can be put.
func Start(b *ir.Block) int {
	return slices.IndexFunc(b.Values, func(v *ir.Value) bool { return !Anchored(v) && !v.Op.IsLiteral() })
}

// InsertAfter puts w at the first place where v has its result. That is the next block if v has to end its own.
func InsertAfter(v, w *ir.Value) {
	b := v.Block
	if b.Site() != v {
		b.Insert(max(slices.Index(b.Values, v)+1, Start(b)), w)
		return
	}
	next := b.Succs[0]
	if len(next.Preds) > 1 {
		next = b.SplitEdge(0)
	}
	next.Insert(Start(next), w)
}

// Feed makes w the operand, and puts it just before the operand is read.
func (u Use) Feed(w *ir.Value) {
	if b := u.Block(); u.User.Op == ir.OpPhi {
		b.Append(w)
	} else {
		b.Insert(slices.Index(b.Values, u.User), w)
	}
	u.User.Args[u.Index] = w
}

// SameFrame reports whether two blocks run with the same registers. A filter is called, and has its own.
func SameFrame(a, b *ir.Block) bool { return a.Scope.Filter() == b.Scope.Filter() }

// Unlink takes v out of its block, so that it can be put in another.
func Unlink(v *ir.Value) {
	at := slices.Index(v.Block.Values, v)
	v.Block.Values = slices.Delete(v.Block.Values, at, at+1)
}

// Choices is how many of b's first successors its branch or switch chooses from by its operand.
// It is 0 if b ends otherwise.
func Choices(b *ir.Block) int {
	if op := b.Term().Op; op != ir.OpBranch && op != ir.OpSwitch {
		return 0
	}
	return len(b.NormalSuccs())
}

// Chosen is the index of the successor that b's branch or switch chooses for the operand x.
func Chosen(b *ir.Block, x int64) int { return edit.Chosen(b, x) }

// Decide turns b's branch or switch into a jump to Succs[choice].
func Decide(b *ir.Block, choice int) {
	for i := Choices(b) - 1; i >= 0; i-- {
		if i != choice {
			b.RemoveEdge(i)
		}
	}
	b.Term().Reset(ir.OpJump)
}

// SameOperation reports whether two instructions differ at most in their operands. Terminators
// must also have the same successors, and name the same things.
func SameOperation(v, w *ir.Value) bool {
	if operationOf(v) != operationOf(w) || len(v.Args) != len(w.Args) {
		return false
	}
	if !v.Op.IsTerminator() {
		return true
	}
	a, b := v.Block, w.Block
	return slices.Equal(a.Succs, b.Succs) && a.Region == b.Region && a.Continuation == b.Continuation && SameFrame(a, b)
}

// Argument is what a phi takes from one of its block's predecessors.
func Argument(phi *ir.Value, pred *ir.Block) *ir.Value {
	return phi.Args[slices.Index(phi.Block.Preds, pred)]
}
