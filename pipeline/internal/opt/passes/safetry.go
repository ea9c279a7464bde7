package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// RemoveSafeTrys removes each region whose try cannot throw. A finally is then ordinary code that
// follows the try, provided that there is one way out: with more it would have to be cloned.
//
//	try { %y = add %x, 1 } finally { F }    =>    %y = add %x, 1;  F
func RemoveSafeTrys(c *unit.Context, f *ir.Func) {
	if len(f.Regions) == 0 {
		return
	}
	c.NeedScopes()
	isSafe := findSafeTrys(c, f)
	if !slices.Contains(isSafe, true) {
		return
	}
	var removed []*ir.Region
	for _, ends := range slices.Backward(c.EndsOutsideIn()) {
		switch {
		case !isSafe[ends.Region.ID]:
			continue
		case len(ends.Leaves) == 0:
			edit.DetachHandlers(c, ends.Region)
		case len(ends.Leaves) == 1 && len(ends.Resumes) == 1:
			inlineFinally(c, ends)
		default:
			continue
		}
		removed = append(removed, ends.Region)
	}
	c.RemoveRegions(removed)
}

// findSafeTrys marks by ID the regions whose handlers no exception reaches. Throw edges show that
// by themselves: all that is left of such a region is a finally without a pad.
func findSafeTrys(c *unit.Context, f *ir.Func) []bool {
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
	for _, r := range slices.Backward(c.RegionsOutsideIn()) {
		isSafe[r.ID] = !throws[r.Try.ID]
		// Of a safe try's handlers, only a finally still runs.
		if throws[r.Try.ID] || r.HasFinally() && throws[r.Handlers[0].ID] {
			throws[r.Outer.Index()] = true
		}
	}
	return isSafe
}

// inlineFinally makes the finally follow the one leave of its try.
func inlineFinally(c *unit.Context, ends eh.Ends) {
	leave, resume := ends.Leaves[0], ends.Resumes[0]
	body := ends.Region.FinallyBody()
	for _, phi := range body.Phis() {
		c.Apply(eh.FinallyPhis)
		phi.Forward(edit.ArgumentFrom(phi, leave))
	}
	edit.DetachHandlers(c, ends.Region)
	for _, phi := range leave.Continuation.Phis() {
		phi.Forward(phi.Args[0])
	}
	leave.Redirect(0, body)
	resume.Reopen()
	resume.End(ir.OpJump, nil, leave.Continuation)
}
