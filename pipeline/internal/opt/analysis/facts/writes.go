package facts

import (
	"slices"

	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/ir"
)

// findWrites is an interprocedural mod analysis: it finds the memory that a call of each function
// may change, itself or through its callees.
func (p *Program) findWrites(bodies []*ir.Func) {
	for _, f := range bodies {
		for _, b := range f.Blocks {
			// A function's own frame is nothing to its callers.
			p.funcs[f].addWrites(p.BlockWrites(b) &^ alias.Frame)
		}
	}
	for _, f := range bodies {
		for _, b := range f.Blocks {
			if b.Scope.Filter() != nil {
				p.FilterWrites |= p.BlockWrites(b) | alias.Frame
			}
		}
	}
	// A callee whose finally replaces an exception can return after its callers' filters have run.
	for _, f := range bodies {
		if slices.ContainsFunc(f.Regions, func(r *ir.Region) bool { return r.Handlers[0].IsCleanup() }) {
			p.funcs[f].addWrites(p.FilterWrites)
		}
	}
}

// addWrites adds set to f and to all that call it. Sets only grow, so it ends on a cycle of calls too.
func (f *Func) addWrites(set alias.Set) {
	added := set &^ f.writes
	if added == 0 {
		return
	}
	f.writes |= set
	for _, caller := range f.Callers {
		caller.addWrites(set)
	}
}

// Writes is what v may change. p may be nil.
func (p *Program) Writes(v *ir.Value) alias.Set {
	switch v.Op {
	case ir.OpStore, ir.OpCopy, ir.OpZero:
		return alias.PlaceOf(v).Written()
	case ir.OpCall, ir.OpCallIndirect:
		if callee := p.Callee(v); callee != nil {
			return callee.writes
		}
		return alias.All
	case ir.OpCatchCopy:
		return alias.Frame
	case ir.OpCopyValue, ir.OpRethrow, ir.OpDestroy, ir.OpEndCatch:
		return alias.All // a count, and whatever a deinit writes
	}
	return 0
}

func (p *Program) BlockWrites(b *ir.Block) (set alias.Set) {
	for _, v := range b.Values {
		set |= p.Writes(v)
		if set == alias.All {
			break
		}
	}
	return set
}
