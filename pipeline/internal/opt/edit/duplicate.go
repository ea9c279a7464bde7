package edit

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// MakeCopyable leaves the values of lines with no users but those in their own line and the phis
// that it feeds, so that Duplicate may be called on them in any order.
func MakeCopyable(c *unit.Context, lines []Line) {
	for _, l := range lines {
		for i, succ := range l.Last().Succs {
			if succ.IsGuard() {
				c.Apply(eh.PinnedGuards)
				l.Last().SplitEdge(i)
			}
		}
	}
	d := NewDemoter(c)
	d.lineOf = container.Zeroed(&c.Marks, c.Func.NumBlocks())
	for i, l := range lines {
		for _, b := range l {
			d.Mark(b.Values...)
			d.lineOf[b.ID] = int32(i + 1)
		}
	}
	d.RewriteUses()
	for _, l := range lines {
		d.AddSets(l)
	}
}

// Duplicate gives the edge l[0].Preds[entry] a copy of l for itself, and returns the copy's last
// block. l ends in a branch or a switch. The copy keeps l's phis, with one argument each.
func Duplicate(c *unit.Context, l Line, entry int) *ir.Block {
	var originals, twins []*ir.Value
	twinOf := func(v *ir.Value) *ir.Value {
		if i := slices.Index(originals, v); i >= 0 {
			return twins[i]
		}
		return v
	}
	copies := make(Line, len(l))
	for i, b := range l {
		copies[i] = c.Func.NewBlock(b.Scope)
		for _, v := range b.Values {
			twin := c.Func.Copy(v)
			if v.Op == ir.OpPhi && i == 0 {
				twin.Args = append(twin.Args[:0], v.Args[entry])
			} else {
				for k, arg := range twin.Args {
					twin.Args[k] = twinOf(arg)
				}
			}
			copies[i].Append(twin)
			originals = append(originals, v)
			twins = append(twins, twin)
		}
	}
	for i, b := range l {
		for k := range b.Succs {
			e := b.Out(k)
			if e.IsThrow() {
				c.Apply(eh.ThrowEdges)
			}
			if b == l.Last() || e.To() != l[i+1] {
				copies[i].CopyEdge(e, twinOf)
			} else {
				copies[i].AddEdge(copies[i+1])
			}
		}
	}
	e := l[0].In(entry)
	e.From.Redirect(e.Index, copies[0])
	return copies.Last()
}
