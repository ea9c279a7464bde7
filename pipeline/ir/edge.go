package ir

import "slices"

// EdgeKind says how control follows an edge.
type EdgeKind uint8

// The kinds. Normal and unwind edges are real: they can be split, and can carry a phi's copy.
const (
	// EdgeNormal is taken by the block's terminator.
	EdgeNormal EdgeKind = iota
	// EdgeUnwind is taken when the block's last instruction throws.
	EdgeUnwind
	// EdgeVirtual only tells analyses that control can get there. No jump follows it, so it is
	// never split, threaded or given a copy.
	EdgeVirtual
)

// Edge names From.Succs[Index]. It is good until an edge out of From is added or removed.
type Edge struct {
	From  *Block
	Index int
}

// Out is the edge Succs[i].
func (b *Block) Out(i int) Edge { return Edge{b, i} }

// In is the edge Preds[j], found in constant time.
func (b *Block) In(j int) Edge { return Edge{b.Preds[j], b.succIndex.at(j)} }

// To is the block that e leads to.
func (e Edge) To() *Block { return e.From.Succs[e.Index] }

// PredIndex is e's place in To().Preds, and so among the arguments of the phis there. It takes constant time.
func (e Edge) PredIndex() int { return e.From.predIndex.at(e.Index) }

// Kind is e's kind.
func (e Edge) Kind() EdgeKind {
	switch {
	case e.Index < len(e.From.NormalSuccs()):
		return EdgeNormal
	case e.Index < len(e.From.RealSuccs()):
		return EdgeUnwind
	}
	return EdgeVirtual
}

// Remove removes e, with its phi arguments.
func (e Edge) Remove() { e.From.RemoveEdge(e.Index) }

// NormalSuccs is the prefix of Succs that holds normal edges.
func (b *Block) NormalSuccs() []*Block {
	succs := b.RealSuccs()
	if b.throwKind == EdgeUnwind {
		return succs[:len(succs)-1]
	}
	return succs
}

// RealSuccs is the prefix of Succs that holds real edges.
func (b *Block) RealSuccs() []*Block { return b.Succs[:len(b.Succs)-int(b.virtual)] }

// VirtualSuccs is the rest of Succs.
func (b *Block) VirtualSuccs() []*Block { return b.Succs[len(b.Succs)-int(b.virtual):] }

// IsVirtualEdge reports whether a virtual edge leads from b to succ.
func (b *Block) IsVirtualEdge(succ *Block) bool { return slices.Contains(b.VirtualSuccs(), succ) }

// AddEdge adds a normal edge after the others. The caller extends the phis of succ.
func (b *Block) AddEdge(succ *Block) { b.insertEdge(len(b.NormalSuccs()), succ) }

// AddVirtualEdge adds a virtual edge after the others.
func (b *Block) AddVirtualEdge(succ *Block) {
	b.insertEdge(len(b.Succs), succ)
	b.virtual++
}

// AddEdgeLike gives b an edge to succ of the same kind as e, which may be a throw edge. The caller
// extends the phis of succ.
func (b *Block) AddEdgeLike(e Edge, succ *Block) {
	switch {
	case e.IsThrow():
		b.AddThrowEdge(succ, e.Kind())
	case e.Kind() == EdgeVirtual:
		b.AddVirtualEdge(succ)
	default:
		b.AddEdge(succ)
	}
}

// CopyEdge gives b an edge like e, to the same block. The phis there take what translate makes of
// their arguments from e, or the same arguments if it is nil.
func (b *Block) CopyEdge(e Edge, translate func(*Value) *Value) {
	succ := e.To()
	j := e.PredIndex()
	for _, phi := range succ.Phis() {
		arg := phi.Args[j]
		if translate != nil {
			arg = translate(arg)
		}
		phi.Args = append(phi.Args, arg)
	}
	b.AddEdgeLike(e, succ)
}

func (b *Block) insertEdge(i int, succ *Block) {
	b.Succs = append(b.Succs, nil)
	for k := len(b.Succs) - 1; k > i; k-- {
		b.Succs[k] = b.Succs[k-1]
		link(b, k, b.predIndex.at(k-1))
	}
	b.Succs[i] = succ
	b.Out(i).attach()
}

// RemoveEdge removes the edge Succs[i], with its phi arguments. The later edges out of b move up.
// At the other end the last predecessor takes the edge's place, so the time does not depend on how
// many there are.
func (b *Block) RemoveEdge(i int) {
	e := b.Out(i)
	kind := e.Kind()
	if e.IsThrow() {
		b.throwKind = EdgeNormal
	}
	if kind == EdgeVirtual {
		b.virtual--
	}
	e.detach()
	b.Succs = slices.Delete(b.Succs, i, i+1)
	for k := i; k < len(b.Succs); k++ {
		link(b, k, b.predIndex.at(k+1))
	}
}

// Redirect makes the edge Succs[i] lead to succ. The caller extends the phis of succ.
func (b *Block) Redirect(i int, succ *Block) {
	b.Out(i).detach()
	b.Succs[i] = succ
	b.Out(i).attach()
}

// SplitEdge puts a new block on the real edge Succs[i]. It is in its successor's scope.
func (b *Block) SplitEdge(i int) *Block {
	succ := b.Succs[i]
	j := b.Out(i).PredIndex()
	middle := b.Func.NewBlock(succ.Scope)
	middle.Add(OpJump, Void)

	b.Succs[i] = middle
	middle.Preds = append(middle.Preds, b)
	link(b, i, 0)

	middle.Succs = append(middle.Succs, succ)
	succ.Preds[j] = middle
	link(middle, 0, j)
	return middle
}

// attach lists e among the predecessors of its target.
func (e Edge) attach() {
	to := e.To()
	to.Preds = append(to.Preds, e.From)
	link(e.From, e.Index, len(to.Preds)-1)
	to.Func.graphVersion++
}

// detach undoes attach, and drops e's phi arguments.
func (e Edge) detach() {
	to := e.To()
	j := e.PredIndex()
	last := len(to.Preds) - 1
	if j != last {
		moved := to.In(last)
		to.Preds[j] = moved.From
		link(moved.From, moved.Index, j)
	}
	to.Preds = to.Preds[:last]
	for _, v := range to.Values {
		if v.Op == OpPhi {
			v.Args[j] = v.Args[last]
			v.Args = v.Args[:last]
		} else if v.Op != OpDeleted && v.Op != OpForward {
			break
		}
	}
	to.Func.graphVersion++
}

// link records at both ends that from.Succs[i] is its target's Preds[j].
func link(from *Block, i, j int) {
	from.predIndex.set(i, j)
	from.Succs[i].succIndex.set(j, i)
}

// indexes is a list of small numbers that needs no storage of its own for the first two. It reads
// as zero beyond its end.
type indexes struct {
	first [2]int32
	rest  []int32
}

func (x *indexes) at(i int) int {
	if i < len(x.first) {
		return int(x.first[i])
	}
	if i -= len(x.first); i < len(x.rest) {
		return int(x.rest[i])
	}
	return 0
}

func (x *indexes) set(i, n int) {
	if i < len(x.first) {
		x.first[i] = int32(n)
		return
	}
	i -= len(x.first)
	for len(x.rest) <= i {
		x.rest = append(x.rest, 0)
	}
	x.rest[i] = int32(n)
}

func (x *indexes) clone() indexes { return indexes{x.first, slices.Clone(x.rest)} }
