package reduce

import (
	"slices"

	"ehlab/pipeline/ir"
)

func eachBlock(editOf func(*module, *ir.Block) edit) finder {
	return func(m *module) (edits []edit) {
		for b := range m.blocks() {
			if e := editOf(m, b); e != nil {
				edits = append(edits, e)
			}
		}
		return edits
	}
}

func jumpTo(b, target *ir.Block) {
	b.Reopen()
	b.End(ir.OpJump, nil, target)
}

func leaveTo(b, target *ir.Block) {
	b.Reopen()
	b.End(ir.OpLeave, nil, target)
}

// foldBranches always takes the first edge, or always the last.
func foldBranches(side int) finder {
	return eachBlock(func(_ *module, b *ir.Block) edit {
		if op := b.Term().Op; op != ir.OpBranch && op != ir.OpSwitch {
			return nil
		}
		return func() { jumpTo(b, b.Succs[side*(len(b.Succs)-1)]) }
	})
}

// joinBlocks merges a block with its only successor, or steps over one that only jumps.
var joinBlocks = eachBlock(func(_ *module, b *ir.Block) edit {
	if b.Term().Op != ir.OpJump {
		return nil
	}
	return func() {
		switch term := b.Term(); {
		case term == nil || term.Op != ir.OpJump || b.Succs[0] == b:
		case len(b.Succs[0].Preds) == 1:
			b.Absorb()
		case len(b.Values) == 1 && !b.IsPad():
			for len(b.Preds) > 0 {
				b.Preds[0].Redirect(slices.Index(b.Preds[0].Succs, b), b.Succs[0])
			}
		case len(b.Succs[0].Values) == 1 && b.Succs[0].Term().Op == ir.OpLeave:
			leaveTo(b, b.Succs[0].Succs[0])
		}
	}
})

// endEarly ends a block with the shortest way out of its scope.
var endEarly = eachBlock(func(_ *module, b *ir.Block) edit {
	switch op := b.Term().Op; {
	case op == ir.OpReturn || op == ir.OpResume || op == ir.OpUnreachable:
		return nil
	case b.Scope == nil:
		return func() { endWith(b, ir.OpReturn, b.Func.Result) }
	case b.Scope.Kind == ir.ScopeFilter:
		return func() { endWith(b, ir.OpResume, ir.I32) }
	case b.Scope.Kind == ir.ScopeFinally || b.Scope.Kind == ir.ScopeFault:
		return func() { endWith(b, ir.OpResume, ir.Void) }
	}
	for _, other := range b.Func.Blocks {
		if other != b && other.Term().Op == ir.OpLeave && other.Scope.Region == b.Scope.Region {
			target := other.Succs[0]
			return func() { leaveTo(b, target) }
		}
	}
	return nil
})

func endWith(b *ir.Block, op ir.Op, operand ir.Type) {
	b.Reopen()
	if operand == ir.Void {
		b.End(op, nil)
	} else {
		b.End(op, b.Const(operand, 0))
	}
}

// throwByCheck turns a branch to a block that ends by throwing into a check.
func throwByCheck(m *module) (edits []edit) {
	for b := range m.blocks() {
		if b.Term().Op != ir.OpBranch {
			continue
		}
		for side, succ := range b.Succs {
			if succ.Term().Op == ir.OpThrow {
				edits = append(edits, func() { branchToCheck(b, side) })
			}
		}
	}
	return edits
}

func branchToCheck(b *ir.Block, throwingSide int) {
	term := b.Term()
	if term.Op != ir.OpBranch {
		return
	}
	condition := term.Args[0]
	if throwingSide == 1 {
		condition = b.Add(ir.OpCmp, ir.I32, condition, b.Const(condition.Type, 0))
	}
	b.Add(ir.OpCheck, ir.Void, condition).Imm = int64(ir.FaultOverflow)
	jumpTo(b, b.Succs[1-throwingSide])
}

func eachRegion(editsOf func(*module, *ir.Region) []edit) finder {
	return func(m *module) (edits []edit) {
		for _, f := range m.Funcs {
			for _, r := range f.Regions {
				edits = append(edits, editsOf(m, r)...)
			}
		}
		return edits
	}
}

// dissolve replaces r's guard with a jump to one of its parts. Scopes go stale, but the text does not record them.
func dissolve(r *ir.Region, into *ir.Block) {
	guard := r.Guard
	if guard.Region != r {
		return
	}
	for _, b := range guard.Func.Blocks {
		if b.Scope != nil && b.Scope.Region == r && b.Term().Op == ir.OpLeave {
			b.Term().Op = ir.OpJump
		}
	}
	jumpTo(guard, into)
}

var dropRegions = eachRegion(func(_ *module, r *ir.Region) []edit {
	try := r.Guard.Succs[0]
	return []edit{func() { dissolve(r, try) }}
})

// keepOnlyHandler runs a handler in the place of its whole region.
var keepOnlyHandler = eachRegion(func(m *module, r *ir.Region) (edits []edit) {
	for _, h := range r.Handlers {
		edits = append(edits, func() {
			for _, b := range r.Guard.Func.Blocks {
				if b.Scope == h && b.Term().Op == ir.OpResume {
					continueAfter(r, b)
				}
			}
			for _, v := range h.Entry.Values {
				if v.Op == ir.OpException {
					v.Reset(ir.OpNew)
					v.Sym = m.Class("Exception")
				}
			}
			dissolve(r, h.Entry)
		})
	}
	return edits
})

func continueAfter(r *ir.Region, resume *ir.Block) {
	for _, b := range r.Guard.Func.Blocks {
		if b.Scope != nil && b.Scope.Region == r && b.Term().Op == ir.OpLeave {
			jumpTo(resume, b.Succs[0])
			return
		}
	}
	resume.Reopen()
	resume.End(ir.OpUnreachable, nil)
}

// dropHandlers removes a catch with its filter, or only the filter.
var dropHandlers = eachRegion(func(_ *module, r *ir.Region) (edits []edit) {
	for i, h := range r.Handlers {
		doomed := []*ir.Scope{h}
		if i > 0 && r.Handlers[i-1].Kind == ir.ScopeFilter {
			doomed = append(doomed, r.Handlers[i-1])
		}
		edits = append(edits, func() { removeHandlers(r, doomed) })
	}
	return edits
})

func removeHandlers(r *ir.Region, doomed []*ir.Scope) {
	if len(r.Handlers) <= len(doomed) {
		return
	}
	for _, h := range doomed {
		if i := slices.Index(r.Handlers, h); i >= 0 {
			r.Handlers = slices.Delete(r.Handlers, i, i+1)
			r.Guard.RemoveEdge(1 + i)
		}
	}
}
