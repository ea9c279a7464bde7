package frontiers

import (
	"math"
	"math/bits"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// search is the fast path for huge functions: it finds frontiers without listing them. The lists can be
// quadratic. If each block of a chain has a way out to a join of its own, as a try with thousands of
// exits may, its frontier holds those of all below it.
//
// A join is on the frontier of x if an edge leads to it from x's subtree, and its immediate
// dominator comes before x in the preorder. A subtree is a range of the preorder, so with the edges
// in that order a frontier is the edges of a range whose keys lie below a limit. A tournament tree
// of the keys finds each in logarithmic time.
type search struct {
	dom   *flow.Dominators
	edges []edge
	// firstEdge gives, for each place in the preorder, where the edges out of that block start.
	firstEdge []int32
	// lastFrom gives, for each place, where the latest edge to that block starts.
	lastFrom []int32
	// least[1] is the root of the tree, and each node holds the least key below it. The leaves, which
	// are its second half, stand for the edges.
	least []int32
	taken []int32 // the edges that have been found since they were last put back
}

type edge struct {
	join *ir.Block
	// key is the place of the join's immediate dominator, or of the start of the previous edge to the
	// join if that is later. So of a subtree's edges to one join, only the first counts.
	key int32
}

// noEdge is the key of a leaf that is never found.
const noEdge = math.MaxInt32

func (t *search) compute(dom *flow.Dominators, isJoin func(*ir.Block) bool) {
	t.dom = dom
	t.edges = t.edges[:0]
	t.firstEdge = t.firstEdge[:0]
	container.Zeroed(&t.lastFrom, len(dom.Preorder()))
	for at, b := range dom.Preorder() {
		t.firstEdge = append(t.firstEdge, int32(len(t.edges)))
		for _, succ := range b.Succs {
			if isJoin(succ) {
				t.addEdge(int32(at), succ)
			}
		}
	}
	t.firstEdge = append(t.firstEdge, int32(len(t.edges)))
	t.buildTree()
}

// addEdge takes the edges in the order of the places that they start from.
func (t *search) addEdge(from int32, join *ir.Block) {
	lastFrom := &t.lastFrom[t.dom.Index(join)]
	key := max(*lastFrom, int32(t.dom.Index(t.dom.Idom(join))))
	*lastFrom = from
	if key < from {
		t.edges = append(t.edges, edge{join, key})
	}
}

// take adds b's frontier to joins, but for those whose edges have been taken already.
func (t *search) take(joins []*ir.Block, b *ir.Block) []*ir.Block {
	known := len(t.taken)
	t.takeFrontier(t.dom.Index(b), t.dom.SubtreeEnd(b))
	for _, found := range t.taken[known:] {
		joins = append(joins, t.edges[found].join)
	}
	return joins
}

func (t *search) buildTree() {
	leaves := 1 << bits.Len(uint(len(t.edges)))
	least := container.Zeroed(&t.least, 2*leaves)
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
func (t *search) takeFrontier(first, end int) {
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
func (t *search) takeBelow(node, limit int32) {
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

func (t *search) putBackEdges() {
	for len(t.taken) > 0 {
		edge := container.Pop(&t.taken)
		t.setKey(edge, t.edges[edge].key)
	}
}

func (t *search) setKey(edge, key int32) {
	node := int32(len(t.least)/2) + edge
	for node > 0 && t.least[node] != key {
		t.least[node] = key
		sibling := node ^ 1
		key = min(key, t.least[sibling])
		node /= 2
	}
}
