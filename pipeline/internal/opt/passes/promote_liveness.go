package passes

import (
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// A local's liveness is a walk backwards from its reads, which marks the blocks that it passes.

func (p *Promoter) markWrites(l *ir.Local) {
	p.localStamp++
	p.definers = p.definers[:0]
	for set := range p.setLists.All(p.locals[l.ID].sets) {
		info := &p.blocks[set.Block.ID]
		if !set.pastThrow {
			info.writesEarly = p.localStamp
		}
		if info.writes == p.localStamp {
			continue
		}
		info.writes = p.localStamp
		p.definers = append(p.definers, set.Block)
	}
	p.boundWalks()
}

// startWalk begins a backward walk from the reads of l.
func (p *Promoter) startWalk(l *ir.Local) {
	p.walkStamp++
	for b := range p.blockLists.All(p.locals[l.ID].reads) {
		p.reachTop(b)
	}
}

func (p *Promoter) reachTop(b *ir.Block) {
	if p.dom.Index(b) < int(p.bound) {
		p.blocks[p.f.Entry().ID].liveOut = p.walkStamp
		return
	}
	if info := &p.blocks[b.ID]; info.liveIn != p.walkStamp {
		info.liveIn = p.walkStamp
		p.work = append(p.work, b)
	}
}

func (p *Promoter) reachBottom(b *ir.Block) {
	info := &p.blocks[b.ID]
	info.liveOut = p.walkStamp
	if info.writes != p.localStamp {
		p.reachTop(b)
	}
}

// reachThrow steps back along b's throw edge.
func (p *Promoter) reachThrow(b *ir.Block) {
	info := &p.blocks[b.ID]
	info.liveAtThrow = p.walkStamp
	if info.writesEarly != p.localStamp {
		p.reachTop(b)
	}
}

// reachPreds steps back along the edges by which control arrives. Those from a resume to a guard or
// a pad are not among them.
func (p *Promoter) reachPreds(b *ir.Block) {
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
func (p *Promoter) walkTrueFlow() {
	if len(p.leaveOf) == 0 {
		p.findEnds()
	}
	p.walked = p.walked[:0]
	p.walkTrueFlowUpTo(nil)
	for len(p.finallysToSearch) > 0 {
		body := p.dom.Preorder()[p.finallysToSearch.Pop()]
		p.blocks[body.ID].awaitsSearch = false
		p.reachBottom(p.scopes[body.Scope.ID].resume)
		p.walkTrueFlowUpTo(body)
	}
}

func (p *Promoter) walkTrueFlowUpTo(body *ir.Block) {
	for len(p.work) > 0 {
		b := container.Pop(&p.work)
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
func (p *Promoter) stepOverFinally(leave *ir.Block) {
	p.reachBottom(leave)
	finally := leave.Scope.Region.Handlers[0]
	if p.scopes[finally.ID].resume == nil {
		return
	}
	body := finally.Region.FinallyBody()
	if info := &p.blocks[body.ID]; !info.awaitsSearch {
		info.awaitsSearch = true
		p.finallysToSearch.Push(int32(p.dom.Index(body)))
	}
}

func (p *Promoter) findEnds() {
	container.Zeroed(&p.leaveOf, p.f.NumBlocks())
	for _, b := range p.f.Blocks {
		if b.Continuation != nil {
			p.leaveOf[b.Continuation.ID] = b
		} else if b.Scope != nil && b.Term().Op == ir.OpResume {
			p.scopes[b.Scope.ID].resume = b
		}
	}
}
