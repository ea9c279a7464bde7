package probes

import (
	"slices"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// mergeTails is cross-jumping: of two blocks that end in the same instructions and go on to the
// same places, one jumps into the other.
//
//	a: f(); print(x); jump out        a: f(); jump tail
//	b: g(); print(x); jump out   =>   b: g(); jump tail
//	                                  tail: print(x); jump out
func mergeTails(c *pass.Context, f *ir.Func) {
	uses := pass.Uses(f)
	for i := 0; i < len(f.Blocks); i++ {
		for _, earlier := range f.Blocks[:i] {
			b := f.Blocks[i]
			n := commonTail(earlier, b, uses)
			// The terminator alone saves nothing.
			if n < 2 || !c.Permitted() {
				continue
			}
			tail := earlier.Split(len(earlier.Values) - n)
			earlier.End(ir.OpJump, nil, tail)
			b.Values = slices.Delete(b.Values, len(b.Values)-n, len(b.Values)-1)
			b.Reopen()
			b.End(ir.OpJump, nil, tail)
			uses = pass.Uses(f)
			c.Count("tails merged", 1)
			break
		}
	}
}

// commonTail is the length of the longest tail that a and b can share.
func commonTail(a, b *ir.Block, uses [][]pass.Use) (longest int) {
	if !pass.SameOperation(a.Term(), b.Term()) {
		return 0
	}
	// Two operands match if they are one value, or lie equally deep in the tails, which must then hold them.
	needed := 1
	matches := func(x, y *ir.Value) bool {
		if x != y && x.Block == a && y.Block == b && depth(x) == depth(y) {
			needed = max(needed, depth(x))
			return true
		}
		return x == y
	}
	for _, succ := range a.Succs {
		for _, phi := range succ.Phis() {
			if !matches(pass.Argument(phi, a), pass.Argument(phi, b)) {
				return 0
			}
		}
	}
	movable := func(v *ir.Value) bool {
		return !pass.Anchored(v) && !slices.ContainsFunc(uses[v.ID], func(u pass.Use) bool { return u.Block() != v.Block })
	}
	for n := 1; n <= min(len(a.Values), len(b.Values)); n++ {
		v, w := a.Values[len(a.Values)-n], b.Values[len(b.Values)-n]
		if !pass.SameOperation(v, w) || !movable(v) || !movable(w) || !slices.EqualFunc(v.Args, w.Args, matches) {
			break
		}
		if n >= needed {
			longest = n
		}
	}
	return longest
}

// depth is v's place from the end of its block, where the terminator is 1.
func depth(v *ir.Value) int { return len(v.Block.Values) - slices.Index(v.Block.Values, v) }
