package opt

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// effects sums up, for one run of a pass, what each scope and loop may write. Each table is made
// when first asked for.
type effects struct {
	c      *Context
	scopes []memorySet // with the regions inside
	loops  []memorySet // with the loops inside
}

func (e *effects) reset(c *Context) {
	e.c = c
	e.scopes = e.scopes[:0]
	e.loops = e.loops[:0]
}

// beforeHandler is what may be written on the way to the handler h that no edge shows: by filters
// and, if the edge comes from a guard, by the whole try.
func (e *effects) beforeHandler(h *ir.Scope) memorySet {
	set := e.ofOuterFilters(h) | e.ofFilters(h.Region)
	if h.Region.Guard != nil {
		set |= e.ofScope(h.Region.Try)
	}
	return set
}

func (e *effects) ofFilters(r *ir.Region) (set memorySet) {
	for _, h := range r.Handlers {
		if h.Kind == ir.ScopeFilter {
			set |= e.ofScope(h)
		}
	}
	return set
}

// unseenOnEntry is what may be written on the way into b that no edge shows.
func (e *effects) unseenOnEntry(b *ir.Block) memorySet {
	switch {
	case b.IsPad():
		return e.beforeHandler(b.Scope)
	case b.Term().Op == ir.OpPick:
		return e.ofFilters(b.Region)
	}
	return 0
}

// unseenInLoop asks for what a loop that holds b writes in no block of its own.
func (e *effects) unseenInLoop(b *ir.Block) (set memorySet) {
	if !b.IsPad() && b.Term().Op != ir.OpPick {
		return 0
	}
	safeguard := eh.HandlerLoops
	if b.Func.HasThrowEdges() {
		safeguard = eh.HandlerMemory // the edges put all of the try in the loop, but no filter
	}
	e.c.Ledger.Ask(safeguard, func() { set = e.unseenOnEntry(b) })
	return set
}

// ofOuterFilters is what the filters further out, the callers' too, may write before h runs. The
// search stops at a catch, so they run only before a finally or fault.
func (e *effects) ofOuterFilters(h *ir.Scope) memorySet {
	if !h.IsCleanup() {
		return 0
	} else if e.c.Program == nil {
		return allMemory
	}
	return e.c.Program.filterWrites
}

func (e *effects) ofScope(s *ir.Scope) memorySet {
	if len(e.scopes) > 0 {
		return e.scopes[s.ID]
	}
	sets := zeroed(&e.scopes, e.c.f.NumScopes())
	for _, b := range e.c.f.Blocks {
		if b.Scope != nil && sets[b.Scope.ID] != allMemory {
			sets[b.Scope.ID] |= e.c.Program.blockWrites(b)
		}
	}
	for _, r := range slices.Backward(e.c.regionsOutsideIn()) {
		outer := &sets[r.Outer.Index()]
		*outer |= sets[r.Try.ID]
		for _, h := range r.Handlers {
			*outer |= sets[h.ID] | e.ofOuterFilters(h)
		}
	}
	return sets[s.ID]
}

// ofLoop counts the whole try of each handler in l: a block that can only throw, or return, is in
// no loop by its edges, and yet runs in each round.
func (e *effects) ofLoop(l *flow.Loop) memorySet {
	if len(e.loops) > 0 {
		return e.loops[l.Index]
	}
	forest := e.c.Loops()
	sets := zeroed(&e.loops, len(forest.All()))
	for _, b := range e.c.f.Blocks {
		if loop := forest.Innermost(b); loop != nil {
			sets[loop.Index] |= e.c.Program.blockWrites(b)
			sets[loop.Index] |= e.unseenInLoop(b)
		}
	}
	for _, loop := range forest.All() {
		if loop.Parent != nil {
			sets[loop.Parent.Index] |= sets[loop.Index]
		}
	}
	return sets[l.Index]
}
