package probes

import (
	"slices"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// allocate is register allocation on SSA form, as Hack gives it, with locals for registers. It walks the dominator
// tree, and gives each value the first local of its type whose tenants are dead by then. The value is written there
// when it is defined, and other blocks read it from there.
//
//	a: x = f(); jump b                 a: x = f(); set $r, x; jump b
//	b: print(x); y = g(); ...    =>    b: print(get $r); y = g(); set $r, y; ...
func allocate(c *pass.Context, f *ir.Func) {
	a := allocator{c: c, f: f, liveness: c.Liveness(), uses: pass.Uses(f)}
	for _, b := range c.Dominators().Preorder() {
		for i, v := range b.Values {
			if len(a.uses[v.ID]) > 0 && !v.Op.IsLiteral() {
				a.colour(v, i)
			}
		}
	}
	for _, r := range a.registers {
		for _, t := range r.tenants {
			a.rewrite(t.value, r.local)
		}
	}
}

type allocator struct {
	c         *pass.Context
	f         *ir.Func
	liveness  *pass.Liveness
	uses      [][]pass.Use
	registers []*register
}

type register struct {
	local   *ir.Local
	tenants []tenant
}

type tenant struct {
	value *ir.Value
	life  pass.Range
}

// colour finds a register for v, which is the instruction at an index of its block.
func (a *allocator) colour(v *ir.Value, index int) {
	rest := v.Block.Values[index+1:]
	clashes := func(t tenant) bool {
		reads := func(w *ir.Value) bool { return w.Op != ir.OpPhi && slices.Contains(w.Args, t.value) }
		bornTogether := v.Op == ir.OpPhi && t.value.Block == v.Block
		return bornTogether || t.life.Out(v.Block) || slices.ContainsFunc(rest, reads)
	}
	free := slices.IndexFunc(a.registers, func(r *register) bool {
		return r.local.Type == v.Type && pass.SameFrame(r.tenants[0].value.Block, v.Block) && !slices.ContainsFunc(r.tenants, clashes)
	})
	if free < 0 || !a.c.Permitted() {
		free = len(a.registers)
		a.registers = append(a.registers, &register{local: a.f.NewLocal("", v.Type)})
	} else {
		a.c.Count("registers reused", 1)
	}
	r := a.registers[free]
	r.tenants = append(r.tenants, tenant{v, a.liveness.Value(v)})
}

func (a *allocator) rewrite(v *ir.Value, l *ir.Local) {
	set := a.f.NewValue(ir.OpSet, ir.Void, v)
	set.Local = l
	pass.InsertAfter(v, set)
	for _, use := range a.uses[v.ID] {
		if use.Block() != v.Block {
			get := a.f.NewValue(ir.OpGet, v.Type)
			get.Local = l
			use.Feed(get)
		}
	}
}
