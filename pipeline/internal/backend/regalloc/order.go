package regalloc

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// scopeInfo is what the allocator knows of one scope.
type scopeInfo struct {
	// first and last are the ends of the list of the blocks directly in it, as IDs plus one.
	first, last int32
	// from and to delimit its part of the order, with the scopes inside. Only guards make that one piece.
	from, to int32
	filter   *ir.Scope // the innermost filter that is or holds the scope
	known    bool      // filter has been worked out
}

// orderBlocks puts each block after those that the machine can enter it from, except along back
// edges. Each region follows its guard in one piece, so that a try is one span of positions. The
// order has nothing to do with the final layout.
func (a *Allocator) orderBlocks() {
	a.scopes = mir.Cleared(a.scopes, len(a.f.Pads))
	a.order = a.order[:0]
	if len(a.f.Source.Regions) == 0 || a.f.Source.HasThrowEdges() {
		a.order = append(a.order, a.f.Blocks...)
		return
	}
	a.nextInScope = mir.Cleared(a.nextInScope, len(a.f.Blocks))
	for _, b := range a.f.Blocks {
		s := &a.scopes[b.Scope.Index()]
		if s.first == 0 {
			s.first = b.ID + 1
		} else {
			a.nextInScope[s.last-1] = b.ID + 1
		}
		s.last = b.ID + 1
	}
	a.orderScope(nil)
}

func (a *Allocator) orderScope(scope *ir.Scope) {
	s := &a.scopes[scope.Index()]
	s.from = int32(len(a.order))
	for next := s.first; next != 0; next = a.nextInScope[next-1] {
		b := a.f.Blocks[next-1]
		a.order = append(a.order, b)
		if b.Region == nil {
			continue
		}
		a.orderScope(b.Region.Try)
		for _, h := range b.Region.Handlers {
			a.orderScope(h)
		}
	}
	s.to = int32(len(a.order))
}

// filterAround is the innermost filter that is or holds scope; nil if there is none.
func (a *Allocator) filterAround(scope *ir.Scope) *ir.Scope {
	if scope == nil || scope.Kind == ir.ScopeFilter {
		return scope
	}
	s := &a.scopes[scope.ID]
	if !s.known {
		s.filter = a.filterAround(scope.Parent())
		s.known = true
	}
	return s.filter
}

func (a *Allocator) filterOf(v *value) *ir.Scope { return a.filterAround(v.block.Scope) }

func isGuard(b *mir.Block) bool { return b.Region != nil && b.Region.Guard != nil }

func isPad(b *mir.Block) bool { return b.Insts[0].Op == mir.Pad }

func isFilterPad(b *mir.Block) bool { return isPad(b) && b.Scope.Kind == ir.ScopeFilter }
