package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// With throw edges, a landing is a join like any other. Along unwind edges it gets a phi, and
// promotion needs no safeguard. Virtual ones carry no copy, so where the landing would need a phi,
// or a block writes between two of its instructions that may throw, the pads reload the local.

// splitAfterLastThrows moves the sets that follow all of a block's instructions that may throw out
// from under its virtual throw edge. No handler can see them, as in x = f().
func splitAfterLastThrows(c *unit.Context, f *ir.Func) {
	if !f.HasThrowEdges() || !c.Ledger.On(eh.HandlerLocals) {
		return
	}
	for _, b := range f.Blocks {
		if b.Landing() == nil || b.ThrowEdge().Kind() != ir.EdgeVirtual {
			continue
		}
		after := len(b.Values)
		for after > 0 && !b.Values[after-1].MayThrow() {
			after--
		}
		if after > 0 && slices.ContainsFunc(b.Values[after:], func(v *ir.Value) bool { return v.Op == ir.OpSet }) {
			c.Apply(eh.ThrowEdges)
			edit.SplitAt(b, after)
		}
	}
}

// walkThrowEdges marks where l is live, and finds the reload points that writes in mid-block cause.
func (p *Promoter) walkThrowEdges(l *ir.Local) {
	p.passedResume = false
	if p.prunesFalsePaths {
		p.markTrulyLive(l)
	}
	p.startWalk(l)
	for len(p.work) > 0 {
		p.reachPreds(container.Pop(&p.work))
	}
	for set := range p.setLists.All(p.locals[l.ID].sets) {
		if set.pastThrow {
			p.defineAtLanding(l, set.Block.Landing())
		}
	}
}

// markTrulyLive marks the blocks from which a path that can run reads l.
func (p *Promoter) markTrulyLive(l *ir.Local) {
	p.startWalk(l)
	p.walkTrueFlow()
	for _, b := range p.walked {
		p.blocks[b.ID].trulyLive = p.localStamp
	}
}

// undefineAtFalsePad spares a finally's phi its argument from the pad, if no path that can run reads
// that. pad may be nil.
func (p *Promoter) undefineAtFalsePad(l *ir.Local, pad *ir.Block) {
	if pad != nil && p.blocks[pad.ID].trulyLive != p.localStamp {
		p.defineAtLanding(l, pad)
	}
}

// defineAtLanding gives l a value at a landing that it reaches with several, unless a phi can. It
// reports whether that settles the matter.
func (p *Promoter) defineAtLanding(l *ir.Local, landing *ir.Block) bool {
	info := &p.blocks[landing.ID]
	if info.liveIn != p.walkStamp || info.defined == p.localStamp {
		return true
	}
	switch {
	case p.prunesFalsePaths && info.trulyLive != p.localStamp:
		p.c.Apply(eh.ExactPaths)
		p.entryLists.Push(&info.entryDefs, entryDef{l, p.c.Literals.Undefined(l.Type)})
	case landing.In(0).Kind() != ir.EdgeVirtual:
		return false
	case p.c.Flagged != nil || !p.c.Heeds(eh.HandlerLocals):
		return true
	case landing.Term().Op == ir.OpPick:
		info.defined = p.localStamp
		for _, next := range landing.Succs {
			p.defineAtLanding(l, next) // no code runs in the pick itself
		}
		return true
	default:
		p.reloadPoints = append(p.reloadPoints, landing)
	}
	info.defined = p.localStamp
	p.work = append(p.work, landing)
	return true
}
