package regalloc

import (
	"cmp"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// numbering gives positions to instructions, such that each scope is one span, and records who
// defines, uses and is related to each value. The order has nothing to do with the final layout.
type numbering struct {
	order      []*mir.Block
	blockSpans []span // by block ID
	scopes     []scopeFacts
	end        position
	// uses and bonds are linked lists; entry 0 ends them.
	uses  []use
	bonds []bond
	// callsBefore[i] sums the frequencies of the calls before instruction i.
	callsBefore []float64
	// wipes are the calls and pads, in order; crossed holds those of one value.
	wipes, crossed []wipe
}

type scopeFacts struct {
	span         span // with the scopes inside
	rank, inside int32
	filter       *ir.Scope // the innermost filter that holds the scope
}

type use struct {
	until position // the end of the span that it needs
	block int32
	next  int32
}

// bond says that a move is saved if two values share a register.
type bond struct {
	other mir.VReg
	freq  float32
	next  int32
}

// wipe is an instruction after which values must be reloaded.
type wipe struct {
	at    position
	isPad bool
	block *mir.Block
}

func (a *Allocator) number() {
	a.orderByScope()
	a.blockSpans = mir.Cleared(a.blockSpans, len(a.order))
	a.uses, a.bonds, a.wipes = mir.Cleared(a.uses, 1), mir.Cleared(a.bonds, 1), a.wipes[:0]
	at := position(0)
	for _, b := range a.order {
		next := at + 2*position(len(b.Insts)+1)
		a.blockSpans[b.ID] = span{at, next}
		if scope := &a.scopes[b.Scope.Index()]; scope.span.to == 0 {
			scope.span = span{at, next}
		} else {
			scope.span.to = next
		}
		at = next
	}
	a.end = at
	a.widenScopes()
	a.taken, a.callsBefore = mir.Cleared(a.taken, int(at)), mir.Cleared(a.callsBefore, 1)
	for _, b := range a.order {
		a.numberBlock(b)
	}
}

// eachScope visits the scopes of every region, outer regions first or else last.
func (a *Allocator) eachScope(blocks func(func(int, *mir.Block) bool), visit func(s *ir.Scope)) {
	for _, b := range blocks {
		if s := b.Scope; s != nil && a.f.Pads[s.ID] == b {
			visit(s)
		} else if len(b.Preds) > 0 && s != nil && s.Kind == ir.ScopeTry && a.opensTry(b) {
			visit(s)
		}
	}
}

func (a *Allocator) opensTry(b *mir.Block) bool {
	return a.f.Regions[b.Scope.Region.ID].Guard.Targets[0] == b
}

// orderByScope sorts the blocks by the preorder of their scopes.
func (a *Allocator) orderByScope() {
	a.order, a.scopes = append(a.order[:0], a.f.Blocks...), mir.Cleared(a.scopes, len(a.f.Pads))
	if len(a.f.Source.Regions) == 0 {
		return
	}
	a.eachScope(slices.Backward(a.f.Blocks), func(s *ir.Scope) {
		a.scopes[s.Parent().Index()].inside += a.scopes[s.ID].inside + 1
	})
	handedOut := make([]int32, len(a.scopes), len(a.scopes)+1)
	a.eachScope(slices.All(a.f.Blocks), func(s *ir.Scope) {
		own, parent := &a.scopes[s.ID], s.Parent().Index()
		own.rank, own.filter = a.scopes[parent].rank+1+handedOut[parent], a.scopes[parent].filter
		handedOut[parent] += own.inside + 1
		if s.Kind == ir.ScopeFilter {
			own.filter = s
		}
	})
	starts := mir.Cleared(handedOut, len(a.scopes)+1) // by rank
	for _, b := range a.f.Blocks {
		starts[a.scopes[b.Scope.Index()].rank+1]++
	}
	for rank := range len(a.scopes) {
		starts[rank+1] += starts[rank]
	}
	for _, b := range a.f.Blocks {
		at := &starts[a.scopes[b.Scope.Index()].rank]
		a.order[*at] = b
		*at++
	}
}

func (a *Allocator) widenScopes() {
	a.eachScope(slices.Backward(a.f.Blocks), func(s *ir.Scope) {
		parent := &a.scopes[s.Parent().Index()].span
		parent.to = max(parent.to, a.scopes[s.ID].span.to)
	})
}

func (a *Allocator) numberBlock(b *mir.Block) {
	at, calls := a.blockSpans[b.ID].from, a.callsBefore[len(a.callsBefore)-1]
	for _, phi := range b.Phis {
		a.define(phi.Dst, b, at, 0)
		for i, arg := range phi.Args {
			if pred := b.Preds[i]; arg != 0 {
				a.addUse(mir.Operand{V: arg}, pred, a.blockSpans[pred.ID].to-1, 0)
			}
		}
	}
	a.callsBefore = append(a.callsBefore, calls)
	for i := range b.Insts {
		in := &b.Insts[i]
		at += 2
		a.numberOperands(in, b, at)
		switch clobbers := in.Op.Clobbers(); {
		case in.Op == mir.Pad:
			a.wipes = append(a.wipes, wipe{at, true, b})
		case in.Op.IsCall():
			a.wipes, calls = append(a.wipes, wipe{at, false, b}), calls+float64(b.Freq)
		case in.Op == mir.ShiftVar:
			a.taken[at].busy, a.taken[at+1].busy = clobbers, clobbers
		case clobbers != 0:
			a.taken[at].busy = clobbers
		}
		a.callsBefore = append(a.callsBefore, calls)
	}
}

func (a *Allocator) numberOperands(in *mir.Inst, b *mir.Block, at position) {
	for i, src := range in.Src {
		if src.V != 0 {
			a.addUse(src, b, readUntil(in, i, at), b.Freq)
		}
	}
	for _, arg := range a.f.ArgsOf(in) {
		if in.Op == mir.Enter {
			a.define(arg, b, at+1, b.Freq)
		} else {
			a.addUse(arg, b, at+1, b.Freq)
		}
	}
	if in.Dst.V == 0 {
		return
	}
	a.define(in.Dst, b, at+1, b.Freq)
	if result := in.Op.Result(); result != 0 {
		a.values[in.Dst.V].hint = result
	}
	if in.Op.IsTied() {
		a.bind(in.Dst.V, in.Src[mir.A].V, b.Freq)
	}
	if in.Op.Commutes() && in.Src[mir.B].V != 0 {
		a.bind(in.Dst.V, in.Src[mir.B].V, b.Freq)
	}
}

func readUntil(in *mir.Inst, i int, at position) position {
	if in.Op.ReadsLate(i) {
		return at + 2
	}
	return at + 1
}

func (a *Allocator) define(o mir.Operand, b *mir.Block, at position, freq float32) {
	v := &a.values[o.V]
	v.block, v.def, v.leader, v.hint = b, at, o.V, cmp.Or(o.Loc, v.hint)
	v.weight += freq
}

func (a *Allocator) addUse(o mir.Operand, b *mir.Block, until position, freq float32) {
	v := &a.values[o.V]
	a.uses = append(a.uses, use{until, b.ID, v.firstUse})
	if v.firstUse = int32(len(a.uses) - 1); !b.Cold || v.block == b {
		v.hint = cmp.Or(v.hint, o.Loc)
	}
	v.weight += freq
}

func (a *Allocator) bind(x, y mir.VReg, freq float32) {
	a.bonds = append(a.bonds, bond{y, freq, a.values[x].firstBond}, bond{x, freq, a.values[y].firstBond})
	a.values[x].firstBond, a.values[y].firstBond = int32(len(a.bonds)-2), int32(len(a.bonds)-1)
}
