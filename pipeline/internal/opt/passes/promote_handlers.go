package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/ir"
)

// handlerFlow is the part of promotion that the safeguards handler-locals and finally-writes pay for.
type handlerFlow struct {
	// reloadPoints holds the pads and continuations that writes of the current local reach along
	// no edge that could carry a value.
	reloadPoints []*ir.Block
	// passedResume tells that the local's live range follows an edge out of a finally. It may then
	// hold paths that cannot run: in by the pad, and out by a continuation.
	passedResume bool
	// prunesFalsePaths tells that the function has throw edges and finallys, and exact-paths is on.
	prunesFalsePaths bool
	walked           []*ir.Block // the blocks that walkTrueFlow has found live on entry

	scopes           []promotedScope
	scopesMarked     int32             // the stamp of the local whose writes are marked on the scopes
	leaveOf          []*ir.Block       // by the ID of its continuation
	finallysToSearch container.MinHeap // the places of their bodies in the preorder
	chain            []*ir.Scope
}

type promotedScope struct {
	resume             *ir.Block
	filter, handler    *ir.Scope // the innermost ones that are or hold the scope
	written, asked     int32     // marks
	readAfterException bool      // valid while asked
}

func (h *handlerFlow) forgetScopes(f *ir.Func) {
	h.scopesMarked = 0
	h.leaveOf = h.leaveOf[:0]
	container.Zeroed(&h.scopes, f.NumScopes())
}

// walkEdges marks where a graph with guards says that l is live, and stops at its reload points.
func (p *Promoter) walkEdges(l *ir.Local) {
	crosses := p.locals[l.ID].writtenInRegion && p.c.Flagged == nil
	p.passedResume = false
	p.startWalk(l)
	for len(p.work) > 0 {
		b := container.Pop(&p.work)
		if crosses && p.writesArriveUnseen(b) {
			p.reloadPoints = append(p.reloadPoints, b)
		} else {
			p.reachPreds(b)
		}
	}
}

// writesArriveUnseen reports whether b is a pad whose try writes the current local, or the
// continuation of a finally that writes it and has no edge to b.
func (p *Promoter) writesArriveUnseen(b *ir.Block) bool {
	if b.IsPad() {
		return p.c.Ask(eh.HandlerLocals, func() bool { return p.isWrittenIn(b.Scope.Region.Try) })
	}
	if len(b.Preds) == 1 && b.Preds[0].Continuation == b {
		finally := b.Preds[0].Scope.Region.Handlers[0]
		return p.c.Ask(eh.FinallyWrites, func() bool { return p.isWrittenIn(finally) })
	}
	isResume := func(pred *ir.Block) bool { return pred.Term().Op == ir.OpResume }
	if len(b.Preds) <= 2 && !b.IsGuard() && slices.ContainsFunc(b.Preds, isResume) {
		p.passedResume = true
	}
	return false
}

func (p *Promoter) isWrittenIn(scope *ir.Scope) bool {
	if p.scopesMarked != p.localStamp {
		p.scopesMarked = p.localStamp
		for _, b := range p.definers {
			for s := b.Scope; s != nil && p.scopes[s.ID].written != p.localStamp; s = s.Parent() {
				p.scopes[s.ID].written = p.localStamp
			}
		}
	}
	return p.scopes[scope.ID].written == p.localStamp
}

// writeThrough defines l afresh at each reload point, and keeps the sets that those gets need.
func (p *Promoter) writeThrough(l *ir.Local) {
	if p.passedResume && !p.c.InexactPaths {
		p.c.Apply(eh.ExactPaths)
		p.dropFalseReloads(l)
	}
	if len(p.reloadPoints) == 0 {
		return
	}
	safeguard := eh.FinallyWrites
	for _, b := range p.reloadPoints {
		if b.IsPad() {
			safeguard = eh.HandlerLocals
		}
		p.entryLists.Push(&p.blocks[placeOfReload(b).ID].entryDefs, entryDef{l, edit.NewGet(p.f, l)})
	}
	p.c.Ledger.Ask(safeguard, func() { p.keepSets(l) })
	p.c.RefusePromotion(l, safeguard)
}

// placeOfReload is b, or else the body of its finally: leaves may enter there unseen, past the pad.
func placeOfReload(b *ir.Block) *ir.Block {
	if !b.IsPad() || !b.Scope.IsCleanup() || b.Func.HasThrowEdges() {
		return b
	}
	// A pad may have a get from an earlier promotion, when leaves still had edges to its finally.
	if body := b.Succs[0]; len(b.Values) == 1 && len(body.Preds) == 1 {
		return body
	}
	return b
}

// dropFalseReloads gives l no value at the pads from which no path that can run reads it.
func (p *Promoter) dropFalseReloads(l *ir.Local) {
	p.startWalk(l)
	p.walkTrueFlow()
	needed := p.reloadPoints[:0]
	for _, b := range p.reloadPoints {
		if info := &p.blocks[b.ID]; info.liveIn == p.walkStamp || p.isUpdatedUnseen(b) {
			needed = append(needed, b)
		} else {
			p.entryLists.Push(&info.entryDefs, entryDef{l, p.c.Literals.Undefined(l.Type)})
		}
	}
	p.reloadPoints = needed
}

// isUpdatedUnseen reports whether b is the pad of a finally that may write the current local, and
// that leaves enter by no edge. What it passes on if it does not write comes from its pad alone.
func (p *Promoter) isUpdatedUnseen(b *ir.Block) bool {
	if !b.IsPad() || !b.Scope.IsCleanup() || len(b.Succs[0].Preds) > 1 {
		return false
	}
	p.c.Apply(eh.ContinuationPhis)
	return p.isWrittenIn(b.Scope)
}

// keepSets keeps the sets of l that can reach a reload point, along edges or by an exception.
func (p *Promoter) keepSets(l *ir.Local) {
	p.walkStamp++
	for _, b := range p.reloadPoints {
		p.reachTop(b)
	}
	p.walkTrueFlow()
	var previous *ir.Block
	for set := range p.setLists.All(p.locals[l.ID].sets) {
		b := set.Block
		info := &p.blocks[b.ID]
		isLast := b != previous
		p.kept[set.ID] = isLast && info.liveOut == p.walkStamp || info.liveAtThrow == p.walkStamp ||
			!p.f.HasThrowEdges() && p.isReadAfterException(b.Scope)
		previous = b
	}
}

// isReadAfterException reports whether the last walk reached a pad of a try around scope.
func (p *Promoter) isReadAfterException(scope *ir.Scope) (read bool) {
	for ; scope != nil && p.scopes[scope.ID].asked != p.walkStamp; scope = scope.Parent() {
		p.chain = append(p.chain, scope)
	}
	read = scope != nil && p.scopes[scope.ID].readAfterException
	for len(p.chain) > 0 {
		s := container.Pop(&p.chain)
		for _, h := range s.Region.Handlers {
			read = read || s.Kind == ir.ScopeTry && p.blocks[h.Entry.ID].liveIn == p.walkStamp
		}
		p.scopes[s.ID].asked = p.walkStamp
		p.scopes[s.ID].readAfterException = read
	}
	return read
}
