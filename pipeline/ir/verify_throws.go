package ir

import "slices"

// throwEdges checks, in a function without guards, that the edges take each exception where the
// regions say that it goes.
func (c *verifier) throwEdges() {
	if !c.f.HasThrowEdges() {
		return
	}
	c.findFlights()
	for _, b := range c.f.Blocks {
		if c.err != nil {
			return
		}
		c.throwEdge(b)
		if b.Term().Op == OpPick {
			c.pick(b)
		}
		if b.IsPad() || c.flightEnd[b.ID] != nil {
			c.arrivals(b)
		}
	}
}

// findFlights finds the blocks that run while an exception is on its way: each pick, and whatever
// jumps to a pick or a pad.
func (c *verifier) findFlights() {
	c.flightEnd = make([]*Block, c.f.NumBlocks())
	for _, end := range c.f.Blocks {
		if !end.IsPad() && end.Term().Op != OpPick {
			continue
		}
		c.flightEnd[end.ID] = end
		for work := []*Block{end}; len(work) > 0; work = work[1:] {
			b := work[0]
			for _, pred := range b.Preds {
				if pred.Term().Op == OpJump && pred.Succs[0] == b && !pred.IsPad() && c.flightEnd[pred.ID] == nil {
					c.flightEnd[pred.ID] = end
					work = append(work, pred)
				}
			}
		}
	}
}

// arrivals checks a pad, or a block on the way to one.
func (c *verifier) arrivals(b *Block) {
	for j, pred := range b.Preds {
		carriesException := b.In(j).IsThrow() || c.flightEnd[pred.ID] != nil && !pred.IsPad()
		c.require(carriesException, pred.Term(), "leads to a handler with no exception in flight")
		if b.In(j).Kind() == EdgeVirtual {
			c.require(len(b.Phis()) == 0, b.Values[0], "needs a copy on a virtual edge")
			c.require(b.IsPad() || len(b.Values) == 1 && b.Term().Op == OpPick, b.Values[0],
				"only a virtual edge leads to it, so it never runs")
		}
	}
	if b.IsPad() {
		return
	}
	for _, v := range b.Values {
		c.require(!v.MayThrow() && v.Op != OpCall && v.Op != OpCallIndirect, v, "may throw while an exception is on its way to a handler")
	}
}

func (c *verifier) throwEdge(b *Block) {
	first := slices.IndexFunc(b.Values, (*Value).raises)
	if first < 0 {
		return // an edge that is left over does no harm
	}
	thrower := b.Values[first]
	try := b.Scope.Try()
	switch {
	case try == nil:
		c.require(b.Landing() == nil, thrower, "has a throw edge, but is in no try")
	case b.Landing() == nil:
		c.fail(thrower, "may throw inside a try, but its block has no throw edge")
	default:
		c.require(c.regionLandedIn(b.Landing()) == try.Region, thrower, "its throw edge does not lead to the region around it")
	}
	if b.throwKind == EdgeUnwind {
		op := b.Term().Op
		endsBlock := thrower == b.Term() || first == len(b.Values)-2 && (op == OpJump || op == OpUnreachable)
		c.require(endsBlock, thrower, "has an unwind edge, but does not end its block")
	}
}

// regionLandedIn is the region that is the first to see an exception that arrives at b; nil if
// there is none, or if the exception would skip some of its handlers.
func (c *verifier) regionLandedIn(b *Block) *Region {
	end := c.flightEnd[b.ID]
	switch {
	case end == nil:
		return nil
	case !end.IsPad():
		return end.Region
	}
	if r := end.Scope.Region; len(r.Handlers) == 1 && (end.Scope.IsCleanup() || r.CatchesAll()) {
		return r
	}
	return nil
}

// pick checks that b has an edge to each handler of its region: real ones to the catches, in order,
// and virtual ones to the rest.
func (c *verifier) pick(b *Block) {
	targets := b.NormalSuccs()
	for _, h := range b.Region.Handlers {
		switch {
		case h.IsCleanup():
			c.fail(b.Term(), "names a region that has no catch")
		case b.IsVirtualEdge(h.Entry):
		case h.Kind == ScopeCatch && len(targets) > 0 && c.flightEnd[targets[0].ID] == h.Entry:
			targets = targets[1:]
		default:
			c.fail(b.Term(), "has no edge to its %s", h.Kind)
		}
	}
	c.require(len(targets) == 0, b.Term(), "has an edge to something other than a handler")
}

// guardlessRegion is what region checks of a region without a guard.
func (c *verifier) guardlessRegion(r *Region) {
	entry := c.f.Entry().Term()
	c.require(len(r.Handlers) > 0, entry, "a region has no handler")
	for i, h := range r.Handlers {
		c.handlerOrder(r, i, entry)
		if h.IsCleanup() && (!c.isListed(r.body) || r.body.Scope != h) {
			c.fail(entry, "the %s of region %d has lost its body", h.Kind, r.ID)
			return
		}
		if h.Entry == nil && h.Kind == ScopeFinally {
			continue
		}
		if !c.isListed(h.Entry) || h.Entry.Scope != h {
			c.fail(entry, "the %s of region %d has lost its pad", h.Kind, r.ID)
			return
		}
		if h.IsCleanup() {
			c.require(h.Entry.Term().Op == OpJump && h.Entry.Succs[0] == r.body, h.Entry.Term(), "a finally's pad must jump to its body")
		}
	}
}
