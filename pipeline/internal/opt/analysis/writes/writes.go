// Package writes sums up the memory that a scope, a loop or the way into a block may change.
package writes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Summary sums up, for one run of a pass, what each scope and loop may write. Each table is made
// when first asked for.
type Summary struct {
	c      *unit.Context
	scopes []alias.Set // with the regions inside
	loops  []alias.Set // with the loops inside
}

// Reset starts a run of a pass.
func (e *Summary) Reset(c *unit.Context) {
	e.c = c
	e.scopes = e.scopes[:0]
	e.loops = e.loops[:0]
}

// beforeHandler is what may be written on the way to the handler h that no edge shows: by filters
// and, if the edge comes from a guard, by the whole try.
func (e *Summary) beforeHandler(h *ir.Scope) alias.Set {
	set := e.ofOuterFilters(h) | e.ofFilters(h.Region)
	if h.Region.Guard != nil {
		set |= e.OfScope(h.Region.Try)
	}
	return set
}

func (e *Summary) ofFilters(r *ir.Region) (set alias.Set) {
	for _, h := range r.Handlers {
		if h.Kind == ir.ScopeFilter {
			set |= e.OfScope(h)
		}
	}
	return set
}

// UnseenOnEntry is what may be written on the way into b that no edge shows.
func (e *Summary) UnseenOnEntry(b *ir.Block) alias.Set {
	switch {
	case b.IsPad():
		return e.beforeHandler(b.Scope)
	case b.Term().Op == ir.OpPick:
		return e.ofFilters(b.Region)
	}
	return 0
}

// unseenInLoop asks for what a loop that holds b writes in no block of its own.
func (e *Summary) unseenInLoop(b *ir.Block) (set alias.Set) {
	if !b.IsPad() && b.Term().Op != ir.OpPick {
		return 0
	}
	safeguard := eh.HandlerLoops
	if b.Func.HasThrowEdges() {
		safeguard = eh.HandlerMemory // the edges put all of the try in the loop, but no filter
	}
	e.c.Ledger.Ask(safeguard, func() { set = e.UnseenOnEntry(b) })
	return set
}

// ofOuterFilters is what the filters further out, the callers' too, may write before h runs. The
// search stops at a catch, so they run only before a finally or fault.
func (e *Summary) ofOuterFilters(h *ir.Scope) alias.Set {
	if !h.IsCleanup() {
		return 0
	} else if e.c.Program == nil {
		return alias.All
	}
	return e.c.Program.FilterWrites
}

func (e *Summary) OfScope(s *ir.Scope) alias.Set {
	if len(e.scopes) > 0 {
		return e.scopes[s.ID]
	}
	sets := container.Zeroed(&e.scopes, e.c.Func.NumScopes())
	for _, b := range e.c.Func.Blocks {
		if b.Scope != nil && sets[b.Scope.ID] != alias.All {
			sets[b.Scope.ID] |= e.c.Program.BlockWrites(b)
		}
	}
	for _, r := range slices.Backward(e.c.RegionsOutsideIn()) {
		outer := &sets[r.Outer.Index()]
		*outer |= sets[r.Try.ID]
		for _, h := range r.Handlers {
			*outer |= sets[h.ID] | e.ofOuterFilters(h)
		}
	}
	return sets[s.ID]
}

// OfLoop counts the whole try of each handler in l: a block that can only throw, or return, is in
// no loop by its edges, and yet runs in each round.
func (e *Summary) OfLoop(l *flow.Loop) alias.Set {
	if len(e.loops) > 0 {
		return e.loops[l.Index]
	}
	forest := e.c.Loops()
	sets := container.Zeroed(&e.loops, len(forest.All()))
	for _, b := range e.c.Func.Blocks {
		if loop := forest.Innermost(b); loop != nil {
			sets[loop.Index] |= e.c.Program.BlockWrites(b)
			sets[loop.Index] |= e.unseenInLoop(b)
			if e.c.StatedEntry(b).Writes || e.c.StatedExit(b).Writes {
				sets[loop.Index] = alias.All
			}
		}
	}
	for _, loop := range forest.All() {
		if loop.Parent != nil {
			sets[loop.Parent.Index] |= sets[loop.Index]
		}
	}
	return sets[l.Index]
}
