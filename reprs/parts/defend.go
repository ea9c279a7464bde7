package parts

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// Defend implements Start. It sends to memory each value that crosses an edge which is not drawn. The value is
// stored where it is defined, and loaded again where that edge ends. Between those places it is still a value.
//
//	    %x = ...                     %x = ...;  store &slot, %x;  set $x, %x
//	    guard try, catch pad   =>    guard try, catch pad
//	pad: use %x                 pad: set $x, load &slot;  use get $x
func (Guard) Defend(f *ir.Func) {
	d := newDefence(f)
	d.undefineAtFalsePads()
	var crossing []crossingValue
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if c := d.study(v); len(c.reloads)+len(c.direct) > 0 {
				crossing = append(crossing, c)
			}
		}
	}
	for _, c := range crossing {
		c.sendToMemory()
	}
}

type defence struct {
	f    *ir.Func
	w    *walker
	uses [][]pass.Use // by value ID, outside the value's own block
	// steppedOver holds the finallys that leaves enter by no edge. kept holds those of them in which
	// the edges keep live all that is older than their region.
	steppedOver, kept finallys
}

func newDefence(f *ir.Func) *defence {
	d := &defence{f: f, w: newWalker(f), kept: finallys{}}
	d.steppedOver = finallysWhere(f, func(*ir.Block) bool { return true })
	for _, ends := range eh.FindEnds(f) {
		finally := ends.Region.Handlers[0]
		d.kept[finally] = d.steppedOver[finally] && len(ends.Resumes) > 0 && len(ends.Resumes[0].Succs) > 0
	}
	// A region inside a finally has edges of its own that are not drawn.
	for _, r := range f.Regions {
		delete(d.kept, r.Outer)
	}
	d.findUses()
	return d
}

func (d *defence) findUses() {
	d.uses = make([][]pass.Use, d.f.NumValues())
	for _, b := range d.f.Blocks {
		for _, v := range b.Values {
			for i, arg := range v.Args {
				if u := (pass.Use{User: v, Index: i}); !arg.Op.IsLiteral() && u.Block() != arg.Block {
					d.uses[arg.ID] = append(d.uses[arg.ID], u)
				}
			}
		}
	}
}

// undefineAtFalsePads spares a finally's phi its argument from the pad, if the finally does not use the phi.
func (d *defence) undefineAtFalsePads() {
	for _, r := range d.f.Regions {
		if !r.HasFinally() {
			continue
		}
		pad := r.Handlers[0].Entry
		body := r.FinallyBody()
		for _, phi := range body.Phis() {
			usesPhi := func(v *ir.Value) bool { return slices.Contains(v.Args, phi) }
			if !slices.ContainsFunc(body.Values, usesPhi) && !anyIn(pad.Scope, blocksOf(d.uses[phi.ID])) {
				u := pass.Use{User: phi, Index: pad.Out(0).PredIndex()}
				old := phi.Args[u.Index]
				d.uses[old.ID] = slices.DeleteFunc(d.uses[old.ID], func(other pass.Use) bool { return other == u })
				u.Feed(d.f.NewValue(ir.OpUndef, phi.Type))
			}
		}
	}
}

func blocksOf(uses []pass.Use) (blocks []*ir.Block) {
	for _, u := range uses {
		blocks = append(blocks, u.Block())
	}
	return blocks
}

// crossingValue is a value with the places at which it must come from memory.
type crossingValue struct {
	value *ir.Value
	// direct holds its uses in a finally that leaves enter by no edge. Each loads it. others holds the rest.
	direct, others []pass.Use
	// reloads holds the pads and continuations at which it is live. At falsePads it only seems to be.
	reloads, falsePads []*ir.Block
}

func (d *defence) study(v *ir.Value) crossingValue {
	c := crossingValue{value: v}
	if int(v.ID) >= len(d.uses) || len(d.uses[v.ID]) == 0 {
		return c
	}
	for _, u := range d.uses[v.ID] {
		if finally := d.steppedOver.around(u.Block().Scope); finally != nil && !finally.Encloses(v.Block.Scope) {
			c.direct = append(c.direct, u)
		} else {
			c.others = append(c.others, u)
		}
	}
	reads := blocksOf(c.others)
	var keptThrough []*ir.Block
	d.w.walk(reads, []*ir.Block{v.Block}, func(b *ir.Block) []*ir.Block {
		leave := leaveOver(b)
		switch {
		case isNeededAtPad(b, reads):
			c.reloads = append(c.reloads, b)
		case b.IsPad():
			c.falsePads = append(c.falsePads, b)
		case leave == nil:
			return entries(b)
		case d.kept[leave.Scope.Region.Handlers[0]] && !leave.Scope.Encloses(v.Block.Scope):
			keptThrough = append(keptThrough, b)
			return []*ir.Block{leave}
		default:
			c.reloads = append(c.reloads, b)
		}
		return nil
	})
	if len(c.reloads) > 0 {
		// The edges keep the first definition live in the finally, but not one that a reload makes in the try.
		c.reloads = append(c.reloads, keptThrough...)
	}
	return c
}

// sendToMemory leaves the phis to promotion.
func (c crossingValue) sendToMemory() {
	v := c.value
	f := v.Block.Func
	slot := f.NewLocal("", v.Type)
	slot.Uninit = true
	address := f.NewValue(ir.OpAddr, ir.Ptr)
	address.Local = slot
	f.Entry().Insert(0, address)
	access := func(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
		a := f.NewValue(op, t, args...)
		a.Mem = v.Type
		return a
	}
	insertAfter(v, access(ir.OpStore, ir.Void, address, v))
	for _, u := range c.direct {
		u.Feed(access(ir.OpLoad, v.Type, address))
	}
	if len(c.reloads) == 0 {
		return
	}

	current := f.NewLocal("", v.Type)
	current.Uninit = true
	name := func(access *ir.Value) *ir.Value {
		access.Local = current
		return access
	}
	redefine := func(b *ir.Block, x *ir.Value) { b.Insert(len(b.Phis()), x, name(f.NewValue(ir.OpSet, ir.Void, x))) }
	insertAfter(v, name(f.NewValue(ir.OpSet, ir.Void, v)))
	for _, u := range c.others {
		u.Feed(name(f.NewValue(ir.OpGet, v.Type)))
	}
	for _, b := range c.reloads {
		redefine(b, access(ir.OpLoad, v.Type, address))
	}
	for _, b := range c.falsePads {
		redefine(b, f.NewValue(ir.OpUndef, v.Type))
	}
}

func insertAfter(v, added *ir.Value) {
	b := v.Block
	b.Insert(max(slices.Index(b.Values, v)+1, len(b.Phis())), added)
}

// Defend implements Start. Throw edges show all that an allocator needs, but for this: a filter runs before
// the code that dominates it has finished. So it computes anew what passes have let it share. All its
// locals escape, so that can only be made of literals and constant memory.
func (guardless) Defend(f *ir.Func) {
	if !eh.HasFilter(f) {
		return
	}
	for _, b := range f.Blocks {
		if filter := b.Scope.Filter(); filter != nil {
			for _, v := range slices.Clone(b.Values) {
				recomputeOperands(v, filter)
			}
		}
	}
}

func recomputeOperands(v *ir.Value, filter *ir.Scope) {
	for i, arg := range v.Args {
		if arg.Op.IsLiteral() || arg.Block.Scope.Filter() == filter {
			continue
		}
		twin := v.Block.Func.Copy(arg)
		twin.NoFault = arg.NoFault || arg.MayThrow()
		pass.Use{User: v, Index: i}.Feed(twin)
		recomputeOperands(twin, filter)
	}
}
