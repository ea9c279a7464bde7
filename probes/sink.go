package probes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// sink moves an instruction down the dominator tree, as near to its uses as it can go without
// entering a loop, so that other paths do not run it. A load goes only as far as memory is unchanged.
//
//	x = mul a, b; branch c, rare, out        branch c, rare, out
//	rare: print(x)                     =>    rare: x = mul a, b; print(x)
func sink(c *pass.Context, f *ir.Func) {
	uses := pass.Uses(f)
	for _, b := range slices.Backward(c.Dominators().Preorder()) {
		for _, v := range slices.Backward(slices.Clone(b.Values)) {
			computes := v.Op.IsPure() && !v.Op.IsLiteral() && c.Effects(v) == eh.Effects{}
			if !computes && v.Op != ir.OpLoad || len(uses[v.ID]) == 0 {
				continue
			}
			if target := lowestHome(c, v, uses[v.ID]); target != b && c.Permitted() {
				pass.Unlink(v)
				target.Insert(pass.Start(target), v)
				c.Count("instructions sunk", 1)
			}
		}
	}
}

func lowestHome(c *pass.Context, v *ir.Value, uses []pass.Use) *ir.Block {
	dom, loops := c.Dominators(), c.Loops()
	home := uses[0].Block()
	for _, use := range uses {
		for !dom.Dominates(home, use.Block()) {
			home = dom.Idom(home)
		}
	}
	for ; home != v.Block; home = dom.Idom(home) {
		l := loops.Innermost(home)
		if (l == nil || loops.Contains(l, v.Block)) && (v.Op != ir.OpLoad || readsTheSame(c, v, home)) {
			break
		}
	}
	return home
}

// readsTheSame reports whether one path leads from a load to b, and nothing on it may write the place.
func readsTheSame(c *pass.Context, load *ir.Value, b *ir.Block) bool {
	for b != load.Block {
		if len(b.Preds) != 1 || c.EntryEffects(b).Writes {
			return false
		}
		b = b.Preds[0]
		rest := b.Values[slices.Index(b.Values, load)+1:]
		if slices.ContainsFunc(rest, func(v *ir.Value) bool { return c.EffectsOn(v, pass.PlaceOf(load)).Writes }) {
			return false
		}
	}
	return true
}
