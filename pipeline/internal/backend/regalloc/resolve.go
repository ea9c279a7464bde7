package regalloc

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// edgeBlock is a block that holds nothing but the moves of an edge.
type edgeBlock struct {
	from, to *mir.Block
	moves    []move
}

// resolve makes the moves that take the state at the start of a way to the one that its end expects.
func (a *Allocator) resolve(w way, to *mir.Block) {
	entry := a.info(to).entry
	start := len(a.edgeMoves)
	for _, expected := range entry {
		r := expected.value
		if !a.isPhiOf(r, to) && a.travels(r, w.from, to) {
			a.carry(r, w, expected.reg)
		}
	}
	for _, r := range w.state {
		if !r.dirty || a.isPhiOf(r.value, to) || !a.isLiveInto(r.value, to) {
			continue
		}
		if expected := find(entry, r.value); !expected.dirty {
			a.edgeMoves = append(a.edgeMoves, a.lazyStore(r.value, r.reg, lessFrequent(w.from, to)))
		}
	}
	for _, phi := range to.Phis {
		a.feedPhi(phi, w, find(entry, phi.Dst.V).reg)
	}
	moves := a.edgeMoves[start:len(a.edgeMoves):len(a.edgeMoves)]
	switch {
	case len(moves) == 0:
	case len(w.from.Targets) == 1 && w.from.Targets[0] == to && w.from.Term().Op != mir.Pick:
		a.info(w.from).closing = moves
	default:
		a.edgeBlocks = append(a.edgeBlocks, edgeBlock{w.from, to, moves})
	}
}

// travels reports whether r, which is live into a block, comes by the way from another. A value
// that passes through a finally comes only from its own leaves.
func (a *Allocator) travels(r mir.VReg, from, to *mir.Block) bool {
	return from.Landing == to || a.isLiveOutOf(r, from)
}

// lessFrequent is the end of an edge that bounds how often the edge is taken.
func lessFrequent(from, to *mir.Block) *mir.Block {
	if to.Freq < from.Freq || to.IsLanding {
		return to
	}
	return from
}

// carry brings r from wherever it is at the start of a way into reg.
func (a *Allocator) carry(r mir.VReg, w way, reg mir.Loc) {
	from := find(w.state, r).reg
	switch {
	case from == 0:
		a.edgeMoves = append(a.edgeMoves, a.moveFromHome(r, reg))
	case from != reg:
		a.edgeMoves = append(a.edgeMoves, move{value: r, to: reg, from: from})
	}
}

// feedPhi brings a phi's argument into reg, or into the phi's home if that is zero.
func (a *Allocator) feedPhi(phi mir.Phi, w way, reg mir.Loc) {
	dst := phi.Dst.V
	arg := a.argumentOf(phi, w.from)
	if arg == 0 {
		return
	}
	if reg != 0 {
		a.carry(arg, w, reg)
	}
	web := a.webOf(dst)
	source := find(w.state, arg)
	if web == a.webOf(arg) {
		if reg == 0 && source.dirty {
			a.edgeMoves = append(a.edgeMoves, a.lazyStore(arg, source.reg, w.from))
		}
		return
	}
	// To its web, a value from another is a definition.
	store := eagerStore(arg, dst, source.reg)
	if source.reg == 0 {
		store.from = a.moveFromHome(arg, 0).from
	}
	if reg == 0 {
		store.when = always
		web.needsHome = true
	} else if remake := a.values[arg].remake; remake == nil || remake.Op != mir.Undef {
		web.eagerCost += storeCost(w.from)
	}
	a.edgeMoves = append(a.edgeMoves, store)
}

// splitEdge puts a new block on the edges of e.
func (a *Allocator) splitEdge(e edgeBlock) *mir.Block {
	b := a.f.AddBlock(&mir.Block{
		Preds:        []*mir.Block{e.from},
		Targets:      []*mir.Block{e.to},
		Scope:        e.from.Scope,
		Freq:         min(e.from.Freq, e.to.Freq),
		LoopDepth:    min(e.from.LoopDepth, e.to.LoopDepth),
		Cold:         e.from.Cold || e.to.Cold,
		OnUnwindEdge: e.from.Landing == e.to,
	})
	if b.OnUnwindEdge {
		e.from.Landing = b
	}
	for i := slices.Index(e.from.Targets, e.to); i >= 0 && i < len(e.from.Targets); i++ {
		if e.from.Targets[i] == e.to {
			e.from.Targets[i] = b
		}
	}
	return b
}
