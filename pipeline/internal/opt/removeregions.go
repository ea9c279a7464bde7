package opt

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// removeEmptyFinallys removes each region whose finally or fault does nothing.
//
//	try { A } finally { }    =>    A
func removeEmptyFinallys(c *Context, f *ir.Func) {
	doesNothing := func(r *ir.Region) bool { return r.Handlers[0].IsCleanup() && isEmpty(r.FinallyBody()) }
	if !slices.ContainsFunc(f.Regions, doesNothing) {
		return
	}
	c.needScopes()
	var empty []*ir.Region
	for _, r := range f.Regions {
		if doesNothing(r) && !passesValuesOn(c, r) {
			empty = append(empty, r)
		}
	}
	demoteFinallyPhis(c, empty)
	for _, r := range empty {
		detachHandlers(c, r)
	}
	finishRemoval(c, empty)
}

// isEmpty takes the body of a finally or fault. Its phis only pass values through.
func isEmpty(body *ir.Block) bool {
	for b := body; ; b = b.Succs[0] {
		op := b.Values[len(b.Phis())].Op
		if op == ir.OpResume {
			return !hasCodeOnWayOut(b)
		}
		if op != ir.OpJump || len(b.Succs[0].Preds) != 1 || len(b.Succs[0].Phis()) > 0 {
			return false
		}
	}
}

// hasCodeOnWayOut reports whether a pass has put something in the dispatch or unwind after a resume.
func hasCodeOnWayOut(resume *ir.Block) bool {
	for b := resume; len(b.NormalSuccs()) > 0 && b.Succs[0].Region == resume.Scope.Region; {
		b = b.Succs[0]
		if len(b.Values) > 1 {
			return true
		}
	}
	return false
}

// passesValuesOn reports whether the next handler may use values of r's empty finally, over a
// virtual edge. They have no other way there, so the finally must stay.
func passesValuesOn(c *Context, r *ir.Region) bool {
	pad := r.Handlers[0].Entry
	if r.Guard != nil || pad == nil || len(pad.Values) == 1 && len(r.FinallyBody().Phis()) == 0 {
		return false
	}
	unwind := eh.UnwindAfter(r.FinallyBody())
	return unwind.Landing() != nil && unwind.ThrowEdge().Kind() == ir.EdgeVirtual && c.dominators().Dominates(r.FinallyBody(), unwind.Landing())
}

// demoteFinallyPhis lets the values that pass through the finallys go round them, in locals.
func demoteFinallyPhis(c *Context, regions []*ir.Region) {
	d := newDemoter(c)
	needed := false
	for _, r := range regions {
		body := r.FinallyBody()
		for _, phi := range body.Phis() {
			l := newTemp(c.f, "", phi.Type)
			d.locals[phi.ID] = l
			needed = true
			for j, pred := range body.Preds {
				pred.Append(newSet(c.f, l, phi.Args[j]))
			}
		}
	}
	if needed {
		c.apply(eh.FinallyPhis)
		d.rewriteUses()
	}
}

// removeSafeTrys removes each region whose try cannot throw. A finally is then ordinary code that
// follows the try, provided that there is one way out: with more it would have to be cloned.
//
//	try { %y = add %x, 1 } finally { F }    =>    %y = add %x, 1;  F
func removeSafeTrys(c *Context, f *ir.Func) {
	if len(f.Regions) == 0 {
		return
	}
	c.needScopes()
	isSafe := findSafeTrys(c, f)
	if !slices.Contains(isSafe, true) {
		return
	}
	var removed []*ir.Region
	for _, ends := range slices.Backward(c.endsOutsideIn()) {
		switch {
		case !isSafe[ends.Region.ID]:
			continue
		case len(ends.Leaves) == 0:
			detachHandlers(c, ends.Region)
		case len(ends.Leaves) == 1 && len(ends.Resumes) == 1:
			inlineFinally(c, ends)
		default:
			continue
		}
		removed = append(removed, ends.Region)
	}
	finishRemoval(c, removed)
}

// findSafeTrys marks by ID the regions whose handlers no exception reaches. Throw edges show that
// by themselves: all that is left of such a region is a finally without a pad.
func findSafeTrys(c *Context, f *ir.Func) []bool {
	isSafe := make([]bool, f.NumRegions())
	if f.HasThrowEdges() {
		for _, r := range f.Regions {
			isSafe[r.ID] = r.Handlers[0].Entry == nil
		}
		return isSafe
	}
	throws := make([]bool, f.NumScopes())
	for _, b := range f.Blocks {
		if b.Scope != nil && !throws[b.Scope.ID] {
			throws[b.Scope.ID] = slices.ContainsFunc(b.Values, (*ir.Value).MayThrow)
		}
	}
	if !slices.ContainsFunc(f.Regions, func(r *ir.Region) bool { return !throws[r.Try.ID] }) {
		return isSafe
	}
	for _, r := range slices.Backward(c.regionsOutsideIn()) {
		isSafe[r.ID] = !throws[r.Try.ID]
		// Of a safe try's handlers, only a finally still runs.
		if throws[r.Try.ID] || r.HasFinally() && throws[r.Handlers[0].ID] {
			throws[r.Outer.Index()] = true
		}
	}
	return isSafe
}

// detachHandlers removes every edge that leads to r's handlers.
func detachHandlers(c *Context, r *ir.Region) {
	c.Encoding.RemoveRegion(c.f, r)
	if r.Guard != nil {
		jumpInstead(r.Guard, 0)
	}
}

// inlineFinally makes the finally follow the one leave of its try.
func inlineFinally(c *Context, ends eh.Ends) {
	leave, resume := ends.Leaves[0], ends.Resumes[0]
	body := ends.Region.FinallyBody()
	for _, phi := range body.Phis() {
		c.apply(eh.FinallyPhis)
		phi.Forward(argumentFrom(phi, leave))
	}
	detachHandlers(c, ends.Region)
	for _, phi := range leave.Continuation.Phis() {
		phi.Forward(phi.Args[0])
	}
	leave.Redirect(0, body)
	resume.Reopen()
	resume.End(ir.OpJump, nil, leave.Continuation)
}

// finishRemoval takes out any number of detached regions, with one walk of the function.
func finishRemoval(c *Context, regions []*ir.Region) {
	if len(regions) == 0 {
		return
	}
	c.f.RemoveRegions(regions)
	c.f.Reindex()
	c.f.RemoveUnreachable()
	c.f.Sweep()
	c.regions -= len(regions)
	c.achieved("regions removed", len(regions))
}
