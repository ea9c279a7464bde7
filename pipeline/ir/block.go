package ir

import (
	"cmp"
	"slices"
)

// Block is a basic block. An instruction in the middle of it may throw, unless the encoding has
// given the block an unwind edge.
type Block struct {
	ID      int32 // dense within the function
	virtual int32 // how many of Succs are
	// Values holds the phis, then the other instructions, then the terminator.
	Values []*Value
	// Succs holds the normal edges, then the unwind edge if there is one, then the virtual edges.
	Succs []*Block
	// Preds has one entry for each edge into the block, in the order of the phis' arguments.
	// Only the methods of Block may change either list.
	Preds []*Block
	// Scope is the innermost part of a region that holds the block; nil outside all regions. Where
	// regions have no guards it is binding only on a block that may throw or has a role in a region.
	Scope *Scope
	// Region is the region that the block's guard, dispatch, unwind or pick names.
	Region *Region
	// Continuation is set, in the encoded form, on a block that leaves through a finally. It is
	// where control goes after the finally, whatever the edges say, and belongs to this leave
	// alone. It is nil if the finally never comes back.
	Continuation *Block

	Name string
	Func *Func

	// throwKind is the kind of the block's throw edge, or EdgeNormal if it has none.
	throwKind EdgeKind
	// Succs[i] is Succs[i].Preds[predIndex.at(i)], and Preds[j] is Preds[j].Succs[succIndex.at(j)].
	predIndex, succIndex indexes

	inlineEdge [4]*Block
}

// Term is b's terminator, or nil while it has none.
func (b *Block) Term() *Value {
	if n := len(b.Values); n > 0 && b.Values[n-1].Op.IsTerminator() {
		return b.Values[n-1]
	}
	return nil
}

// Phis is the prefix of Values that holds phis.
func (b *Block) Phis() []*Value {
	n := 0
	for n < len(b.Values) && b.Values[n].Op == OpPhi {
		n++
	}
	return b.Values[:n]
}

// IsPad reports whether b is the entry of a handler or filter.
func (b *Block) IsPad() bool { return b.Scope != nil && b.Scope.Entry == b }

// Add makes an instruction and appends it to b.
func (b *Block) Add(op Op, t Type, args ...*Value) *Value {
	v := b.Func.NewValue(op, t, args...)
	b.Append(v)
	return v
}

// Append puts v at the end of b: before the terminator if there is one, and before the instruction
// that an unwind edge starts at.
func (b *Block) Append(v *Value) {
	v.Block = b
	if len(b.Values) == cap(b.Values) {
		b.makeRoom(1)
	}
	term := b.Term()
	if term == nil {
		b.Values = append(b.Values, v)
		return
	}
	if site := b.Site(); site != nil && site != term {
		b.Insert(len(b.Values)-2, v)
		return
	}
	b.Values = append(b.Values[:len(b.Values)-1], v, term)
}

// makeRoom moves Values to storage that has room for n more. Doubling keeps appending linear.
func (b *Block) makeRoom(n int) {
	const least = 16
	list := b.Func.storage().lists.take(max(least, 2*len(b.Values), len(b.Values)+n))
	b.Values = append(list[:0], b.Values...)
}

// Insert puts values before Values[at].
func (b *Block) Insert(at int, values ...*Value) {
	for _, v := range values {
		v.Block = b
	}
	if len(b.Values)+len(values) > cap(b.Values) {
		b.makeRoom(len(values))
	}
	b.Values = slices.Insert(b.Values, at, values...)
}

// Const adds a constant.
func (b *Block) Const(t Type, imm int64) *Value {
	v := b.Add(OpConst, t)
	v.Imm = imm
	if t == I32 {
		v.Imm = int64(int32(imm))
	}
	return v
}

// End gives b, which has none, a terminator and its normal edges. arg may be nil.
func (b *Block) End(op Op, arg *Value, succs ...*Block) {
	if op == OpRaise {
		b.Func.raises = true
	}
	if arg == nil {
		b.Add(op, Void)
	} else {
		b.Add(op, Void, arg)
	}
	for _, succ := range succs {
		b.AddEdge(succ)
	}
}

