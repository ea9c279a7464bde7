package pass

import (
	"cmp"
	"slices"

	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/ir"
)

// This file does for Copy the bookkeeping that our IR needs and no encoding does: a pad, a filter, a
// continuation or an unwinding arm belongs to one region or leave, so a copy of that gets its own.
// It does the same under every encoding, and never adds the body of a try, catch or finally. If the
// graph left a part of one out, the two regions share that part, and the verifier judges.

// selection is the blocks and regions to copy.
type selection struct {
	blocks  []*ir.Block
	has     map[*ir.Block]bool
	regions []*ir.Region
}

func selectWithRoles(blocks []*ir.Block) *selection {
	s := &selection{has: map[*ir.Block]bool{}}
	for _, b := range blocks {
		s.add(b)
	}
	for i := 0; i < len(s.blocks); i++ {
		b := s.blocks[i]
		if b.Continuation != nil {
			s.addHead(b.Continuation)
		}
		r := b.Region
		if b.IsPad() {
			r = b.Scope.Region
		}
		if r != nil && (r.Guard == nil || s.has[r.Guard]) && !slices.Contains(s.regions, r) {
			s.addRegion(b.Func, r)
		}
	}
	return s
}

func (s *selection) add(b *ir.Block) {
	if !s.has[b] {
		s.has[b] = true
		s.blocks = append(s.blocks, b)
	}
}

// addHead adds as little of b as keeps its role, and leaves the rest in a block of its own.
func (s *selection) addHead(b *ir.Block) {
	isCleanupPad := b.IsPad() && b.Scope.IsCleanup()
	if !s.has[b] && !isCleanupPad {
		length := 0
		for i, v := range b.Values {
			if Anchored(v) {
				length = i + 1
			}
		}
		edit.SplitAt(b, length)
	}
	s.add(b)
}

func (s *selection) addRegion(f *ir.Func, r *ir.Region) {
	s.regions = append(s.regions, r)
	for _, h := range r.Handlers {
		if h.Kind == ir.ScopeFilter {
			s.addFilter(h)
		} else if h.Entry != nil {
			s.addHead(h.Entry)
		}
	}
	for _, b := range f.Blocks {
		if b.Region == r {
			s.add(b)
		}
	}
}

func (s *selection) addFilter(filter *ir.Scope) {
	seen := map[*ir.Block]bool{}
	for work := []*ir.Block{filter.Entry}; len(work) > 0; work = work[1:] {
		b := work[0]
		if ends := b.Scope == filter && b.Term().Op == ir.OpResume; !seen[b] && !ends {
			work = append(work, b.Succs...)
		}
		seen[b] = true
		s.add(b)
	}
}

// copyRegions makes the second regions, and puts the twins in them.
func (k *Copy) copyRegions(s *selection) {
	var copies []*ir.Region
	for _, r := range s.regions {
		twin := k.c.f.CopyRegion(r, k.Twin)
		k.scopes[r.Try] = twin.Try
		for i, h := range r.Handlers {
			k.scopes[h] = twin.Handlers[i]
		}
		copies = append(copies, twin)
	}
	for _, r := range copies {
		r.Outer = k.scope(r.Outer)
	}
	for _, b := range s.blocks {
		twin := k.twins[b]
		twin.Scope = k.scope(b.Scope)
		twin.Continuation = k.Twin(b.Continuation)
		if b.Region != nil {
			twin.Region = k.scope(b.Region.Try).Region
		}
	}
}

func (k *Copy) scope(s *ir.Scope) *ir.Scope { return cmp.Or(k.scopes[s], s) }

// followThrowEdge puts a block whose throw edge now leads to a second region in that region's try.
func (k *Copy) followThrowEdge(b *ir.Block) {
	if hasRole := b.Region != nil || b.IsPad() || b.IsCleanupBody(); !hasRole {
		b.Scope = k.scope(b.Scope.Try())
	}
}
