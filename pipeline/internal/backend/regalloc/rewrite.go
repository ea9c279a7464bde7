package regalloc

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// rewriter writes the code out again, with its slots filled in and its moves in place.
type rewriter struct {
	slots   occupancy
	pending []move // the moves that are to be made in parallel
	code    []mir.Inst
	stats   Stats
}

func (a *Allocator) rewrite() Stats {
	a.stats = Stats{}
	a.pending = a.pending[:0]
	a.code = slices.Grow(a.code[:0], int(a.end)/2+len(a.edits)+len(a.edgeMoves))
	edits := a.edits
	for _, b := range a.order {
		edits = a.rewriteBlock(b, edits)
	}
	for _, e := range a.edgeBlocks {
		start := len(a.code)
		a.emitAll(e.moves)
		if len(a.code) > start {
			a.nextInstruction().Op = mir.Jump
			a.splitEdge(e).Insts = slices.Clip(a.code[start:])
		}
	}
	return a.stats
}

// rewriteBlock returns the edits that belong to later blocks.
func (a *Allocator) rewriteBlock(b *mir.Block, edits []edit) []edit {
	start := len(a.code)
	for i := range b.Phis {
		a.fillHome(&b.Phis[i].Dst)
	}
	at := a.positionOf(b, 0)
	for i := range b.Insts {
		if startsAt(edits, at) {
			edits = a.emitEdits(edits, at)
		}
		if i == len(b.Insts)-1 {
			a.emitAll(a.info(b).closing)
		}
		a.emitInstruction(&b.Insts[i])
		if startsAt(edits, at+1) {
			edits = a.emitEdits(edits, at+1)
		}
		at += 2
	}
	b.Insts = slices.Clip(a.code[start:])
	return edits
}

func (a *Allocator) nextInstruction() *mir.Inst {
	a.code = append(a.code, mir.Inst{})
	return &a.code[len(a.code)-1]
}

func startsAt(edits []edit, at position) bool { return len(edits) > 0 && edits[0].at == at }

// emitEdits emits the edits at a position, and returns the later ones.
func (a *Allocator) emitEdits(edits []edit, at position) []edit {
	for ; startsAt(edits, at); edits = edits[1:] {
		e := &edits[0]
		switch {
		case !a.settle(&e.move):
		case e.parallel:
			a.pending = append(a.pending, e.move)
		default:
			a.emitMove(e.move)
		}
	}
	if len(a.pending) > 0 {
		a.emitParallel()
	}
	return edits
}

// emitAll emits the moves of an edge.
func (a *Allocator) emitAll(moves []move) {
	for _, m := range moves {
		if a.settle(&m) {
			a.pending = append(a.pending, m)
		}
	}
	if len(a.pending) > 0 {
		a.emitParallel()
	}
}

// fillHome reports whether o was in its home.
func (a *Allocator) fillHome(o *mir.Operand) bool {
	if o.Loc != inHome {
		return false
	}
	o.Loc = a.webOf(o.V).home
	return true
}

func (a *Allocator) emitInstruction(original *mir.Inst) {
	r := original.Dst.V
	if r != 0 && a.values[r].remake != nil {
		return
	}
	in := a.nextInstruction()
	*in = *original
	if a.f.Slots == 0 {
		return // no web has a home
	}
	for i := range in.Src {
		if a.fillHome(&in.Src[i]) {
			a.stats.Reloads++
		}
	}
	if a.fillHome(&in.Dst) {
		a.stats.Spills++
	} else if r != 0 && a.webOf(r).storesEagerly {
		a.emitMove(move{value: r, to: a.webOf(r).home, from: in.Dst.Loc})
	}
}
