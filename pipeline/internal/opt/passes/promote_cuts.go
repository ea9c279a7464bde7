package passes

import (
	"slices"

	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/ir"
)

// cuts is the fast path for huge functions. It keeps each walk near the local's writes. Without
// it, n locals that are live across n regions in a row would cost n walks through all of them.
//
// A cut is a place in the preorder from which control never gets back to an earlier one. Between a
// cut and a later one that it dominates, a local that is not written there keeps its one value.
type cuts struct {
	// neverCuts holds the plain walk to all functions, so that a test can compare the two.
	neverCuts bool
	// earliest gives, for each place in the preorder, the first place that control can reach from
	// it or from any later one, and nextCut the first cut that is not before it.
	earliest, nextCut []int32
	// bound is the first place that a write of the current local can reach, not counting those in the entry block.
	bound int32
	// writePlaces holds the places of those writes. It is sorted when a walk first needs it, and
	// empty if the walk must mark every block.
	writePlaces []int32
	sorted      bool
}

const (
	// minSkipped is the fewest blocks that are worth stepping over.
	minSkipped = 16
	// maxCutsTried bounds the search for a cut: the first few after a write may lie on ways out of the function.
	maxCutsTried = 4
)

// boundWalks prepares the walks of a local that the blocks in definers write.
func (p *Promoter) boundWalks() {
	p.unboundWalks()
	if p.neverCuts {
		return
	}
	p.bound = int32(len(p.earliest))
	p.sorted = false
	for _, b := range p.definers {
		at := p.dom.Index(b)
		p.writePlaces = append(p.writePlaces, int32(at))
		if at > 0 {
			p.bound = min(p.bound, p.earliest[at])
		}
	}
}

// unboundWalks makes the walks mark every block that they reach.
func (p *Promoter) unboundWalks() {
	p.bound = 0
	p.writePlaces = p.writePlaces[:0]
}

// findCuts counts a block in a region as able to reach the region's guard. Its handlers hang
// from there, and may come before it in the preorder:
//
//	guard ··> pad      If pad came first and the walk stopped at the try,
//	  │                it would miss that the pad reads what the try sets.
//	 try: set $x
func (p *Promoter) findCuts() {
	order := p.dom.Preorder()
	earliest := container.Zeroed(&p.earliest, len(order))
	lowest := len(order)
	for i, b := range slices.Backward(order) {
		lowest = min(lowest, i)
		if b.Scope != nil && b.Scope.Region.Guard != nil {
			lowest = min(lowest, p.dom.Index(b.Scope.Region.Guard))
		}
		if b.IsCleanupBody() && b.Scope.Entry != nil {
			lowest = min(lowest, p.dom.Index(b.Scope.Entry)) // exact-paths must see whether the pad needs a value
		}
		for _, succ := range b.Succs {
			lowest = min(lowest, p.dom.Index(succ))
		}
		earliest[i] = int32(lowest)
	}
	// What can be reached from there can be reached too.
	for i, lowest := range earliest {
		earliest[i] = earliest[lowest]
	}
	next := container.Zeroed(&p.nextCut, len(order)+1)
	next[len(order)] = int32(len(order))
	for i := len(order) - 1; i >= 0; i-- {
		next[i] = next[i+1]
		if earliest[i] == int32(i) {
			next[i] = int32(i)
		}
	}
}

// shortcutFrom is an earlier block at which a walk that has come to b can go on, having missed
// nothing that matters; nil if there is none.
func (p *Promoter) shortcutFrom(b *ir.Block) *ir.Block {
	at := int32(p.dom.Index(b))
	if len(p.writePlaces) == 0 || at < minSkipped || p.earliest[at] != at {
		return nil
	}
	if edit.ClosesCycle(p.c, b) {
		return nil // the walk must go round the loop
	}
	if !p.sorted {
		slices.Sort(p.writePlaces)
		p.sorted = true
	}
	earlierWrites, _ := slices.BinarySearch(p.writePlaces, at)
	if earlierWrites == 0 {
		return nil
	}
	cut := p.writePlaces[earlierWrites-1]
	for range maxCutsTried {
		cut = p.nextCut[cut+1]
		if cut+minSkipped > at {
			break
		}
		// What arrives at a pick may be reloaded in its pads, so those must be walked.
		if target := p.dom.Preorder()[cut]; p.dom.Dominates(target, b) && target.Term().Op != ir.OpPick {
			return target
		}
	}
	return nil
}
