package probes

import (
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// promoteLocals builds SSA form as Cytron and others do, for each local that does not escape.
//
//	set $x, 1; branch c, a, b          branch c, a, b
//	a: set $x, 2; jump b         =>    a: jump b
//	b: print(get $x)                   b: print(phi 1, 2)
func promoteLocals(c *pass.Context, f *ir.Func) {
	accesses := make([][]*ir.Value, f.NumLocals())
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpGet || v.Op == ir.OpSet {
				accesses[v.Local.ID] = append(accesses[v.Local.ID], v)
			}
		}
	}
	escapes := c.Escaping()
	for _, l := range f.Locals {
		if !escapes[l.ID] && len(accesses[l.ID]) > 0 && c.Permitted() {
			c.Promote(l.Type, accesses[l.ID])
			c.Count("locals promoted", 1)
		}
	}
	f.Sweep()
}
