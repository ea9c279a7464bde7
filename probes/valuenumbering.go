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
	seen := map[ir.Op][]*ir.Value{}
	for _, b := range c.Dominators().Preorder() {
		for _, v := range b.Values {
			if !v.Op.IsPure() || v.Op.IsLiteral() {
				continue
			}
			repeated := func(w *ir.Value) bool {
				return pass.SameOperation(v, w) && slices.EqualFunc(v.Args, w.Args, sameValue) && hasCompleted(c, w, b)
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

// hasCompleted reports whether w, which came earlier in the walk, has always been done when b is reached.
func hasCompleted(c *pass.Context, w *ir.Value, b *ir.Block) bool {
	return w.Block == b || c.Dominators().Dominates(w.Block, b) && (!w.MayThrow() || !c.Interrupted(w.Block))
}

func sameValue(v, w *ir.Value) bool {
	v, w = v.Resolve(), w.Resolve()
	return v == w || v.Op.IsLiteral() && pass.SameOperation(v, w)
}
