package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// RemoveEmptyFinallys removes each region whose finally or fault does nothing.
//
//	try { A } finally { }    =>    A
func RemoveEmptyFinallys(c *unit.Context, f *ir.Func) {
	doesNothing := func(r *ir.Region) bool { return r.Handlers[0].IsCleanup() && isEmpty(r.FinallyBody()) }
	if !slices.ContainsFunc(f.Regions, doesNothing) {
		return
	}
	c.NeedScopes()
	var empty []*ir.Region
	for _, r := range f.Regions {
		if doesNothing(r) && !passesValuesOn(c, r) {
			empty = append(empty, r)
		}
	}
	demoteFinallyPhis(c, empty)
	for _, r := range empty {
		edit.DetachHandlers(c, r)
	}
	c.RemoveRegions(empty)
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
func passesValuesOn(c *unit.Context, r *ir.Region) bool {
	pad := r.Handlers[0].Entry
	if r.Guard != nil || pad == nil || len(pad.Values) == 1 && len(r.FinallyBody().Phis()) == 0 {
		return false
	}
	unwind := eh.UnwindAfter(eh.ResumeOfEmpty(r))
	return unwind.Landing() != nil && unwind.ThrowEdge().Kind() == ir.EdgeVirtual &&
		c.Dominators().Dominates(r.FinallyBody(), unwind.Landing())
}

// demoteFinallyPhis lets the values that pass through the finallys go round them, in locals.
func demoteFinallyPhis(c *unit.Context, regions []*ir.Region) {
	d := edit.NewDemoter(c)
	needed := false
	for _, r := range regions {
		body := r.FinallyBody()
		for _, phi := range body.Phis() {
			l := edit.NewTemp(c.Func, "", phi.Type)
			d.Locals[phi.ID] = l
			needed = true
			for j, pred := range body.Preds {
				pred.Append(edit.NewSet(c.Func, l, phi.Args[j]))
			}
		}
	}
	if needed {
		c.Apply(eh.FinallyPhis)
		d.RewriteUses()
	}
}
