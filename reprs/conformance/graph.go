package conformance

import (
	"slices"
	"testing"

	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/implicit"
)

// prepared lists p's functions with regions, as Encode receives them.
func prepared(t *testing.T, p program) (funcs []*ir.Func) {
	observe := func(s pipeline.Snapshot) {
		if s.Pass == "prepare" && len(s.IR.Regions) > 0 {
			funcs = append(funcs, s.IR.Clone())
		}
	}
	_, err := p.load(t).Compile(pipeline.Options{Encoding: implicit.Encoding{}, Skip: []string{"inline", "clone-finally"},
		Observe: observe})
	check(t, err)
	return funcs
}

func encoded(t *testing.T, e eh.Encoding, prepared *ir.Func) *ir.Func {
	f := prepared.Clone()
	e.Encode(f)
	check(t, eh.CheckShape(f))
	f.RemoveUnreachable()
	return f
}

func checkGraph(t *testing.T, e eh.Encoding, prepared *ir.Func) {
	f := encoded(t, e, prepared)
	check(t, ir.Verify(f))
	check(t, e.Verify(f))
	if again := encoded(t, e, prepared); again.String() != f.String() {
		t.Errorf("Encode gives two graphs for one function:\n%s\n%s", f, again)
	}
	for i := range f.Regions {
		checkRemoval(t, e, f.Clone(), i)
		checkVerifyObjects(t, e, f.Clone(), i)
	}
}

func checkRemoval(t *testing.T, e eh.Encoding, f *ir.Func, region int) {
	ends := eh.FindEnds(f)[region]
	r := ends.Region
	if r.HasFinally() && len(ends.Resumes) == 0 {
		return // its leaves go on nowhere, so it is never removed
	}
	if r.Guard == nil && (!r.Handlers[0].IsCleanup() || len(ends.Resumes) == 0) {
		return // it goes by itself, with its last throw edge
	}
	if r.Guard == nil {
		emptyOut(r, ends.Resumes[0])
	}
	e.RemoveRegion(f, r)
	for _, leave := range ends.Leaves {
		if !leave.PassesFinallyUnseen() || len(leave.Continuation.Preds) != 1 {
			t.Errorf("@%s: after RemoveRegion, a leave is not the one predecessor of its continuation", f.Name)
		}
	}
	if r.Guard != nil {
		for len(r.Guard.VirtualSuccs()) > 0 {
			r.Guard.RemoveEdge(1)
		}
		if len(r.Guard.Preds) != 1 {
			t.Errorf("@%s: after RemoveRegion, an edge still leads back to the guard", f.Name)
		}
	}
	// Unwind edges may go on passing through the pad.
	isHandlerCode := func(b *ir.Block) bool { return slices.Contains(r.Handlers, b.Scope) && (r.Guard != nil || !b.IsPad()) }
	if slices.ContainsFunc(f.ReversePostorder(), isHandlerCode) {
		t.Errorf("@%s: after RemoveRegion, a handler is still reached other than from its guard", f.Name)
	}
}

// emptyOut makes a finally or fault go straight to its resume. Where exceptions have edges into
// it, it is removed only when it is empty.
func emptyOut(r *ir.Region, resume *ir.Block) {
	if body := r.FinallyBody(); body != resume {
		body.Reopen()
		body.End(ir.OpJump, nil, resume)
	}
}

// checkVerifyObjects gives a leave the edge that the encoding did not choose.
func checkVerifyObjects(t *testing.T, e eh.Encoding, f *ir.Func, region int) {
	ends := eh.FindEnds(f)[region]
	if len(ends.Leaves) == 0 || ends.Leaves[0].Continuation == nil {
		return
	}
	if leave := ends.Leaves[0]; leave.PassesFinallyUnseen() {
		leave.Redirect(0, ends.Region.FinallyBody())
	} else {
		leave.Redirect(0, leave.Continuation)
	}
	if e.Verify(f) == nil {
		t.Errorf("@%s: Verify accepts a leave with the wrong edge", f.Name)
	}
}
