package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Run removes a store or a set that is overwritten in its own block before anything can read it,
// and a store to the frame that is followed only by the return. Promotion has already dropped the
// sets that reach no get.
//
//	store %p, 1;  store %p, 2    =>    store %p, 2
func (d *DeadStores) Run(c *unit.Context, f *ir.Func) {
	c.NeedScopes()
	d.c = c
	d.escaping = c.EscapingLocals()
	removed := 0
	for _, b := range f.Blocks {
		if b.NextInLine() == nil {
			removed += d.sweepLine(b)
		}
	}
	if removed > 0 {
		f.Sweep()
	}
	c.Achieved("stores removed", removed, unit.DCE)
}

const maxOverwritten = 16

// sweepLine walks backwards through the line that ends with last.
func (d *DeadStores) sweepLine(last *ir.Block) (removed int) {
	d.places = d.places[:0]
	d.locals = d.locals[:0]
	d.frameDies = last.Term().Op == ir.OpReturn
	for b := last; ; b = b.Preds[0] {
		for i := len(b.Values) - 1; i >= 0; i-- {
			if v := b.Values[i]; d.isDead(v) {
				v.Delete()
				removed++
			}
		}
		if !b.ContinuesLine() {
			return removed
		}
	}
}

// DeadStores is the pass dse. It holds what the rest of the block writes before it reads.
type DeadStores struct {
	c         *unit.Context
	places    []alias.Place
	locals    []overwrittenLocal
	frameDies bool
	escaping  []*ir.Local
}

type overwrittenLocal struct {
	local      *ir.Local
	afterThrow bool // something can throw first
}

func (d *DeadStores) isDead(v *ir.Value) bool {
	switch v.Op {
	case ir.OpStore, ir.OpZero, ir.OpCopy:
		return d.isDeadStore(v)
	case ir.OpSet:
		return d.isDeadSet(v)
	case ir.OpGet:
		d.locals = slices.DeleteFunc(d.locals, func(o overwrittenLocal) bool { return o.local == v.Local })
	case ir.OpLoad:
		if len(d.places) > 0 || d.frameDies {
			d.read(alias.PlaceOf(v))
		}
	case ir.OpLength, ir.OpIsInst, ir.OpMethod:
		d.read(alias.Place{Base: v.Args[0], Size: ir.ElementsOffset})
	default:
		// A branch within a line is a check.
		if v.MayThrow() || v.Op == ir.OpCall || v.Op == ir.OpCallIndirect || v.Op == ir.OpBranch {
			d.places = d.places[:0]
			d.frameDies = false
			for i := range d.locals {
				d.locals[i].afterThrow = true
			}
		}
	}
	return false
}

func (d *DeadStores) read(p alias.Place) {
	d.places = slices.DeleteFunc(d.places, p.MayOverlap)
	d.frameDies = d.frameDies && p.Read()&alias.Frame == 0
}

func (d *DeadStores) isDeadStore(v *ir.Value) bool {
	p := alias.PlaceOf(v)
	if d.frameDies && p.InFrame() || slices.ContainsFunc(d.places, func(later alias.Place) bool { return later.Covers(p) }) {
		return true
	}
	if len(d.places) < maxOverwritten {
		d.places = append(d.places, p)
	}
	if v.Op == ir.OpCopy {
		d.read(alias.SourceOf(v))
	}
	return false
}

// isDeadSet knows that only this function's own handlers can read a local after a throw.
func (d *DeadStores) isDeadSet(v *ir.Value) bool {
	for i := range d.locals {
		if later := &d.locals[i]; later.local == v.Local {
			dead := !later.afterThrow || !d.handlerMayRead(v)
			later.afterThrow = false
			return dead
		}
	}
	if len(d.locals) < maxOverwritten {
		d.locals = append(d.locals, overwrittenLocal{local: v.Local})
	}
	return false
}

// handlerMayRead reports whether an exception after set may lead to a read of the local.
func (d *DeadStores) handlerMayRead(set *ir.Value) bool {
	b := set.Block
	if b.Site() != nil || b.FailingArm() != nil {
		return true // the edge shows it
	}
	return slices.Contains(d.escaping, set.Local) || b.Scope != nil && d.c.Forbids(eh.HandlerMemory)
}
