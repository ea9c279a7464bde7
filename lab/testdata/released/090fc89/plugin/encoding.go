package main

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/resumetargets"
)

// Encoding has the Encode and RemoveRegion of docs/encodings.md, which says that they follow resumetargets.
type Encoding struct{ resumetargets.Encoding }

func (Encoding) Name() string { return "mine" }

func (Encoding) Encode(f *ir.Func) {
	for _, ends := range eh.FindEnds(f) {
		for _, leave := range ends.Leaves {
			leave.Redirect(0, ends.Region.FinallyBody())
			for _, resume := range ends.Resumes {
				resume.AddEdge(leave.Continuation)
			}
		}
	}
}

func (Encoding) RemoveRegion(_ *ir.Func, r *ir.Region) {
	if !r.HasFinally() {
		return
	}
	for _, leave := range slices.Clone(r.FinallyBody().Preds) {
		if next := leave.Continuation; next != nil {
			resume := next.Preds[0]
			resume.RemoveEdge(slices.Index(resume.Succs, next))
			leave.Redirect(0, next)
		}
	}
}

// withoutGuards is the same page's excerpt from factored.
func withoutGuards(f *ir.Func) {
	landings := eh.ReplaceGuards(f, ir.EdgeVirtual)
	for _, b := range f.Blocks {
		if landing := landings.Of(b); landing != nil {
			b.AddThrowEdge(landing, ir.EdgeVirtual)
		}
	}
}
