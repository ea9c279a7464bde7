package probes

import (
	"slices"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// removeDeadCode is the aggressive method of Cytron and others. Only instructions with effects are
// useful at first. So are then their operands, and the branches on which they are control dependent.
// A useless branch becomes a jump to its post-dominator.
//
//	branch c, a, b
//	a: unused = add x, 1; jump b        =>    jump b
func removeDeadCode(c *pass.Context, f *ir.Func) {
	post := c.PostDominators()
	m := marker{controls: controlDependences(f, post), useful: make([]bool, f.NumValues()), needed: make([]bool, f.NumBlocks())}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			steers := v == b.Term() && (v.Op == ir.OpJump || pass.Choices(b) > 0)
			if v.HasEffect() && !steers || steers && (post.Endless(b) || post.Parent(b) == nil) {
				m.mark(v)
			}
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if !m.useful[v.ID] && !v.Op.IsTerminator() {
				v.Delete()
				c.Count("instructions removed", 1)
			}
		}
	}
	f.Sweep()
	for _, b := range f.Blocks {
		if pass.Choices(b) > 0 && !m.useful[b.Term().ID] {
			target := post.Parent(b)
			pass.Decide(b, max(0, slices.Index(b.Succs, target)))
			if b.Succs[0] != target {
				b.Redirect(0, target) // a useful phi there would have made the branch useful
			}
			c.Count("branches removed", 1)
		}
	}
	f.RemoveUnreachable()
}

// controlDependences lists, by block ID, the blocks whose terminators decide whether it runs.
func controlDependences(f *ir.Func, post *pass.PostDominators) [][]*ir.Block {
	controls := make([][]*ir.Block, f.NumBlocks())
	for _, fork := range f.Blocks {
		for _, b := range fork.Succs {
			for ; b != nil && b != post.Parent(fork); b = post.Parent(b) {
				controls[b.ID] = append(controls[b.ID], fork)
			}
		}
	}
	return controls
}

type marker struct {
	controls [][]*ir.Block
	useful   []bool // by value ID
	needed   []bool // by block ID: whether it runs matters
}

func (m *marker) mark(v *ir.Value) {
	if m.useful[v.ID] {
		return
	}
	m.useful[v.ID] = true
	m.need(v.Block)
	for i, arg := range v.Args {
		m.mark(arg)
		if v.Op == ir.OpPhi {
			m.mark(v.Block.Preds[i].Term())
		}
	}
}

func (m *marker) need(b *ir.Block) {
	if !m.needed[b.ID] {
		m.needed[b.ID] = true
		for _, fork := range m.controls[b.ID] {
			m.mark(fork.Term())
		}
	}
}
