package pass

import (
	"cmp"
	"slices"

	"ehlab/pipeline/ir"
)

// Copy is a set of blocks and their twins. At first nothing leads to the twins: Divert sends edges
// there, and Finish restores SSA form.
//
// The optimizer's copiers would not do. One takes the neutral form and follows regions, not edges. The other refuses
// each block with a role in a region. A probe must be free to copy whatever the graph offers it.
type Copy struct {
	c      *Context
	twins  map[*ir.Block]*ir.Block // both ways
	values map[*ir.Value]*ir.Value // from original to twin
	scopes map[*ir.Scope]*ir.Scope // likewise
	copied []*ir.Value             // the originals, in order
}

// Copy copies blocks whole. An edge between two of them joins their twins, and an edge out of the
// set leads where it did; each keeps its kind. A region that lies in the set becomes a second region.
func (c *Context) Copy(blocks []*ir.Block) *Copy {
	c.checkIn()
	k := &Copy{c: c, twins: map[*ir.Block]*ir.Block{}, values: map[*ir.Value]*ir.Value{}, scopes: map[*ir.Scope]*ir.Scope{}}
	selected := selectWithRoles(blocks)
	for _, b := range selected.blocks {
		k.copyBlock(b)
	}
	for _, v := range k.copied {
		for i, arg := range k.values[v].Args {
			k.values[v].Args[i] = k.value(arg)
		}
	}
	for _, b := range selected.blocks {
		k.copyEdges(b)
	}
	k.copyRegions(selected)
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
		w := f.Copy(v)
		if v.Op == ir.OpPhi {
			w.Args = w.Args[:0] // each edge brings its own
		}
		twin.Insert(len(twin.Values), w)
		k.values[v] = w
		k.copied = append(k.copied, v)
	}
}

func (k *Copy) copyEdges(b *ir.Block) {
	for i, succ := range b.Succs {
		for j, phi := range k.Twin(succ).Phis() {
			arg := succ.Values[j].Args[b.Out(i).PredIndex()]
			phi.Args = append(phi.Args, k.value(arg))
		}
		k.twins[b].AddEdgeLike(b.Out(i), k.Twin(succ))
	}
}

// Divert makes the edge from.Succs[i] lead to the twin of its target, with the same phi arguments.
func (k *Copy) Divert(from *ir.Block, i int) {
	e := from.Out(i)
	target, twin := e.To(), k.Twin(e.To())
	if twin == target {
		return
	}
	for j, phi := range twin.Phis() {
		phi.Args = append(phi.Args, target.Values[j].Args[e.PredIndex()])
	}
	from.Redirect(i, twin)
	if e.IsThrow() {
		k.followThrowEdge(from)
	}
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
