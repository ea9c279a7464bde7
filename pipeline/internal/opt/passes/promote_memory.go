package passes

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// keepInMemory finds the locals that are not promoted at all.
func (p *Promoter) keepInMemory() {
	for id, flagged := range p.c.Flagged {
		p.locals[id].inMemory = flagged
	}
	for id := range p.c.FirstPromotable {
		p.locals[id].inMemory = true
	}
	for _, l := range p.c.EscapingLocals() {
		p.locals[l.ID].inMemory = true
	}
	if p.c.Flagged != nil {
		return
	}
	hasFilter := eh.HasFilter(p.f)
	keepsHandlerLocals := p.c.HandlerLocalsInMemory && len(p.f.Regions) > 0
	if hasFilter || keepsHandlerLocals {
		p.findEnclosingHandlers()
	}
	if keepsHandlerLocals {
		p.keepHandlerLocals()
	}
	if hasFilter {
		p.c.Ledger.Ask(eh.HandlerLocals, p.keepFilterWrites)
	}
	if hasFilter && p.f.HasThrowEdges() {
		p.c.Ledger.Ask(eh.HandlerLocals, p.keepFilterReads)
	}
}

func (p *Promoter) findEnclosingHandlers() {
	for _, r := range p.c.RegionsOutsideIn() {
		outer := p.scopes[r.Outer.Index()]
		p.scopes[r.Try.ID].filter = outer.filter
		p.scopes[r.Try.ID].handler = outer.handler
		for _, h := range r.Handlers {
			p.scopes[h.ID].handler = h
			p.scopes[h.ID].filter = outer.filter
			if h.Kind == ir.ScopeFilter {
				p.scopes[h.ID].filter = h
			}
		}
	}
}

func (p *Promoter) filterOf(b *ir.Block) *ir.Scope { return p.scopes[b.Scope.Index()].filter }

// eachAccess visits every get and set.
func (p *Promoter) eachAccess(visit func(v *ir.Value)) {
	for _, b := range p.f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpGet || v.Op == ir.OpSet {
				visit(v)
			}
		}
	}
}

// keepHandlerLocals keeps in memory whatever a handler touches, as Mono does. A local that is never
// live into a block is only a name for a value, and is left out.
func (p *Promoter) keepHandlerLocals() {
	p.eachAccess(func(v *ir.Value) {
		l := &p.locals[v.Local.ID]
		if p.scopes[v.Block.Scope.Index()].handler != nil && l.reads != 0 {
			l.inMemory = true
		}
	})
}

// keepFilterReads keeps in memory whatever a filter reads of other code's writes. Without a guard,
// no edge leads to where the filter really runs.
func (p *Promoter) keepFilterReads() {
	for _, l := range p.f.Locals {
		info := &p.locals[l.ID]
		for b := range p.blockLists.All(info.reads) {
			if !info.inMemory && p.filterOf(b) != nil && p.readsFromOutsideFilter(l, b) {
				info.inMemory = true
				p.c.RefusePromotion(l, eh.HandlerLocals)
			}
		}
	}
}

// readsFromOutsideFilter reports whether the read of l in b can come before any write in its filter.
func (p *Promoter) readsFromOutsideFilter(l *ir.Local, b *ir.Block) bool {
	entry := p.filterOf(b).Entry
	p.markWrites(l)
	p.unboundWalks()
	p.walkStamp++
	p.reachTop(b)
	for len(p.work) > 0 {
		if at := container.Pop(&p.work); at != entry {
			p.reachPreds(at)
		}
	}
	return p.blocks[entry.ID].liveIn == p.walkStamp
}

// keepFilterWrites keeps in memory what a filter writes for anyone but its own present run. Any
// throwing instruction may change such a local and then complete: a callee can replace the
// exception that the filter saw, and catch the new one.
func (p *Promoter) keepFilterWrites() {
	readers := make([]filterReaders, p.f.NumLocals())
	p.eachAccess(func(v *ir.Value) {
		if v.Op == ir.OpGet {
			readers[v.Local.ID].add(p.filterOf(v.Block))
		}
	})
	for _, l := range p.f.Locals {
		if p.isFilterWriteSeen(l, readers[l.ID]) {
			p.locals[l.ID].inMemory = true
			p.c.RefusePromotion(l, eh.HandlerLocals)
		}
	}
}

// filterReaders sums up where a local is read: in one filter, in none, or in several places.
type filterReaders struct {
	filter        *ir.Scope
	some, several bool
}

func (r *filterReaders) add(filter *ir.Scope) {
	r.several = r.several || r.some && r.filter != filter
	r.filter = filter
	r.some = true
}

func (p *Promoter) isFilterWriteSeen(l *ir.Local, readers filterReaders) bool {
	written := false
	for set := range p.setLists.All(p.locals[l.ID].sets) {
		filter := p.filterOf(set.Block)
		if filter == nil || !readers.some {
			continue
		}
		if readers.several || readers.filter != filter {
			return true
		}
		written = true
	}
	return written && p.isLiveAt(l, readers.filter.Entry)
}

func (p *Promoter) isLiveAt(l *ir.Local, b *ir.Block) bool {
	p.markWrites(l)
	p.writePlaces = p.writePlaces[:0]
	p.startWalk(l)
	p.walkTrueFlow()
	return p.blocks[b.ID].liveIn == p.walkStamp
}
