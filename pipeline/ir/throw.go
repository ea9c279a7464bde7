package ir

import "slices"

// An encoding may do without guards, and start an exception's edge at the code that throws. Every
// block that may throw inside a try then has one throw edge, to the landing of the innermost
// region around it. The landing is the region's pad if it has just one that always runs, and
// otherwise a block that ends in a pick.
//
//	b1:                              b1:
//	  %x = call @f()                   %x = call @f()
//	  jump b2 unwind pad               %y = call @g(%x)
//	b2:                                jump b3 unwind ~pad
//	  %y = call @g(%x)
//	  jump b3 unwind pad
//
// On the left the edges are unwind edges. On the right the edge is virtual, and stands for every
// instruction of its block that may throw. Either way it leaves the block at the first of them:
// %x, and whatever the call proves, do not hold along it.

// HasThrowEdges reports whether f has regions, and they have no guards.
func (f *Func) HasThrowEdges() bool { return len(f.Regions) > 0 && f.Regions[0].Guard == nil }

// AddThrowEdge gives b, which has none, a throw edge. The kind is EdgeUnwind or EdgeVirtual. The
// caller extends the phis of landing.
func (b *Block) AddThrowEdge(landing *Block, kind EdgeKind) {
	b.insertEdge(len(b.RealSuccs()), landing)
	b.throwKind = kind
	if kind == EdgeVirtual {
		b.virtual++
	}
}

// IsThrow reports whether e is its block's throw edge.
func (e Edge) IsThrow() bool { return e.From.throwKind != EdgeNormal && e == e.From.ThrowEdge() }

// ThrowEdge is b's throw edge. It must have one.
func (b *Block) ThrowEdge() Edge { return b.Out(len(b.NormalSuccs())) }

// Landing is the target of b's throw edge; nil if it has none.
func (b *Block) Landing() *Block {
	switch b.throwKind {
	case EdgeUnwind:
		return b.Succs[len(b.Succs)-int(b.virtual)-1]
	case EdgeVirtual:
		return b.Succs[len(b.Succs)-int(b.virtual)]
	}
	return nil
}

// Site is the instruction at which b's unwind edge starts: its terminator, or the one before that.
// It is nil if b has no such edge, or if the instruction has been removed or can no longer throw.
func (b *Block) Site() *Value {
	if b.throwKind != EdgeUnwind || b.Term() == nil {
		return nil
	}
	for _, v := range b.Values[max(0, len(b.Values)-2):] {
		if v.raises() {
			return v
		}
	}
	return nil
}

// NextInLine is the block that goes on where b had to end for its unwind edge or its failing arm; nil if
// b has neither, or if other blocks lead there too.
func (b *Block) NextInLine() *Block {
	var next *Block
	switch {
	case len(b.Succs) != 2:
	case b.throwKind == EdgeUnwind && b.Term().Op == OpJump:
		next = b.Succs[0]
	case b.FailingArm() != nil:
		next = b.Succs[1]
	}
	if next == nil || len(next.Preds) != 1 {
		return nil
	}
	return next
}

// ContinuesLine reports whether b is the NextInLine of its predecessor.
func (b *Block) ContinuesLine() bool { return len(b.Preds) == 1 && b.Preds[0].NextInLine() == b }

// MayThrow reports whether an exception can come out of b, be it new or one that b passes on.
func (b *Block) MayThrow() bool {
	for i := len(b.Values) - 1; i >= 0; i-- { // from the end, where a site would be
		if b.Values[i].raises() {
			return true
		}
	}
	return false
}

// FirstThrow is the index in Values at which b's throw edge leaves it. It is len(Values) if b has no
// throw edge, or nothing in it throws.
func (b *Block) FirstThrow() int {
	first := len(b.Values)
	switch b.throwKind {
	case EdgeUnwind:
		first = max(0, first-2)
	case EdgeVirtual:
		first = 0
	}
	for first < len(b.Values) && !b.Values[first].raises() {
		first++
	}
	return first
}

func (v *Value) raises() bool {
	if v.Op == OpPick {
		return !v.Block.Region.CatchesAll()
	}
	return v.MayThrow() || v.Op == OpUnwind
}

// RemoveGuards turns every guard into a jump, and every leave that runs no finally. The caller
// adds the throw edges, which alone lead to the handlers from then on.
func (f *Func) RemoveGuards() {
	for _, r := range f.Regions {
		if r.Handlers[0].IsCleanup() {
			r.body = r.FinallyBody()
		}
		for range r.Handlers {
			r.Guard.RemoveEdge(len(r.Guard.Succs) - 1)
		}
		r.Guard.Term().Reset(OpJump)
		r.Guard.Region = nil
		r.Guard = nil
	}
	for _, b := range f.Blocks {
		if b.Term().Op == OpLeave && !b.LeavesThroughFinally() {
			b.Term().Reset(OpJump)
		}
	}
}

// RemoveRegions forgets regions to whose handlers no exception leads any more. What is left of
// their code comes to lie in the scope around them, and their leaves become jumps.
func (f *Func) RemoveRegions(regions []*Region) {
	f.dissolve(regions)
	removed := make([]bool, f.NumRegions())
	for _, r := range regions {
		removed[r.ID] = true
	}
	f.Regions = slices.DeleteFunc(f.Regions, func(r *Region) bool { return removed[r.ID] })
	f.graphVersion++
}

func (f *Func) dissolve(regions []*Region) {
	if len(regions) == 0 {
		return
	}
	dissolved := make([]bool, f.NumRegions())
	for _, r := range regions {
		dissolved[r.ID] = true
	}
	for _, b := range f.Blocks {
		if b.Scope == nil || !dissolved[b.Scope.Region.ID] {
			continue
		}
		if term := b.Term(); term != nil && term.Op == OpLeave {
			term.Reset(OpJump)
			b.Continuation = nil
		}
		b.Scope = survivor(b.Scope, dissolved)
	}
	for _, r := range f.Regions {
		r.Outer = survivor(r.Outer, dissolved)
	}
}

// survivor is the innermost scope around s whose region is not dissolved. It shortens the way for
// the next search.
func survivor(s *Scope, dissolved []bool) *Scope {
	found := s
	for found != nil && dissolved[found.Region.ID] {
		found = found.Parent()
	}
	for s != found {
		parent := s.Parent()
		s.Region.Outer = found
		s = parent
	}
	return found
}
