package opt

import (
	"slices"

	"ehlab/pipeline/ir"
)

// A local's liveness is a walk backwards from its reads, which marks the blocks that it passes.

// walkBounds keeps each walk to the parts of a live range that are near the local's writes. Without
// it, n locals that are live across n regions in a row would cost n walks through all of them.
//
// A cut is a place in the preorder from which control never gets back to an earlier one. Between a
// cut and a later one that it dominates, a local that is not written there keeps its one value.
type walkBounds struct {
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

func (p *promoter) markWrites(l *ir.Local) {
	if len(p.earliest) == 0 {
		p.findEarliest()
	}
	p.localStamp++
	p.definers = p.definers[:0]
	p.bound = int32(len(p.earliest))
	p.writePlaces = p.writePlaces[:0]
	p.sorted = false
	for set := range p.setLists.all(p.locals[l.ID].sets) {
		info := &p.blocks[set.Block.ID]
		if !set.pastThrow {
			info.writesEarly = p.localStamp
		}
		if info.writes == p.localStamp {
			continue
		}
		info.writes = p.localStamp
		p.definers = append(p.definers, set.Block)
		at := p.dom.Index(set.Block)
		p.writePlaces = append(p.writePlaces, int32(at))
		if at > 0 {
			p.bound = min(p.bound, p.earliest[at])
		}
	}
}

// findEarliest counts a block in a region as able to reach the region's guard. Its handlers hang
// from there, and may come before it in the preorder:
//
//	guard ··> pad      If pad came first and the walk stopped at the try,
//	  │                it would miss that the pad reads what the try sets.
//	 try: set $x
func (p *promoter) findEarliest() {
	order := p.dom.Preorder()
	earliest := zeroed(&p.earliest, len(order))
	lowest := len(order)
	for i, b := range slices.Backward(order) {
		lowest = min(lowest, i)
		if b.Scope != nil && b.Scope.Region.Guard != nil {
			lowest = min(lowest, p.dom.Index(b.Scope.Region.Guard))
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
	cuts := zeroed(&p.nextCut, len(order)+1)
	cuts[len(order)] = int32(len(order))
	for i := len(order) - 1; i >= 0; i-- {
		cuts[i] = cuts[i+1]
		if earliest[i] == int32(i) {
			cuts[i] = int32(i)
		}
	}
}

// shortcutFrom is an earlier block at which a walk that has come to b can go on, having missed
// nothing that matters; nil if there is none.
func (p *promoter) shortcutFrom(b *ir.Block) *ir.Block {
	const worthwhile = 16 // blocks skipped
	at := int32(p.dom.Index(b))
	if at < worthwhile || p.earliest[at] != at || len(p.writePlaces) == 0 {
		return nil
	}
	if closesCycle(p.c, b) {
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
	// The first few cuts after the last write may lie on ways out of the function.
	cut := p.writePlaces[earlierWrites-1]
	for range 4 {
		cut = p.nextCut[cut+1]
		if cut+worthwhile > at {
			break
		}
		// What arrives at a pick may be reloaded in its pads, so those must be walked.
		if target := p.dom.Preorder()[cut]; p.dom.Dominates(target, b) && target.Term().Op != ir.OpPick {
			return target
		}
	}
	return nil
}

// startWalk begins a backward walk from the reads of l.
func (p *promoter) startWalk(l *ir.Local) {
	p.walkStamp++
	for b := range p.blockLists.all(p.locals[l.ID].reads) {
		p.reachTop(b)
	}
}

func (p *promoter) reachTop(b *ir.Block) {
	if p.dom.Index(b) < int(p.bound) {
		p.blocks[p.f.Entry().ID].liveOut = p.walkStamp
		return
	}
	if info := &p.blocks[b.ID]; info.liveIn != p.walkStamp {
		info.liveIn = p.walkStamp
		p.work = append(p.work, b)
	}
}

func (p *promoter) reachBottom(b *ir.Block) {
	info := &p.blocks[b.ID]
	info.liveOut = p.walkStamp
	if info.writes != p.localStamp {
		p.reachTop(b)
	}
}

// reachThrow steps back along b's throw edge.
func (p *promoter) reachThrow(b *ir.Block) {
	info := &p.blocks[b.ID]
	info.liveAtThrow = p.walkStamp
	if info.writesEarly != p.localStamp {
		p.reachTop(b)
	}
}

// reachPreds steps back along the edges by which control arrives. Those from a resume to a guard or
// a pad are not among them.
func (p *promoter) reachPreds(b *ir.Block) {
	if b.IsPad() && b.Scope.Region.Guard != nil {
		p.reachBottom(b.Scope.Region.Guard)
		return
	}
	if earlier := p.shortcutFrom(b); earlier != nil {
		p.reachTop(earlier)
		return
	}
	isGuard := b.IsGuard()
	for _, pred := range b.Preds {
		switch {
		case pred.Landing() == b:
			p.reachThrow(pred)
		case !isGuard || !pred.IsVirtualEdge(b):
			p.reachBottom(pred)
		}
	}
}

// walkTrueFlow finishes a backward walk along the paths that can run. It steps from a continuation
// straight to its own leave, and searches the finally apart, so that what is live after a finally
// never seems live at its pad or at its other leaves.
func (p *promoter) walkTrueFlow() {
	if len(p.leaveOf) == 0 {
		p.findEnds()
	}
	p.walked = p.walked[:0]
	p.walkTrueFlowUpTo(nil)
	for len(p.finallysToSearch) > 0 {
		body := p.dom.Preorder()[p.finallysToSearch.pop()]
		p.blocks[body.ID].awaitsSearch = false
		p.reachBottom(p.scopes[body.Scope.ID].resume)
		p.walkTrueFlowUpTo(body)
	}
}

func (p *promoter) walkTrueFlowUpTo(body *ir.Block) {
	for len(p.work) > 0 {
		b := pop(&p.work)
		p.walked = append(p.walked, b)
		if leave := p.leaveOf[b.ID]; leave != nil {
			p.stepOverFinally(leave)
		} else if b != body {
			p.reachPreds(b)
		}
	}
}

// stepOverFinally queues the finally so that it is searched before those inside it. The search may
// find that the local is live on an exception's way through them.
func (p *promoter) stepOverFinally(leave *ir.Block) {
	p.reachBottom(leave)
	finally := leave.Scope.Region.Handlers[0]
	if p.scopes[finally.ID].resume == nil {
		return
	}
	body := finally.Region.FinallyBody()
	if info := &p.blocks[body.ID]; !info.awaitsSearch {
		info.awaitsSearch = true
		p.finallysToSearch.push(int32(p.dom.Index(body)))
	}
}

func (p *promoter) findEnds() {
	zeroed(&p.leaveOf, p.f.NumBlocks())
	for _, b := range p.f.Blocks {
		if b.Continuation != nil {
			p.leaveOf[b.Continuation.ID] = b
		} else if b.Scope != nil && b.Term().Op == ir.OpResume {
			p.scopes[b.Scope.ID].resume = b
		}
	}
}
