// Package flow analyses a function's graph: dominators and loops.
//
// It reads the edges that the encoding built, real and virtual alike. It knows no encoding, and
// asks a safeguard for whatever the edges do not say.
package flow

import (
	"slices"

	"ehlab/pipeline/ir"
)

// Dominators is the dominator tree of the reachable blocks. The zero value is ready for Compute.
//
// A throw edge leaves its block in the middle, so such a block counts as two vertices. The throw
// edge starts at the first, and the others at the second, its tail. Only Covers tells them apart.
type Dominators struct {
	nodes    []domNode // by block ID
	preorder []*ir.Block

	// Scratch space, indexed by depth-first number from 1.
	vertices  []vertex
	postorder []int32
	stack     []int32
}

// domNode gives a block's subtree as the range [first, end) of the preorder.
type domNode struct {
	idom       *ir.Block
	first, end int32
	// tailEnd ends the part of the range that the block's tail dominates.
	tailEnd int32
	// number and tailNumber are the block's vertices. They are equal if it has no throw edge.
	number, tailNumber int32
}

type vertex struct {
	block                             *ir.Block
	ancestor, semi, label, idom, size int32
	cursor                            int32 // successors left to search; later, the next free place in the preorder
	isTail                            bool
}

// FindDominators analyses f.
func FindDominators(f *ir.Func) *Dominators {
	d := new(Dominators)
	d.Compute(f)
	return d
}

// Compute analyses f by the semi-NCA method, reusing d's storage.
func (d *Dominators) Compute(f *ir.Func) {
	d.nodes = slices.Grow(d.nodes[:0], f.NumBlocks())[:f.NumBlocks()]
	clear(d.nodes)
	d.search(f)
	d.findIdoms()
	d.numberTree()
}

// Idom is b's immediate dominator; nil for the entry.
func (d *Dominators) Idom(b *ir.Block) *ir.Block { return d.nodes[b.ID].idom }

// Dominates reports, in constant time, whether every path to b passes a. A block dominates itself.
func (d *Dominators) Dominates(a, b *ir.Block) bool {
	outer, inner := &d.nodes[a.ID], &d.nodes[b.ID]
	return outer.first <= inner.first && inner.first < outer.end && inner.end != 0
}

// Point is a place in a block from which on a fact holds, or a value is defined.
type Point struct {
	Block *ir.Block
	// PastThrow is set from the instruction on at which the block's throw edge leaves it.
	PastThrow bool
	// OnlyHere keeps it from covering any other block, or any edge.
	OnlyHere bool
}

// Covers reports whether every path to b has passed p, or b is p's block.
func (d *Dominators) Covers(p Point, b *ir.Block) bool {
	if p.OnlyHere {
		return p.Block == b
	}
	return d.Dominates(p.Block, b) && (!p.PastThrow || d.nodes[b.ID].first < d.nodes[p.Block.ID].tailEnd)
}

// CoversEdge reports whether every path along e has passed p.
func (d *Dominators) CoversEdge(p Point, e ir.Edge) bool {
	if p.Block == e.From {
		return !p.OnlyHere && (!p.PastThrow || !e.IsThrow())
	}
	return d.Covers(p, e.From)
}

// Preorder lists the blocks so that each subtree is a contiguous range, and each block comes
// after its predecessors, except along edges that close a cycle.
func (d *Dominators) Preorder() []*ir.Block { return d.preorder }

// Index is b's place in Preorder.
func (d *Dominators) Index(b *ir.Block) int { return int(d.nodes[b.ID].first) }

// SubtreeEnd is the place in Preorder just after the blocks that b dominates.
func (d *Dominators) SubtreeEnd(b *ir.Block) int { return int(d.nodes[b.ID].end) }

