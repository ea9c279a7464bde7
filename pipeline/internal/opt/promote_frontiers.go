package opt

import (
	"math"
	"math/bits"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// frontiers finds dominance frontiers without listing them. The lists can be quadratic: if each
// block of a chain has a way out to a join of its own, its frontier holds those of all below it.
//
// A join is on the frontier of x if an edge leads to it from x's subtree, and its immediate
// dominator comes before x in the preorder. A subtree is a range of the preorder, so with the edges
// in that order a frontier is the edges of a range whose keys lie below a limit. A tournament tree
// of the keys finds each in logarithmic time.
type frontiers struct {
	edges []frontierEdge
	// firstEdge gives, for each place in the preorder, where the edges out of that block start.
	firstEdge []int32
	// least[1] is the root of the tree, and each node holds the least key below it. The leaves, which
	// are its second half, stand for the edges. It is empty until a frontier is needed.
	least []int32
	taken []int32 // the edges that have been found for the current local
}

type frontierEdge struct {
	join *ir.Block
	// key is the place of the join's immediate dominator, or of the start of the previous edge to the
	// join if that is later. So of a subtree's edges to one join, only the first counts.
	key int32
}

// noEdge is the key of a leaf that is never found.
const noEdge = math.MaxInt32

func (p *promoter) findFrontiers() {
	p.edges = p.edges[:0]
	p.firstEdge = p.firstEdge[:0]
	for at, b := range p.dom.Preorder() {
		p.firstEdge = append(p.firstEdge, int32(len(p.edges)))
		for _, succ := range b.Succs {
			if p.canHavePhis(succ) {
				p.addFrontierEdge(int32(at), succ)
			}
		}
	}
	p.firstEdge = append(p.firstEdge, int32(len(p.edges)))
	p.buildTree()
}

// canHavePhis leaves out guards, and the pads below them: only virtual edges meet there, and those
// carry no copy.
func (p *promoter) canHavePhis(b *ir.Block) bool {
	if len(b.Preds) < 2 || b.IsPad() && !p.f.HasThrowEdges() {
		return false
	}
	if b.IsGuard() {
		p.c.apply(eh.GuardPhis)
		return false
	}
	return true
}

// addFrontierEdge takes the edges in the order of the places that they start from.
func (p *promoter) addFrontierEdge(from int32, join *ir.Block) {
	info := &p.blocks[join.ID]
	key := max(info.lastEdgeFrom, int32(p.dom.Index(p.dom.Idom(join))))
	info.lastEdgeFrom = from
	if key < from {
		p.edges = append(p.edges, frontierEdge{join, key})
	}
}

func (t *frontiers) buildTree() {
	leaves := 1 << bits.Len(uint(len(t.edges)))
	least := zeroed(&t.least, 2*leaves)
	for i := range leaves {
		least[leaves+i] = noEdge
	}
	for i, e := range t.edges {
		least[leaves+i] = e.key
	}
	for node := leaves - 1; node > 0; node-- {
		least[node] = min(least[2*node], least[2*node+1])
	}
}

// takeFrontier adds to taken the edges to the frontier of the block whose subtree is the places
// from first up to end. An edge that has been taken is not found again until putBackEdges.
func (t *frontiers) takeFrontier(first, end int) {
	leaves := int32(len(t.least) / 2)
	// Going up a level at a time, the nodes at either end that stick out cover the range.
	low := leaves + t.firstEdge[first]
	high := leaves + t.firstEdge[end]
	for low < high {
		if low%2 == 1 {
			t.takeBelow(low, int32(first))
			low++
		}
		if high%2 == 1 {
			high--
			t.takeBelow(high, int32(first))
		}
		low /= 2
		high /= 2
	}
}

// takeBelow takes the edges under a node whose keys are less than limit.
func (t *frontiers) takeBelow(node, limit int32) {
	leaves := int32(len(t.least) / 2)
	for t.least[node] < limit {
		leaf := node
		for leaf < leaves {
			leaf *= 2
			if t.least[leaf] >= limit {
				leaf++
			}
		}
		t.taken = append(t.taken, leaf-leaves)
		t.setKey(leaf-leaves, noEdge)
	}
}

func (t *frontiers) putBackEdges() {
	for len(t.taken) > 0 {
		edge := pop(&t.taken)
		t.setKey(edge, t.edges[edge].key)
	}
}

func (t *frontiers) setKey(edge, key int32) {
	node := int32(len(t.least)/2) + edge
	for node > 0 && t.least[node] != key {
		t.least[node] = key
		sibling := node ^ 1
		key = min(key, t.least[sibling])
		node /= 2
	}
}
