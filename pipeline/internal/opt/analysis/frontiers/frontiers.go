// Package frontiers finds dominance frontiers: the joins that a block leads to, but does not strictly dominate.
package frontiers

import (
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// Lists holds each block's frontier, found by the method of Cooper, Harvey and Kennedy.
type Lists struct {
	dom   *flow.Dominators
	of    []container.List // by place in the preorder
	joins container.Lists[*ir.Block]
}

// Compute lists the blocks for which isJoin holds. It climbs from each predecessor of a join to the
// join's immediate dominator, and the join is on the frontier of each block that it passes.
func (l *Lists) Compute(dom *flow.Dominators, isJoin func(*ir.Block) bool) {
	l.dom = dom
	l.joins.Reset()
	container.Zeroed(&l.of, len(dom.Preorder()))
	for _, join := range dom.Preorder() {
		if !isJoin(join) {
			continue
		}
		for _, pred := range join.Preds {
			if isReachable := dom.Dominates(pred, pred); isReachable {
				l.climb(pred, join)
			}
		}
	}
}

func (l *Lists) climb(from, join *ir.Block) {
	for b := from; b != nil && b != l.dom.Idom(join); b = l.dom.Idom(b) {
		frontier := &l.of[l.dom.Index(b)]
		if *frontier != 0 && l.joins.Front(*frontier) == join {
			return // another predecessor has climbed from here
		}
		l.joins.Push(frontier, join)
	}
}

// Append adds b's frontier to joins.
func (l *Lists) Append(joins []*ir.Block, b *ir.Block) []*ir.Block {
	for join := range l.joins.All(l.of[l.dom.Index(b)]) {
		joins = append(joins, join)
	}
	return joins
}

// Finder serves the search for an iterated frontier, in a function of any size. Its zero value is ready for Compute.
type Finder struct {
	lists  Lists
	search search
	isHuge bool
}

// maxListed is the most blocks for which the frontiers are listed. See search.go.
const maxListed = 256

// Compute is as for Lists.
func (f *Finder) Compute(dom *flow.Dominators, isJoin func(*ir.Block) bool) {
	f.isHuge = len(dom.Preorder()) > maxListed
	if f.isHuge {
		f.search.compute(dom, isJoin)
	} else {
		f.lists.Compute(dom, isJoin)
	}
}

// Append adds b's frontier to joins. It may leave out a join that it has given since the last Restart.
func (f *Finder) Append(joins []*ir.Block, b *ir.Block) []*ir.Block {
	if f.isHuge {
		return f.search.take(joins, b)
	}
	return f.lists.Append(joins, b)
}

// Restart ends one iterated frontier.
func (f *Finder) Restart() { f.search.putBackEdges() }