// search numbers the vertices depth first. It takes a block's last edge first, and its throw edge
// before its tail.
func (d *Dominators) search(f *ir.Func) {
	d.vertices = append(slices.Grow(d.vertices[:0], len(f.Blocks)+1), vertex{})
	d.postorder = slices.Grow(d.postorder[:0], len(f.Blocks))
	for at := d.discover(f.Entry(), 0); at != 0; {
		v := &d.vertices[at]
		if v.cursor == 0 {
			d.postorder = append(d.postorder, at)
			at = v.ancestor
			continue
		}
		v.cursor--
		succ := v.block.Landing()
		switch {
		case succ == nil || v.isTail:
			succ = v.block.Succs[v.cursor]
		case v.cursor == 0:
			at = d.discoverTail(v.block, at)
			continue
		}
		if d.nodes[succ.ID].number == 0 {
			at = d.discover(succ, at)
		}
	}
}

func (d *Dominators) discover(b *ir.Block, parent int32) int32 {
	n := int32(len(d.vertices))
	d.nodes[b.ID].number = n
	d.nodes[b.ID].tailNumber = n
	edges := int32(len(b.Succs))
	if b.Landing() != nil {
		edges = 2 // to the tail, and to the landing
	}
	v := d.addVertex(b, parent)
	v.size = 1
	v.cursor = edges
	return n
}

func (d *Dominators) addVertex(b *ir.Block, parent int32) *vertex {
	n := int32(len(d.vertices))
	d.vertices = append(d.vertices, vertex{})
	v := &d.vertices[n]
	v.block = b
	v.ancestor = parent
	v.idom = parent
	v.semi = n
	v.label = n
	return v
}

// discoverTail adds a vertex of no size: it takes no place in the preorder.
func (d *Dominators) discoverTail(b *ir.Block, head int32) int32 {
	n := int32(len(d.vertices))
	d.nodes[b.ID].tailNumber = n
	v := d.addVertex(b, head)
	v.cursor = int32(len(b.Succs))
	v.isTail = true
	return n
}

// edgeStart is the vertex at which the edge from pred to succ starts; zero if nothing reaches it.
func (d *Dominators) edgeStart(pred, succ *ir.Block) int32 {
	if pred.Landing() == succ {
		return d.nodes[pred.ID].number
	}
	return d.nodes[pred.ID].tailNumber
}

func (d *Dominators) findIdoms() {
	vs := d.vertices
	for w := int32(len(vs)) - 1; w > 1; w-- {
		semi := vs[w].idom
		if b := vs[w].block; len(b.Preds) > 1 && !vs[w].isTail {
			for _, pred := range b.Preds {
				if u := d.edgeStart(pred, b); u != 0 {
					semi = min(semi, vs[d.eval(u, w)].semi)
				}
			}
		}
		vs[w].semi = semi
	}
	for w := 2; w < len(vs); w++ {
		for vs[w].idom > vs[w].semi {
			vs[w].idom = vs[vs[w].idom].idom
		}
	}
}

// eval finds the vertex of least semidominator among u and its ancestors numbered above limit,
// and compresses the path to it.
func (d *Dominators) eval(u, limit int32) int32 {
	vs, path := d.vertices, d.stack[:0]
	for at := u; vs[at].ancestor > limit; at = vs[at].ancestor {
		path = append(path, at)
	}
	for _, at := range slices.Backward(path) {
		above := &vs[vs[at].ancestor]
		if vs[above.label].semi < vs[vs[at].label].semi {
			vs[at].label = above.label
		}
		vs[at].ancestor = above.ancestor
	}
	d.stack = path
	return vs[u].label
}

// numberTree lays out the subtrees, with siblings in reverse postorder.
func (d *Dominators) numberTree() {
	vs := d.vertices
	for w := len(vs) - 1; w > 1; w-- {
		vs[vs[w].idom].size += vs[w].size
	}
	blocks := int(vs[1].size)
	d.preorder = slices.Grow(d.preorder[:0], blocks)[:blocks]
	for _, w := range slices.Backward(d.postorder) {
		v := &vs[w]
		parent := &vs[v.idom]
		node := &d.nodes[v.block.ID]
		first := parent.cursor
		parent.cursor += v.size
		node.tailEnd = parent.cursor
		if v.isTail {
			v.cursor = first
			continue
		}
		v.cursor = first + 1
		node.idom = parent.block
		node.first = first
		node.end = parent.cursor
		d.preorder[first] = v.block
	}
}
