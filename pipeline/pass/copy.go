package pass

import (
	"cmp"
	"slices"

	"ehlab/pipeline/ir"
)

// Copy is a set of blocks and their twins. At first nothing leads to the twins: Divert sends edges
// there, and Finish restores SSA form.
type Copy struct {
	c         *Context
	originals []*ir.Block
	twins     map[*ir.Block]*ir.Block // both ways
	values    map[*ir.Value]*ir.Value // from original to twin
	copied    []*ir.Value             // the originals, in order
}

// Copy copies blocks whole. An edge between two of them joins their twins, and an edge out of the
// set leads where it did. Whatever else a block holds is copied with it, so that a region which
// lies in the set becomes a second region.
func (c *Context) Copy(blocks []*ir.Block) *Copy {
	c.checkIn()
	k := &Copy{c: c, originals: blocks, twins: map[*ir.Block]*ir.Block{}, values: map[*ir.Value]*ir.Value{}}
	for _, b := range blocks {
		k.copyBlock(b)
	}
	for _, v := range k.copied {
		for i, arg := range k.values[v].Args {
			k.values[v].Args[i] = k.value(arg)
		}
	}
	for _, b := range blocks {
		k.copyEdges(b)
	}
	k.copyRegions()
	return k
}

// Twin is the copy of an original and the original of a copy. Any other block is its own twin.
func (k *Copy) Twin(b *ir.Block) *ir.Block { return cmp.Or(k.twins[b], b) }

func (k *Copy) value(v *ir.Value) *ir.Value { return cmp.Or(k.values[v], v) }

func (k *Copy) copyBlock(b *ir.Block) {
	f := k.c.f
	twin := f.NewBlock(b.Scope)
	k.twins[b], k.twins[twin] = twin, b
	for _, v := range b.Values {
		w := f.NewValue(v.Op, v.Type)
		w.Mem, w.Cond, w.Alias, w.NonNull, w.NoFault = v.Mem, v.Cond, v.Alias, v.NonNull, v.NoFault
		w.Imm, w.Sym, w.Local = v.Imm, v.Sym, v.Local
		if v.Op != ir.OpPhi {
			w.Args = append(w.Args, v.Args...)
		}
		twin.Insert(len(twin.Values), w)
		k.values[v] = w
		k.copied = append(k.copied, v)
	}
}

func (k *Copy) copyEdges(b *ir.Block) {
	twin := k.twins[b]
	for i, succ := range b.Succs {
		args := arguments(succ, b)
		for j, arg := range args {
			args[j] = k.value(arg)
		}
		if i < len(b.RealSuccs()) {
			twin.AddEdge(k.Twin(succ))
		} else {
			twin.AddVirtualEdge(k.Twin(succ))
		}
		extendPhis(k.Twin(succ), args)
	}
	twin.Region = b.Region
	twin.Continuation = k.Twin(b.Continuation)
}

// copyRegions gives each copied guard a region of its own. What was not copied of it stays shared.
func (k *Copy) copyRegions() {
	f := k.c.f
	scopes := map[*ir.Scope]*ir.Scope{}
	var regions []*ir.Region
	for _, r := range slices.Clone(f.Regions) {
		if k.twins[r.Guard] == nil {
			continue
		}
		twin := f.NewRegion(r.Outer)
		twin.Guard = k.Twin(r.Guard)
		scopes[r.Try] = twin.Try
		for _, h := range r.Handlers {
			scopes[h] = f.AddHandler(twin, h.Kind, h.Class)
			scopes[h].Entry = k.Twin(h.Entry) // the empty block that it came with is unreachable
		}
		regions = append(regions, twin)
	}
	for _, r := range regions {
		r.Outer = cmp.Or(scopes[r.Outer], r.Outer)
	}
	for _, b := range k.originals {
		twin := k.twins[b]
		twin.Scope = cmp.Or(scopes[b.Scope], b.Scope)
		if b.Region != nil {
			twin.Region = cmp.Or(scopes[b.Region.Try], b.Region.Try).Region
		}
	}
}

// Divert makes the edge from.Succs[i] lead to the twin of its target, with the same phi arguments.
func (k *Copy) Divert(from *ir.Block, i int) {
	target := from.Succs[i]
	args := arguments(target, from)
	from.Redirect(i, k.Twin(target))
	extendPhis(k.Twin(target), args)
}

// Finish removes what has become unreachable, and gives each use of a copied value the definition
// that now reaches it: the original, its twin or a phi.
func (k *Copy) Finish() {
	f := k.c.f
	f.RemoveUnreachable()
	uses := Uses(f)
	for _, v := range k.copied {
		twin := k.values[v]
		var x *Variable
		for _, use := range slices.Concat(uses[v.ID], uses[twin.ID]) {
			if use.Block() == use.User.Args[use.Index].Block {
				continue
			}
			if x == nil {
				x = k.c.NewVariable(v.Type)
				x.Define(v.Block, v)
				x.Define(twin.Block, twin)
			}
			use.User.Args[use.Index] = x.AtExit(use.Block())
		}
	}
}
