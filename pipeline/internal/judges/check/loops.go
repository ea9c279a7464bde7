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
	if len(f.Regions) == 0 || f.HasThrowEdges() {
		return nil // the edges are the true flow, as the verifier has checked
	}
	flow := trueFlow(f)
	trueTree := newTree(flow, node(f.Entry().ID))
	var edgeTree *tree
	for _, header := range f.Blocks {
		body := trueTree.loopOf(node(header.ID))
		if body == nil {
			continue
		}
		if edgeTree == nil {
			edgeTree = newTree(edges(f), node(f.Entry().ID))
		}
		outside := func(n node) bool { return !body[n] }
		for _, b := range f.Blocks {
			exits := body[b.ID] && (mayThrow(b) || slices.ContainsFunc(flow[b.ID], outside))
			if exits && !edgeTree.dominates(node(header.ID), node(b.ID)) {
				return b.Term().Errorf("exits the loop at %s, but its chain of immediate dominators does not reach that header",
					cmp.Or(header.Name, fmt.Sprint("b", header.ID)))
			}
		}
	}
	return nil
}

func edges(f *ir.Func) graph {
	g := make(graph, f.NumBlocks())
	for _, b := range f.Blocks {
		g.connect(node(b.ID), b.Succs...)
	}
	return g
}

func (g graph) connect(from node, to ...*ir.Block) {
	for _, b := range to {
		g[from] = append(g[from], node(b.ID))
	}
}

func (g graph) connectPads(from node, r *ir.Region) {
	for _, h := range r.Handlers {
		g.connect(from, h.Entry)
	}
}

func mayThrow(b *ir.Block) bool { return slices.ContainsFunc(b.Values, (*ir.Value).MayThrow) }

// trueFlow has the real edges, and the ways into and out of handlers. Every try counts as able to
// throw at its start, so that a handler is judged even if nothing reaches it any more.
//
// After the blocks comes a node for each region. An exception in its try goes there, and on to its
// pads and to the next region out.
func trueFlow(f *ir.Func) graph {
	g := make(graph, f.NumBlocks()+f.NumRegions())
	nodeOf := func(r *ir.Region) node { return node(f.NumBlocks()) + node(r.ID) }
	throwFrom := func(from node, s *ir.Scope) {
		for s != nil && s.Kind != ir.ScopeTry {
			s = s.Parent()
		}
		if s != nil {
			g[from] = append(g[from], nodeOf(s.Region))
		}
	}
	for _, r := range f.Regions {
		g.connectPads(nodeOf(r), r)
		throwFrom(nodeOf(r), r.Outer)
	}
	afterFinally := continuations(f)
	for _, b := range f.Blocks {
		from := node(b.ID)
		op := b.Term().Op
		g.connect(from, b.RealSuccs()...)
		switch {
		case op == ir.OpGuard:
			g.connectPads(from, b.Region)
		case b.LeavesThroughFinally():
			g.connectPads(from, b.Scope.Region)
		case op == ir.OpResume && len(b.RealSuccs()) == 0:
			g.connect(from, afterFinally[b.Scope.Region.ID]...)
		}
		if op == ir.OpResume || op == ir.OpUnwind || mayThrow(b) {
			throwFrom(from, b.Scope)
		}
	}
	return g
}

// continuations lists, by region, where control goes on after its finally.
func continuations(f *ir.Func) [][]*ir.Block {
	after := make([][]*ir.Block, f.NumRegions())
	for _, b := range f.Blocks {
		if b.LeavesThroughFinally() && (b.Continuation != nil || !f.Encoded) {
			id := b.Scope.Region.ID
			after[id] = append(after[id], cmp.Or(b.Continuation, b.Succs[0]))
		}
	}
	return after
}
