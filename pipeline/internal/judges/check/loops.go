package check

import (
	"cmp"
	"fmt"
	"slices"

	"ehlab/pipeline/ir"
)

// Loops checks that the chain of immediate dominators from every loop exit, a catch's included,
// reaches the loop's header. The dominators are those of f's edges, as a pass would find them. The
// loops are those of the true flow, so a handler that the edges leave out is noticed.
func Loops(f *ir.Func) error {
	if len(f.Regions) == 0 {
		return nil // the edges are the true flow
	}
	flow := trueFlow(f)
	trueTree := newTree(f, flow)
	var edgeTree *tree
	for _, header := range trueTree.order {
		body := trueTree.loopOf(header)
		if body == nil {
			continue
		}
		if edgeTree == nil {
			edgeTree = newTree(f, edges(f))
		}
		outside := func(b *ir.Block) bool { return !body[b.ID] }
		for _, b := range trueTree.order {
			exits := body[b.ID] && (mayThrow(b) || slices.ContainsFunc(flow[b.ID], outside))
			if exits && !edgeTree.dominates(header, b) {
				return b.Term().Errorf("exits the loop at %s, but its chain of immediate dominators does not reach that header",
					cmp.Or(header.Name, fmt.Sprint("b", header.ID)))
			}
		}
	}
	return nil
}

// graph lists the successors of each block, by ID.
type graph [][]*ir.Block

func edges(f *ir.Func) graph {
	g := make(graph, f.NumBlocks())
	for _, b := range f.Blocks {
		g[b.ID] = b.Succs
	}
	return g
}

func mayThrow(b *ir.Block) bool { return slices.ContainsFunc(b.Values, (*ir.Value).MayThrow) }

// trueFlow has the real edges, and the ways into and out of handlers. Every try counts as able to
// throw at its start, so that a handler is judged even if nothing reaches it any more.
func trueFlow(f *ir.Func) graph {
	g := make(graph, f.NumBlocks())
	afterFinally := make([][]*ir.Block, f.NumRegions())
	for _, b := range f.Blocks {
		if b.Term().Op == ir.OpLeave && b.Scope.Region.HasFinally() && (b.Continuation != nil || !f.Encoded) {
			afterFinally[b.Scope.Region.ID] = append(afterFinally[b.Scope.Region.ID], cmp.Or(b.Continuation, b.Succs[0]))
		}
	}
	for _, b := range f.Blocks {
		succs, op := slices.Clip(b.RealSuccs()), b.Term().Op
		switch {
		case op == ir.OpGuard:
			succs = appendPads(succs, b.Region)
		case op == ir.OpLeave && b.Scope.Region.HasFinally():
			succs = appendPads(succs, b.Scope.Region)
		case op == ir.OpResume && len(succs) == 0:
			succs = append(succs, afterFinally[b.Scope.Region.ID]...)
		}
		if op == ir.OpResume || op == ir.OpUnwind || mayThrow(b) {
			for s := b.Scope; s != nil; s = s.Parent() {
				if s.Kind == ir.ScopeTry {
					succs = appendPads(succs, s.Region)
				}
			}
		}
		g[b.ID] = succs
	}
	return g
}

func appendPads(to []*ir.Block, r *ir.Region) []*ir.Block {
	for _, h := range r.Handlers {
		to = append(to, h.Entry)
	}
	return to
}

// tree is the dominator tree of a graph. Its slices are indexed by block ID.
type tree struct {
	order  []*ir.Block // the reachable blocks, in reverse postorder
	number []int       // position in order, from 1; 0 if unreachable
	idom   []*ir.Block
	preds  graph
}

func newTree(f *ir.Func, g graph) *tree {
	t := &tree{number: make([]int, len(g)), idom: make([]*ir.Block, len(g)), preds: make(graph, len(g))}
	t.order = make([]*ir.Block, 0, len(f.Blocks))
	storage := make([]*ir.Block, 2*len(g)) // most blocks have one or two predecessors
	for id := range t.preds {
		t.preds[id] = storage[2*id : 2*id : 2*id+2]
	}
	t.search(g, f.Entry())
	slices.Reverse(t.order)
	for i, b := range t.order {
		t.number[b.ID] = i + 1
	}
	t.idom[f.Entry().ID] = f.Entry()
	for changed := true; changed; {
		changed = false
		for _, b := range t.order[1:] {
			idom := t.commonDominator(t.preds[b.ID])
			changed = changed || idom != t.idom[b.ID]
			t.idom[b.ID] = idom
		}
	}
	return t
}

func (t *tree) search(g graph, b *ir.Block) {
	t.number[b.ID] = -1
	for _, succ := range g[b.ID] {
		t.preds[succ.ID] = append(t.preds[succ.ID], b)
		if t.number[succ.ID] == 0 {
			t.search(g, succ)
		}
	}
	t.order = append(t.order, b)
}

// commonDominator ignores the blocks that have no dominator yet.
func (t *tree) commonDominator(blocks []*ir.Block) (common *ir.Block) {
	for _, b := range blocks {
		if t.idom[b.ID] == nil {
			continue
		}
		for common != nil && common != b {
			if t.number[b.ID] > t.number[common.ID] {
				b = t.idom[b.ID]
			} else {
				common = t.idom[common.ID]
			}
		}
		common = b
	}
	return common
}

// dominates climbs the chain of immediate dominators from b. An unreachable block is a root.
func (t *tree) dominates(a, b *ir.Block) bool {
	for t.number[b.ID] > max(t.number[a.ID], 1) {
		b = t.idom[b.ID]
	}
	return a == b
}

// loopOf is the set of blocks in header's natural loop, or nil if it heads none.
func (t *tree) loopOf(header *ir.Block) []bool {
	var work []*ir.Block
	for _, pred := range t.preds[header.ID] {
		if t.dominates(header, pred) {
			work = append(work, pred)
		}
	}
	if work == nil {
		return nil
	}
	body := make([]bool, len(t.number))
	body[header.ID] = true
	for len(work) > 0 {
		b := work[len(work)-1]
		if work = work[:len(work)-1]; !body[b.ID] {
			body[b.ID] = true
			work = append(work, t.preds[b.ID]...)
		}
	}
	return body
}
