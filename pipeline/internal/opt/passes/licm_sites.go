package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// siteMover is the part of licm that takes a check's throw edge out of the loop with it. The handler
// must then be given what the loop's first round would have given it.
//
//	head: %i = phi(pre: 0, ...)             pre:  nullcheck %a;  jump head unwind pad
//	      nullcheck %a                =>    head: %i = phi(pre: 0, ...)
//	      jump body unwind pad              pad:  phi(pre: 0, ...)
//	pad:  phi(head: %i, ...)
type siteMover struct {
	moved []movedSite
	// checkedAhead holds the null checks and lengths that stand after a moved site in its preheader.
	checkedAhead []*ir.Value
	// outlives marks, by ID, the values of loops that are used outside them after an exception.
	// It is nil until a site asks.
	outlives []bool
}

type movedSite struct {
	check  *ir.Value
	from   *ir.Block
	header *ir.Block
	// isBranch tells that check only stands in for from's branch, until the walk is over.
	isBranch bool
	// carried holds the header's phis that the handler uses with no phi of its own.
	carried []*ir.Value
}

func (m *siteMover) hasMovedSite(preheader *ir.Block) bool {
	return len(m.moved) > 0 && slices.ContainsFunc(m.moved, func(s movedSite) bool { return s.check.Block == preheader })
}

// canMoveEdge takes a throw edge, or the edge to a failing arm. It reports whether all that the handler
// needs of l is known before l starts.
func (h *hoister) canMoveEdge(e ir.Edge, l *flow.Loop, round *firstRound) bool {
	h.c.Apply(eh.ThrowEdges)
	if h.forest.Contains(l, e.To()) {
		return false
	}
	if h.outlives == nil {
		h.findOutliving()
	}
	isKnownAhead := func(v *ir.Value) bool {
		return !h.forest.Contains(l, v.Block) || v.Op == ir.OpPhi && v.Block == l.Header && e.Kind() != ir.EdgeVirtual
	}
	for _, phi := range e.To().Phis() {
		if !isKnownAhead(phi.Args[e.PredIndex()]) {
			return false
		}
	}
	return !slices.ContainsFunc(round.passed, func(v *ir.Value) bool { return h.outlives[v.ID] && !isKnownAhead(v) })
}

func (h *hoister) findOutliving() {
	f := h.c.Func
	h.outlives = make([]bool, f.NumValues())
	afterThrow := make([]bool, f.NumBlocks())
	var work []*ir.Block
	for _, b := range f.Blocks {
		if landing := b.Landing(); landing != nil {
			work = append(work, landing)
		} else if arm := b.FailingArm(); arm != nil {
			work = append(work, arm)
		}
	}
	for len(work) > 0 {
		b := container.Pop(&work)
		if afterThrow[b.ID] {
			continue
		}
		afterThrow[b.ID] = true
		work = append(work, b.Succs...)
		for _, v := range b.Values {
			h.noteUses(v)
		}
	}
}

func (h *hoister) noteUses(user *ir.Value) {
	for j, arg := range user.Args {
		at := user.Block
		if user.Op == ir.OpPhi {
			at = at.Preds[j]
		}
		if l := h.forest.Innermost(arg.Block); l != nil && !h.forest.Contains(l, at) {
			h.outlives[arg.ID] = true
		}
	}
}

func (h *hoister) noteMovedSite(check *ir.Value, from *ir.Block, l *flow.Loop, round *firstRound) {
	site := movedSite{check: check, from: from, header: l.Header, isBranch: check.Block == nil}
	if from.Landing() != nil || site.isBranch {
		site.carried = slices.DeleteFunc(slices.Clone(round.passed), func(v *ir.Value) bool { return !h.outlives[v.ID] })
	}
	h.moved = append(h.moved, site)
}

// moveThrowEdges gives each hoisted check a block of its own, in the scope and with the throw edge that it had.
func (h *hoister) moveThrowEdges() {
	if len(h.moved) == 0 {
		return
	}
	firstNew := h.c.Func.NumValues()
	for _, site := range h.moved {
		preheader := site.check.Block
		entry := edit.EdgeBetween(preheader, site.header).PredIndex()
		block := edit.SplitAt(preheader, slices.Index(preheader.Values, site.check))
		edit.SplitAt(block, 1)
		block.Scope = site.from.Scope
		inFirstRound := func(v *ir.Value) *ir.Value {
			if v.Op == ir.OpPhi && v.Block == site.header {
				return v.Args[entry]
			}
			return v
		}
		if site.isBranch {
			h.branchInstead(site, inFirstRound)
		} else if site.from.Landing() != nil {
			block.CopyEdge(site.from.ThrowEdge(), inFirstRound)
		}
	}
	h.c.Literals.GatherSince(firstNew)
	h.demoteCarriedPhis()
}

// demoteCarriedPhis repairs SSA form: a loop's header no longer dominates the handler.
func (h *hoister) demoteCarriedPhis() {
	d := edit.NewDemoter(h.c)
	var headers []*ir.Block
	var firsts []movedSite
	for _, site := range h.moved {
		if len(site.carried) > 0 && !slices.Contains(headers, site.header) {
			d.Mark(site.carried...)
			headers = append(headers, site.header)
			firsts = append(firsts, site)
		}
	}
	if len(firsts) == 0 {
		return
	}
	// The values on entry are taken before demotion can replace them by gets that stand too late.
	for _, site := range firsts {
		for _, phi := range site.carried {
			d.Locals[phi.ID] = edit.NewTemp(h.c.Func, "", phi.Type)
			site.check.Block.Insert(0, edit.NewSet(h.c.Func, d.Locals[phi.ID], valueOnEntry(phi, h.forest)))
		}
	}
	d.RewriteUses()
	d.AddSets(headers)
	h.c.Wake(unit.Promote | unit.Fold | unit.DCE)
}

// valueOnEntry is what a header's phi takes from outside its loop.
func valueOnEntry(phi *ir.Value, forest *flow.Loops) *ir.Value {
	l := forest.Innermost(phi.Block)
	return phi.Args[slices.IndexFunc(phi.Block.Preds, func(pred *ir.Block) bool { return !forest.Contains(l, pred) })]
}
