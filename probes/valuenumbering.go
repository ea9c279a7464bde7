package probes

import (
	"slices"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// numberValues is the dominator-based method of Briggs, Cooper and Simpson. A pure instruction or a check
// goes if it repeats one that dominates it: that one has the same result, or has already passed.
//
//	a: nullcheck p; x = add i, 1; jump b          a: nullcheck p; x = add i, 1; jump b
//	b: nullcheck p; print(add i, 1)          =>   b: print(x)
func numberValues(c *pass.Context, f *ir.Func) {
	dom := c.Dominators()
	seen := map[ir.Op][]*ir.Value{}
	for _, b := range dom.Preorder() {
		for _, v := range b.Values {
			if !v.Op.IsPure() || v.Op.IsLiteral() {
				continue
			}
			repeated := func(w *ir.Value) bool {
				return pass.SameOperation(v, w) && slices.EqualFunc(v.Args, w.Args, sameValue) && dom.Dominates(w.Block, b)
			}
			switch earlier := slices.IndexFunc(seen[v.Op], repeated); {
			case earlier < 0 || !c.Permitted():
				seen[v.Op] = append(seen[v.Op], v)
			case v.Type == ir.Void:
				v.Delete()
				c.Count("checks removed", 1)
			default:
				v.Forward(seen[v.Op][earlier])
				c.Count("values reused", 1)
			}
		}
	}
	f.Sweep()
}

func sameValue(v, w *ir.Value) bool {
	v, w = v.Resolve(), w.Resolve()
	return v == w || v.Op.IsLiteral() && pass.SameOperation(v, w)
}