// Reopen removes b's terminator and its edges. A leave's continuation loses its edges too:
// nothing else leads there. A throw edge stays if an instruction that stays may need it.
func (b *Block) Reopen() {
	keepsThrowEdge := b.Landing() != nil && slices.ContainsFunc(b.Values[:len(b.Values)-1], (*Value).MayThrow)
	for i := len(b.Succs) - 1; i >= 0; i-- {
		if !keepsThrowEdge || !b.Out(i).IsThrow() {
			b.RemoveEdge(i)
		}
	}
	if b.Continuation != nil {
		b.Continuation.isolate()
	}
	b.Values = b.Values[:len(b.Values)-1]
	b.Region = nil
	b.Continuation = nil
}

// isolate removes the edges into b.
func (b *Block) isolate() {
	for len(b.Preds) > 0 {
		b.In(len(b.Preds) - 1).Remove()
	}
}

// Split moves Values[at:] and the edges out of b to a new block, and leaves b without a terminator.
// A throw edge goes with the instructions that may throw.
func (b *Block) Split(at int) *Block {
	tail := b.Func.NewBlock(b.Scope)
	tail.Insert(0, b.Values[at:]...)
	b.Values = b.Values[:at]
	tail.takeExits(b)
	if tail.Landing() != nil && b.MayThrow() {
		b.CopyEdge(tail.ThrowEdge(), nil)
		if !tail.MayThrow() {
			tail.ThrowEdge().Remove()
		}
	}
	return tail
}

// CanAbsorb reports whether exceptions would still go where they do if b, which ends in a jump,
// were merged with its target. That is always so where regions have guards.
func (b *Block) CanAbsorb() bool {
	next := b.Succs[0]
	if b.Site() != nil {
		return false
	}
	// A block that no longer throws may still have its throw edge, which must not become the other's.
	landing := cmp.Or(next.Landing(), b.Landing())
	if landing != b.Landing() && b.MayThrow() || landing != next.Landing() && next.MayThrow() {
		return false
	}
	return b.Scope == next.Scope || !b.needsScope() || !next.needsScope()
}

// needsScope reports whether b would mean something else in another scope.
func (b *Block) needsScope() bool {
	op := b.Term().Op
	return op == OpLeave || op == OpResume || b.Region != nil ||
		b == b.Func.Entry() || b.IsPad() || b.IsCleanupBody() || b.MayThrow()
}

// Absorb merges into b the block that it jumps to, which has no phis and no other predecessor.
// The emptied block stays in Blocks until RemoveUnreachable.
func (b *Block) Absorb() {
	next := b.Succs[0]
	if b.Scope != next.Scope && !b.needsScope() {
		b.Scope = next.Scope
	}
	b.Reopen()
	if b.Landing() != nil {
		if next.Landing() == nil {
			next.CopyEdge(b.ThrowEdge(), nil)
		}
		b.ThrowEdge().Remove()
	}
	b.Insert(len(b.Values), next.Values...)
	next.Values = nil
	b.takeExits(next)
}

// takeExits makes the edges out of from start at b, which has none.
func (b *Block) takeExits(from *Block) {
	b.Succs = append(b.Succs[:0], from.Succs...)
	for i, succ := range b.Succs {
		j := from.Out(i).PredIndex()
		succ.Preds[j] = b
		link(b, i, j)
	}
	b.virtual = from.virtual
	b.throwKind = from.throwKind
	b.Region = from.Region
	b.Continuation = from.Continuation
	if b.Region != nil && b.Region.Guard == from {
		b.Region.Guard = b
	}

	from.Succs = from.Succs[:0]
	from.virtual = 0
	from.throwKind = EdgeNormal
	from.Region = nil
	from.Continuation = nil
	b.Func.graphVersion++
}
