package regalloc

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

type rewriter struct {
	// editsAt heads a linked list in edits for each position; entry 0 ends it.
	edits   []edit
	editsAt []int32
	feeds   []feed // by block ID
	pending []move
	code    []mir.Inst
	stats   Stats
}

type edit struct {
	value mir.VReg
	next  int32
}

// feed says that a block's end supplies argument index of the phis of to.
type feed struct {
	to    *mir.Block
	index int
}

type move struct {
	value    mir.VReg
	to, from mir.Loc
}

func (a *Allocator) rewrite() Stats {
	a.feeds, a.stats = mir.Cleared(a.feeds, len(a.f.Blocks)), Stats{}
	a.code = slices.Grow(a.code[:0], int(a.end)/2+len(a.edits))
	for _, b := range a.f.Blocks {
		for i, pred := range b.Preds {
			if len(b.Phis) > 0 && b.Phis[0].Args[i] != 0 {
				a.feeds[pred.ID] = feed{b, i}
			}
		}
	}
	for _, b := range a.f.Blocks {
		start, at := len(a.code), a.blockSpans[b.ID].from
		for i := range b.Phis {
			dst := &b.Phis[i].Dst
			dst.Loc = a.webOf(dst.V).place()
			a.storeIfHomed(dst.V)
		}
		for i := range b.Insts {
			at += 2
			a.applyEdits(at)
			if i == len(b.Insts)-1 {
				a.feedPhis(a.feeds[b.ID])
			}
			a.rewriteInst(&b.Insts[i])
			a.applyEdits(at + 1)
		}
		b.Insts = a.code[start:len(a.code):len(a.code)]
	}
	return a.stats
}

func (a *Allocator) applyEdits(at position) {
	for i := a.editsAt[at]; i != 0; i = a.edits[i].next {
		r := a.edits[i].value
		if w := a.webOf(r); at%2 == 0 {
			a.move(move{r, w.home, w.reg})
		} else {
			a.move(move{r, w.reg, w.home})
		}
	}
}

func (a *Allocator) feedPhis(f feed) {
	if f.to == nil {
		return
	}
	for _, phi := range f.to.Phis {
		arg := phi.Args[f.index]
		a.pending = append(a.pending, move{arg, a.webOf(phi.Dst.V).place(), a.webOf(arg).place()})
	}
	a.moveInParallel()
}

func (a *Allocator) rewriteInst(in *mir.Inst) {
	if in.Op == mir.Enter {
		a.rewriteEnter(in)
		return
	}
	for i := range in.Src {
		src := &in.Src[i]
		if src.V == 0 {
			continue
		}
		if w := a.webOf(src.V); src.Loc == 0 {
			if src.Loc = w.place(); w.reg == 0 {
				a.stats.Reloads++
			}
		} else if slices.Index(in.Src[:], *src) == i {
			a.move(move{src.V, src.Loc, w.home})
		}
	}
	for _, arg := range a.f.ArgsOf(in) {
		a.pending = append(a.pending, move{arg.V, arg.Loc, a.webOf(arg.V).place()})
	}
	a.moveInParallel()
	if in.Dst.V == 0 {
		a.code = append(a.code, *in)
		return
	}
	place := a.webOf(in.Dst.V).place()
	if in.Dst.Loc == 0 {
		if in.Dst.Loc = place; place.IsSlot() && in.Op != mir.Undef {
			a.stats.Spills++
		}
	}
	a.code = append(a.code, *in)
	a.move(move{in.Dst.V, place, in.Dst.Loc})
	a.storeIfHomed(in.Dst.V)
}

func (a *Allocator) rewriteEnter(in *mir.Inst) {
	a.code = append(a.code, *in)
	for _, param := range a.f.ArgsOf(in) {
		a.pending = append(a.pending, move{param.V, a.webOf(param.V).place(), param.Loc})
	}
	a.moveInParallel()
	for _, param := range a.f.ArgsOf(in) {
		a.storeIfHomed(param.V)
	}
}

func (a *Allocator) storeIfHomed(r mir.VReg) {
	if a.values[r].storedAtDef {
		w := a.webOf(r)
		a.move(move{r, w.home, w.reg})
	}
}

func (m move) isBetweenSlots() bool { return m.to.IsSlot() && m.from.IsSlot() }

func (a *Allocator) move(m move) {
	switch {
	case m.to == m.from:
		return
	case m.isBetweenSlots():
		a.move(move{m.value, mir.Scratch, m.from})
		a.move(move{m.value, m.to, mir.Scratch})
		return
	case m.to.IsSlot():
		a.stats.Spills++
	case m.from.IsSlot():
		a.stats.Reloads++
	}
	a.code = append(a.code, mir.Inst{
		Op: mir.Move, Size: uint8(a.f.Types[m.value].Size()),
		Dst: mir.Operand{V: m.value, Loc: m.to}, Src: [4]mir.Operand{{V: m.value, Loc: m.from}},
	})
}

// moveInParallel performs the pending moves as if all read before any wrote.
func (a *Allocator) moveInParallel() {
	if len(a.pending) == 0 {
		return
	}
	todo := slices.DeleteFunc(a.pending, func(m move) bool { return m.to == m.from })
	for len(todo) > 0 {
		ready := slices.IndexFunc(todo, func(m move) bool {
			return !slices.ContainsFunc(todo, func(other move) bool { return other.from == m.to })
		})
		if ready >= 0 {
			a.move(todo[ready])
			todo = slices.Delete(todo, ready, ready+1)
			continue
		}
		// Only cycles are left, and each is finished before the next is broken.
		aside := mir.Scratch
		if slices.ContainsFunc(todo, move.isBetweenSlots) {
			aside = a.freshSlot()
		}
		a.move(move{todo[0].value, aside, todo[0].from})
		todo[0].from = aside
	}
	a.pending = a.pending[:0]
}
