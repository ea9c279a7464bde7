package pass

import (
	"maps"
	"slices"

	"ehlab/pipeline/ir"
)

// Variable puts something that has several definitions into SSA form, by the method of Cytron and
// others. A phi on the iterated dominance frontier of the definitions is made once a read needs it.
//
// Every Define comes before the first read, and the graph must not change from then on. Where no
// definition reaches, the value is zero.
//
// It shares only the frontiers with the optimizer's promote. That pass knows where a phi cannot stand and which writes
// reach a handler unseen, and a probe must know neither.
type Variable struct {
	c       *Context
	t       ir.Type
	atExit  map[*ir.Block]*ir.Value
	atEntry map[*ir.Block]*ir.Value
	joins   map[*ir.Block]bool // nil until the first read
}

// NewVariable makes a variable without definitions.
func (c *Context) NewVariable(t ir.Type) *Variable {
	return &Variable{c: c, t: t, atExit: map[*ir.Block]*ir.Value{}, atEntry: map[*ir.Block]*ir.Value{}}
}

// Define says that the variable holds v at the end of b.
func (x *Variable) Define(b *ir.Block, v *ir.Value) { x.atExit[b] = v }

// AtExit is the variable's value at the end of b.
func (x *Variable) AtExit(b *ir.Block) *ir.Value {
	if v := x.atExit[b]; v != nil {
		return v
	}
	return x.AtEntry(b)
}

// AtEntry is the variable's value at the start of b. It may put instructions at the top of any block.
func (x *Variable) AtEntry(b *ir.Block) *ir.Value {
	if v := x.atEntry[b]; v != nil {
		return v
	}
	if x.joins == nil {
		x.findJoins()
	}
	f := x.c.f
	switch idom := x.c.Dominators().Idom(b); {
	case idom == nil:
		x.atEntry[b] = Constant(f, x.t, 0)
	case !x.joins[b]:
		x.atEntry[b] = x.AtExit(idom)
	default:
		phi := f.NewValue(ir.OpPhi, x.t)
		b.Insert(0, phi)
		x.atEntry[b] = phi
		for _, pred := range b.Preds {
			phi.Args = append(phi.Args, x.AtExit(pred))
		}
	}
	return x.atEntry[b]
}

func (x *Variable) findJoins() {
	x.joins = map[*ir.Block]bool{}
	for work := slices.Collect(maps.Keys(x.atExit)); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		for _, join := range x.c.Frontier(b) {
			if !x.joins[join] {
				x.joins[join] = true
				work = append(work, join)
			}
		}
	}
}

// Promote turns the reads and writes of one place into SSA values, and gives the Variable that
// stands for it. Accesses are in the order of their blocks' instructions; a write has no result, and
// its last operand is the value. The caller sweeps.
func (c *Context) Promote(t ir.Type, accesses []*ir.Value) *Variable {
	x := c.NewVariable(t)
	for _, v := range accesses {
		if v.Type == ir.Void {
			x.Define(v.Block, v.Args[len(v.Args)-1])
		}
	}
	written := map[*ir.Block]*ir.Value{}
	for _, v := range accesses {
		switch {
		case v.Type == ir.Void:
			written[v.Block] = v.Args[len(v.Args)-1]
			v.Delete()
		case written[v.Block] != nil:
			v.Forward(written[v.Block])
		default:
			v.Forward(x.AtEntry(v.Block))
		}
	}
	return x
}
