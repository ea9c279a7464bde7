package opt

import (
	"slices"

	"ehlab/pipeline/ir"
)

// findWrites is an interprocedural mod analysis: it finds the memory that a call of each function
// may change, itself or through its callees.
func (p *Facts) findWrites(bodies []*ir.Func) {
	for _, f := range bodies {
		for _, b := range f.Blocks {
			// A function's own frame is nothing to its callers.
			p.funcs[f].addWrites(p.blockWrites(b) &^ frameMemory)
		}
	}
	for _, f := range bodies {
		for _, b := range f.Blocks {
			if enclosingFilter(b.Scope) != nil {
				p.filterWrites |= p.blockWrites(b) | frameMemory
			}
		}
	}
	// A callee whose finally replaces an exception can return after its callers' filters have run.
	for _, f := range bodies {
		if slices.ContainsFunc(f.Regions, func(r *ir.Region) bool { return r.Handlers[0].IsCleanup() }) {
			p.funcs[f].addWrites(p.filterWrites)
		}
	}
}

// addWrites adds set to f and to all that call it. Sets only grow, so it ends on a cycle of calls too.
func (f *funcFacts) addWrites(set memorySet) {
	added := set &^ f.writes
	if added == 0 {
		return
	}
	f.writes |= set
	for _, caller := range f.callers {
		caller.addWrites(set)
	}
}

// enclosingFilter is the innermost filter that is s or holds it; nil if there is none.
func enclosingFilter(s *ir.Scope) *ir.Scope {
	for s != nil && s.Kind != ir.ScopeFilter {
		s = s.Parent()
	}
	return s
}
