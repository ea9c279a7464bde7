package reduce

import (
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/pipeline/ir"
)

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
	return func(m *module, offer func(edit)) {
		for _, b := range m.blocks() {
			if op := b.Term().Op; op == ir.OpBranch || op == ir.OpSwitch {
				offer(func() { jumpTo(b, b.Succs[side*(len(b.Succs)-1)]) })
			}
		}
	}
}

// joinBlocks merges a block with its only successor, or steps over one that only jumps.
func joinBlocks(m *module, offer func(edit)) {
	for _, b := range m.blocks() {
		if b.Term().Op == ir.OpJump {
			offer(func() { join(b) })
		}
	}
}

func join(b *ir.Block) {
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

// endEarly ends a block with the shortest way out of its scope.
func endEarly(m *module, offer func(edit)) {
	for _, b := range m.blocks() {
		switch op := b.Term().Op; {
		case op == ir.OpReturn || op == ir.OpResume || op == ir.OpUnreachable:
		case b.Scope == nil:
			offer(func() { endWith(b, ir.OpReturn, b.Func.Result) })
		case b.Scope.Kind == ir.ScopeFilter:
			offer(func() { endWith(b, ir.OpResume, ir.I32) })
		case b.Scope.Kind == ir.ScopeFinally || b.Scope.Kind == ir.ScopeFault:
			offer(func() { endWith(b, ir.OpResume, ir.Void) })
		default:
			if others := lists.Filter(leaves(b.Scope.Region), func(other *ir.Block) bool { return other != b }); len(others) > 0 {
				target := others[0].Succs[0]
				offer(func() { leaveTo(b, target) })
			}
		}
	}
}

// leaves lists the blocks that end by leaving a part of r.
func leaves(r *ir.Region) []*ir.Block {
	return lists.Filter(r.Guard.Func.Blocks, func(b *ir.Block) bool {
		return b.Scope != nil && b.Scope.Region == r && b.Term().Op == ir.OpLeave
	})
}

func endWith(b *ir.Block, op ir.Op, operand ir.Type) {
	b.Reopen()
	if operand == ir.Void {
		b.End(op, nil)
	} else {
		b.End(op, b.Const(operand, 0))
	}
}

// throwByCheck turns a branch to a block that ends by throwing into a check.
func throwByCheck(m *module, offer func(edit)) {
	for _, b := range m.blocks() {
		if b.Term().Op != ir.OpBranch {
			continue
		}
		for side, succ := range b.Succs {
			if succ.Term().Op == ir.OpThrow {
				offer(func() { branchToCheck(b, side) })
			}
		}
	}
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

// dissolve replaces r's guard with a jump to one of its parts. Scopes go stale, but the text does not record them.
func dissolve(r *ir.Region, into *ir.Block) {
	if r.Guard.Region != r {
		return
	}
	for _, b := range leaves(r) {
		b.Term().Op = ir.OpJump
	}
	jumpTo(r.Guard, into)
}

func dropRegions(m *module, offer func(edit)) {
	for _, r := range m.regions() {
		try := r.Guard.Succs[0]
		offer(func() { dissolve(r, try) })
	}
}

// keepOnlyHandler runs a handler in the place of its whole region.
func keepOnlyHandler(m *module, offer func(edit)) {
	for _, r := range m.regions() {
		for _, h := range r.Handlers {
			offer(func() {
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
	}
}

func continueAfter(r *ir.Region, resume *ir.Block) {
	if exits := leaves(r); len(exits) > 0 {
		jumpTo(resume, exits[0].Succs[0])
	} else {
		endWith(resume, ir.OpUnreachable, ir.Void)
	}
}

// dropHandlers removes a catch with its filter, or only the filter.
func dropHandlers(m *module, offer func(edit)) {
	for _, r := range m.regions() {
		for i, h := range r.Handlers {
			doomed := []*ir.Scope{h}
			if i > 0 && r.Handlers[i-1].Kind == ir.ScopeFilter {
				doomed = append(doomed, r.Handlers[i-1])
			}
			offer(func() { removeHandlers(r, doomed) })
		}
	}
}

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
