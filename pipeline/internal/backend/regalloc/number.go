package regalloc

import (
	"cmp"

	"ehlab/pipeline/internal/backend/mir"
)

// numbering gives positions to instructions, and records who defines, uses and is related to each value.
type numbering struct {
	order       []*mir.Block
	scopes      []scopeInfo
	nextInScope []int32
	end         position
	// defined lists the values in the order of their definitions.
	defined []mir.VReg
	// uses and affinities are linked lists; entry 0 ends them. A value's uses are in order.
	uses       []use
	affinities []affinity
	// callsBefore[i] sums the frequencies of the calls before instruction i.
	callsBefore []float64
	// inPlace marks, by value, those that an instruction reads where they are.
	inPlace []bool
}

type use struct {
	until position // the end of the span that it needs
	block int32
	next  int32
}

// affinity says that a move is saved if two values share a register.
type affinity struct {
	other mir.VReg
	freq  float32
	next  int32
}

func (a *Allocator) number() {
	a.orderBlocks()
	at := position(0)
	for i, b := range a.order {
		info := a.info(b)
		info.index = int32(i)
		info.span = span{at, at + 2*position(len(b.Insts)+1)}
		at = info.span.to
		if b.Landing != nil {
			info.throwsAt = a.positionOf(b, b.LastThrow())
		}
		a.findFeeders(b)
	}
	a.end = at
	a.registers.reset(a.end)
	a.defined = a.defined[:0]
	a.uses = mir.Cleared(a.uses, 1)
	a.affinities = mir.Cleared(a.affinities, 1)
	a.callsBefore = mir.Cleared(a.callsBefore, 1)
	a.inPlace = mir.Cleared(a.inPlace, len(a.values))
	for _, b := range a.order {
		a.numberBlock(b)
	}
	for r, inPlace := range a.inPlace {
		if inPlace {
			a.values[r].remake = nil
		}
	}
}

// positionOf is where instruction i of b reads.
func (a *Allocator) positionOf(b *mir.Block, i int) position {
	return a.info(b).span.from + 2*position(i+1)
}

func (a *Allocator) findFeeders(b *mir.Block) {
	if len(b.Phis) == 0 {
		return
	}
	for i, pred := range b.Preds {
		if b.Phis[0].Args[i] != 0 {
			a.info(pred).feeds = b
			a.info(pred).feedIndex = i
		}
	}
}

func (a *Allocator) numberBlock(b *mir.Block) {
	info := a.info(b)
	for _, phi := range b.Phis {
		a.define(phi.Dst, b, info.span.from, 0)
	}
	calls := a.callsBefore[len(a.callsBefore)-1]
	a.callsBefore = append(a.callsBefore, calls)
	for i := range b.Insts {
		in := &b.Insts[i]
		at := a.positionOf(b, i)
		a.numberOperands(in, b, at)
		clobbers := in.Op.Clobbers()
		switch {
		case destroysCallerSaved(in):
			calls += float64(b.Freq)
		case in.Op == mir.ShiftVar:
			a.registers.add(span{at, at + 2}, uint64(clobbers))
		case in.Op != mir.Pad && clobbers != 0:
			a.registers.add(span{at, at + 1}, uint64(clobbers))
		}
		a.callsBefore = append(a.callsBefore, calls)
	}
	if info.feeds != nil {
		for _, phi := range info.feeds.Phis {
			a.addUse(mir.Operand{V: phi.Args[info.feedIndex]}, b, info.span.to-1, 0)
		}
	}
}

func destroysCallerSaved(in *mir.Inst) bool { return in.Op.IsCall() || in.Op == mir.Unwind }

func (a *Allocator) numberOperands(in *mir.Inst, b *mir.Block, at position) {
	if in.HasSources() {
		for i := range in.Src {
			if src := in.Src[i]; src.V != 0 {
				a.addUse(src, b, readUntil(in, i, at), b.Freq)
				a.inPlace[src.V] = true
			}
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
	v := &a.values[in.Dst.V]
	v.hint = cmp.Or(in.Op.Result(), v.hint)
	if in.IsConstant() || in.Op == mir.Undef {
		v.remake = in
	}
	if in.Op.IsTied() {
		a.relate(in.Dst.V, in.Src[mir.A].V, b.Freq)
	}
	if in.Op.Commutes() && in.Src[mir.B].V != 0 {
		a.relate(in.Dst.V, in.Src[mir.B].V, b.Freq)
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
	v.block = b
	v.def = at
	v.leader = o.V
	v.hint = cmp.Or(o.Loc, v.hint)
	v.weight += freq
	a.defined = append(a.defined, o.V)
}

func (a *Allocator) addUse(o mir.Operand, b *mir.Block, until position, freq float32) {
	v := &a.values[o.V]
	if o.Loc == 0 && freq == 0 && v.remake != nil && v.remake.Op == mir.Lea {
		a.inPlace[o.V] = true // a phi may be in a slot, and an address cannot be made there
	}
	added := int32(len(a.uses))
	a.uses = append(a.uses, use{until: until, block: b.ID})
	if v.firstUse == 0 {
		v.firstUse = added
	} else {
		a.uses[v.lastUse].next = added
	}
	v.lastUse = added
	if !b.Cold || v.block == b {
		v.hint = cmp.Or(v.hint, o.Loc)
	}
	v.weight += freq
}

func (a *Allocator) relate(x, y mir.VReg, freq float32) {
	a.addAffinity(x, y, freq)
	a.addAffinity(y, x, freq)
}

func (a *Allocator) addAffinity(r, other mir.VReg, freq float32) {
	v := &a.values[r]
	a.affinities = append(a.affinities, affinity{other, freq, v.firstAffinity})
	v.firstAffinity = int32(len(a.affinities) - 1)
}

// callsIn sums the frequencies of the calls that have both their positions in s.
func (a *Allocator) callsIn(s span) float32 {
	return float32(max(0, a.callsBefore[s.to/2]-a.callsBefore[(s.from+1)/2]))
}
