package edit

import (
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Demoter repairs SSA form the cheap way. A value that is about to have several definitions is
// passed through a local instead, and the next promotion places the phis.
//
//	a: %x = ...                 a: %x = ...;  set $t, %x
//	b: use %x            =>     b: %y = get $t;  use %y
type Demoter struct {
	c      *unit.Context
	Locals []*ir.Local // by value ID
	gets   []*ir.Value // by value ID: the latest get that stands in for the value
	// lineOf gives, by block ID, the number of the line that will be copied with the block, or
	// zero. Within its line a value is used as it is.
	lineOf []int32
}

// unassigned marks a value that gets a local once a use needs one. It is never written.
var unassigned = new(ir.Local)

func NewDemoter(c *unit.Context) Demoter {
	return Demoter{
		c:      c,
		Locals: container.Zeroed(&c.LocalTable, c.Func.NumValues()),
		gets:   container.Zeroed(&c.ValueTable, c.Func.NumValues()),
	}
}

// Mark chooses values for demotion.
func (d *Demoter) Mark(values ...*ir.Value) {
	for _, v := range values {
		if v.Type != ir.Void {
			d.Locals[v.ID] = unassigned
		}
	}
}

// localOf is the local through which v passes, or nil.
func (d *Demoter) localOf(v *ir.Value) *ir.Local {
	if int(v.ID) >= len(d.Locals) || d.Locals[v.ID] == unassigned {
		return nil
	}
	return d.Locals[v.ID]
}

// RewriteUses makes each use of a marked value outside its own line read a local. A phi uses its
// argument at the end of the predecessor. The caller adds the sets.
func (d *Demoter) RewriteUses() {
	for _, b := range d.c.Func.Blocks {
		d.rewriteOperands(b)
	}
	for _, b := range d.c.Func.Blocks {
		phis := b.Phis()
		for j := 0; len(phis) > 0 && j < len(b.Preds); j++ {
			for _, phi := range b.Phis() {
				if get := d.rewriteUse(&phi.Args[j], b.Preds[j]); get != nil {
					b.Preds[j].Append(get)
				}
			}
		}
	}
}

// rewriteOperands puts each get just before the first instruction of b that needs it.
func (d *Demoter) rewriteOperands(b *ir.Block) {
	values := d.c.List[:0]
	for _, v := range b.Values {
		for i := 0; v.Op != ir.OpPhi && i < len(v.Args); i++ {
			if get := d.rewriteUse(&v.Args[i], b); get != nil {
				values = append(values, get)
			}
		}
		values = append(values, v)
	}
	if len(values) > len(b.Values) {
		b.Values = append(b.Values[:0], values...)
	}
	d.c.List = values
}

// rewriteUse returns the get that it makes, if b has none yet. The caller puts it in b.
func (d *Demoter) rewriteUse(use **ir.Value, b *ir.Block) (made *ir.Value) {
	v := *use
	if int(v.ID) >= len(d.Locals) || d.Locals[v.ID] == nil || d.shareLine(v.Block, b) {
		return nil
	}
	if d.Locals[v.ID] == unassigned {
		d.Locals[v.ID] = NewTemp(b.Func, "", v.Type)
	}
	if d.gets[v.ID] == nil || d.gets[v.ID].Block != b {
		made = NewGet(b.Func, d.Locals[v.ID])
		made.Block = b
		d.gets[v.ID] = made
	}
	*use = d.gets[v.ID]
	return made
}

func (d *Demoter) shareLine(a, b *ir.Block) bool {
	return a == b || d.lineOf != nil && d.lineOf[a.ID] != 0 && d.lineOf[a.ID] == d.lineOf[b.ID]
}

// AddSets writes each demoted value of blocks to its local, as late in its block as lets every way
// out see it. The result of a site is written in the next block of its line.
func (d *Demoter) AddSets(blocks []*ir.Block) {
	for _, b := range blocks {
		first := b.FirstThrow()
		var early, late []*ir.Value
		for i, v := range b.Values {
			l := d.localOf(v)
			switch {
			case l == nil:
			case i < first && b.Landing() != nil:
				early = append(early, NewSet(d.c.Func, l, v))
			default:
				late = append(late, NewSet(d.c.Func, l, v))
			}
		}
		if len(late) > 0 && b.Site() != nil {
			next := b.NextInLine()
			next.Insert(len(next.Phis()), late...)
		} else {
			b.Insert(len(b.Values)-1, late...)
		}
		b.Insert(min(first, len(b.Values)-1), early...)
	}
}
