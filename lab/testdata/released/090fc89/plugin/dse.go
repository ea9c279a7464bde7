package main

import (
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

var myDSE = pass.Pass{Name: "my-dse", After: "gvn", Run: func(c *pass.Context, f *ir.Func) {
	removeDeadStores(c, f, func(*ir.Block) bool { return false })
}}

var safeDSE = pass.Pass{
	Name:       "safe-dse",
	After:      "gvn",
	Safeguards: []pass.Safeguard{{Name: "exits-read", Rule: "a leave or a resume may lead to code that reads memory"}},
	Run: func(c *pass.Context, f *ir.Func) {
		removeDeadStores(c, f, func(b *ir.Block) bool {
			return c.Ask("exits-read", func() bool { return b.Term().Op != ir.OpJump })
		})
	},
}

func removeDeadStores(c *pass.Context, f *ir.Func, stopsAt func(*ir.Block) bool) {
	for _, b := range f.Blocks {
		for i, v := range b.Values {
			if v.Op == ir.OpStore && overwritten(c, pass.PlaceOf(v), b, i+1, stopsAt) {
				v.Delete()
				c.Count("stores removed", 1)
			}
		}
	}
	f.Sweep()
}

// overwritten looks ahead from b.Values[from] for a store to p, before anything reads or throws.
func overwritten(c *pass.Context, p pass.Place, b *ir.Block, from int, stopsAt func(*ir.Block) bool) bool {
	const maxBlocks = 8
	for range maxBlocks {
		for _, v := range b.Values[from : len(b.Values)-1] {
			if v.Op == ir.OpStore && pass.PlaceOf(v) == p {
				return true
			}
			if effects := c.Effects(v); effects.Reads || effects.Throws || v == p.Base {
				return false
			}
		}
		if len(b.Succs) != 1 || b.Term().MayThrow() || stopsAt(b) {
			return false
		}
		b, from = b.Succs[0], 0
	}
	return false
}
