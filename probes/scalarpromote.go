package probes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// hoistAndPromote moves what a loop does not change to a preheader. A place that the loop touches
// only by name, with nothing that may throw, is loaded there and stored at each exit.
//
//	loop: x = load @g                  first = load @g
//	      store @g, x+1          =>    loop: x = phi first, x+1; branch c, loop, out
//	      branch c, loop, out          out: store @g, x+1
func hoistAndPromote(c *pass.Context, f *ir.Func) {
	for _, header := range headers(c.Loops().All()) {
		l := loopAt(c, header)
		if l.entry < 0 || !c.Permitted() {
			continue
		}
		for _, v := range l.values() {
			if !slices.ContainsFunc(v.Args, l.holds) && (c.Speculable(v) || v.Op == ir.OpLoad && l.isConstant(pass.PlaceOf(v))) {
				pass.Unlink(v)
				l.preheader().Append(v)
				c.Count("instructions hoisted", 1)
			}
		}
		for _, v := range l.values() {
			if v.Op == ir.OpStore {
				l.promote(pass.PlaceOf(v))
			}
		}
		f.Sweep()
	}
}

func headers(loops []*flow.Loop) (blocks []*ir.Block) {
	for _, l := range loops {
		blocks = append(blocks, l.Header)
	}
	return blocks
}

type loop struct {
	c      *pass.Context
	body   []*ir.Block
	inside map[*ir.Block]bool
	entry  int // the header's one predecessor outside the loop, or -1
	before *ir.Block
}

func loopAt(c *pass.Context, header *ir.Block) *loop {
	l := &loop{c: c, body: c.Body(c.Loops().Innermost(header)), inside: map[*ir.Block]bool{}}
	for _, b := range l.body {
		l.inside[b] = true
	}
	outside := func(b *ir.Block) bool { return !l.inside[b] }
	l.entry = slices.IndexFunc(header.Preds, outside)
	if slices.ContainsFunc(header.Preds[l.entry+1:], outside) {
		l.entry = -1
	}
	return l
}

func (l *loop) holds(v *ir.Value) bool { return l.inside[v.Block] }

func (l *loop) values() (values []*ir.Value) {
	for _, b := range l.body {
		values = append(values, b.Values...)
	}
	return values
}

func (l *loop) preheader() *ir.Block {
	if l.before == nil {
		pred := l.body[0].Preds[l.entry]
		l.before = pred.SplitEdge(slices.Index(pred.Succs, l.body[0]))
	}
	return l.before
}

func (l *loop) isConstant(p pass.Place) bool {
	return p.IsFixed() &&
		!slices.ContainsFunc(l.body, func(b *ir.Block) bool { return l.c.EntryEffects(b).Writes }) &&
		!slices.ContainsFunc(l.values(), func(v *ir.Value) bool { return l.c.EffectsOn(v, p).Writes })
}

func (l *loop) promote(p pass.Place) {
	hasEntryEffects := func(b *ir.Block) bool { return l.c.EntryEffects(b) != eh.Effects{} }
	if !p.IsFixed() || p.Type.IsNarrow() || slices.ContainsFunc(l.body, hasEntryEffects) {
		return
	}
	var accesses []*ir.Value
	for _, v := range l.values() {
		if (v.Op == ir.OpLoad || v.Op == ir.OpStore) && pass.PlaceOf(v) == p {
			accesses = append(accesses, v)
		} else if l.c.EffectsOn(v, p) != (eh.Effects{}) {
			return
		}
	}
	// The preheader loads the value and writes it back, which defines it for the first round.
	f, before, exits := p.Base.Block.Func, l.preheader(), l.exits()
	first := access(f, ir.OpLoad, p.Type, p)
	define := access(f, ir.OpStore, ir.Void, p, first)
	before.Append(first)
	before.Append(define)
	x := l.c.Promote(p.Type, append(accesses, define))
	for _, b := range exits {
		store := access(f, ir.OpStore, ir.Void, p, x.AtEntry(b))
		b.Insert(pass.Start(b), store)
	}
	l.c.Count("places promoted", 1)
}

// exits gives each edge out of the loop a block of its own.
func (l *loop) exits() (blocks []*ir.Block) {
	for _, b := range l.body {
		for i, succ := range b.Succs {
			if !l.inside[succ] && len(succ.Preds) > 1 {
				blocks = append(blocks, b.SplitEdge(i))
			} else if !l.inside[succ] {
				blocks = append(blocks, succ)
			}
		}
	}
	return blocks
}

func access(f *ir.Func, op ir.Op, result ir.Type, p pass.Place, stored ...*ir.Value) *ir.Value {
	v := f.NewValue(op, result, append([]*ir.Value{p.Base}, stored...)...)
	v.Imm, v.Mem = p.Offset, p.Type
	return v
}
