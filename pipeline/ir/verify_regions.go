package ir

import "slices"

func (c *verifier) regions() {
	live := make([]bool, c.f.NumRegions())
	for _, r := range c.f.Regions {
		live[r.ID] = true
		switch {
		case r.Guard == nil && c.f.Encoded && c.f.HasThrowEdges():
			c.guardlessRegion(r)
		case c.f.HasThrowEdges() || !c.isListed(r.Guard) || r.Guard.Region != r || r.Guard.Term().Op != OpGuard:
			c.fail(c.f.Entry().Term(), "region %d has lost its guard", r.ID)
		default:
			c.region(r)
		}
		if c.err != nil {
			return
		}
	}
	c.require(c.f.Entry().Scope == nil, c.f.Entry().Term(), "the entry block is inside a region")
	for _, b := range c.f.Blocks {
		term := b.Term()
		c.require(b.Scope == nil || live[b.Scope.Region.ID], term, "is in a region that was removed")
		namesRegion := term.Op == OpGuard || term.Op == OpDispatch || term.Op == OpUnwind || term.Op == OpPick
		c.require(!namesRegion || b.Region != nil && live[b.Region.ID], term, "names no region")
		c.require(term.Op != OpPick || c.f.HasThrowEdges(), term, "names a region that has a guard")
	}
	claimed := make([]bool, c.f.NumBlocks())
	for _, b := range c.f.Blocks {
		if c.err == nil {
			c.placement(b)
		}
		if c.err == nil {
			c.continuation(b, claimed)
			c.crossings(b)
		}
	}
}

func (c *verifier) region(r *Region) {
	guard, edges := r.Guard.Term(), r.Guard.VirtualSuccs()
	c.require(r.Outer == r.Guard.Scope, guard, "the region's outer scope is not its guard's")
	c.require(len(r.Handlers) > 0, guard, "has no handler")
	for i, h := range r.Handlers {
		if i >= len(edges) || edges[i] != h.Entry || h.Entry.Scope != h || h.Region != r {
			c.fail(guard, "has no edge to its %s, which would be a dominator root", h.Kind)
			return
		}
		c.handlerOrder(r, i, guard)
		for _, pred := range h.Entry.Preds {
			c.require(!slices.Contains(pred.RealSuccs(), h.Entry), pred.Term(), "jumps to the entry of a handler")
		}
		c.require(len(h.Entry.Phis()) == 0, h.Entry.Values[0], "a landing pad has a phi")
		if c.f.Encoded && h.Kind == ScopeFinally {
			c.require(h.Entry.Term().Op == OpJump, h.Entry.Term(), "a finally's pad must jump to its body")
		}
	}
	c.require(len(edges) == len(r.Handlers), guard, "has a virtual edge to something other than a handler")
	if c.f.Encoded {
		c.require(len(r.Guard.Values) == 1, guard, "is not alone in its block")
	}
}

func (c *verifier) handlerOrder(r *Region, i int, at *Value) {
	h := r.Handlers[i]
	c.require(!h.IsCleanup() || len(r.Handlers) == 1, at, "a finally or fault must be its region's only handler")
	c.require(h.Kind != ScopeFilter || i+1 < len(r.Handlers) && r.Handlers[i+1].Kind == ScopeCatch, at, "a filter has no catch")
}

// placement checks that b's terminator may stand in b's scope.
func (c *verifier) placement(b *Block) {
	term, in := b.Term(), func(kinds ...ScopeKind) bool { return b.Scope != nil && slices.Contains(kinds, b.Scope.Kind) }
	switch term.Op {
	case OpReturn:
		c.require(b.Scope == nil || c.f.HasThrowEdges(), term, "is inside a region; leave it first")
	case OpLeave:
		c.require(in(ScopeTry, ScopeCatch), term, "is not directly inside a try or a catch")
	case OpResume:
		c.require(in(ScopeFinally, ScopeFault, ScopeFilter), term, "is not directly inside a finally, fault or filter")
		c.require(in(ScopeFilter) == (len(term.Args) == 1), term, "takes a verdict in a filter, and nothing elsewhere")
	case OpDispatch, OpUnwind, OpPick:
		c.require(b.Scope == b.Region.Outer, term, "is not directly outside its region")
	}
	for _, v := range b.Values {
		if v.Op == OpException {
			c.require(b.IsPad() && in(ScopeCatch, ScopeFilter), v, "is not in the first block of a catch or filter")
		}
		for s := b.Scope; v.Op == OpAlloca && s != nil; s = s.Parent() {
			c.require(s.Kind != ScopeFilter, v, "is inside a filter, whose stack does not outlive it")
		}
	}
}

func (c *verifier) continuation(b *Block, claimed []bool) {
	term, next := b.Term(), b.Continuation
	throughFinally := b.LeavesThroughFinally()
	if c.f.Encoded && throughFinally {
		body := b.Scope.Region.FinallyBody()
		c.require(b.Succs[0] == next || b.Succs[0] == body, term, "leads neither to its continuation nor to the finally's body")
		c.require(b.Succs[0] == body || len(body.Phis()) == 0, term, "enters the finally unseen, but its body has a phi")
	}
	if next == nil {
		return
	}
	if !throughFinally || !c.isListed(next) {
		c.fail(term, "has a continuation that was removed, or runs no finally")
		return
	}
	c.require(!claimed[next.ID], term, "shares its continuation")
	c.require(len(next.Preds) == 1 || isDualContinuation(next, b), term,
		"its continuation must have one predecessor, or the leave and the finally's resume")
	c.require(next.Scope == b.Scope.Parent() || c.f.HasThrowEdges(), term, "its continuation is not directly outside the region")
	claimed[next.ID] = true
}

func isDualContinuation(next, leave *Block) bool {
	isResume := func(b *Block) bool { return b.Term().Op == OpResume && b.Scope == leave.Scope.Region.Handlers[0] }
	return len(next.Preds) == 2 && slices.Contains(next.Preds, leave) && slices.ContainsFunc(next.Preds, isResume)
}

// crossings checks that only guards enter regions, and only leaves and resumes go out of them.
// Without guards a jump may cross a region's edge: the throw edges say what is protected.
func (c *verifier) crossings(b *Block) {
	if c.f.HasThrowEdges() {
		return
	}
	for i, succ := range b.RealSuccs() {
		c.require(succ.Scope == c.f.scopeAfter(b, b.Scope, i), b.Term(),
			"its target is in another scope; enter a region by guard, and go out of it by leave, one region at a time")
	}
}
