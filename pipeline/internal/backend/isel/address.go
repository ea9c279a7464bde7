package isel

import (
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// address is an addressing mode. The zero address is no memory operand.
type address struct {
	area        mir.Area
	scale       uint8
	base, index mir.VReg
	sym, disp   int32
}

func (a address) apply(in *mir.Inst) *mir.Inst {
	in.Area, in.Scale, in.Sym, in.Disp = a.area, a.scale, a.sym, a.disp
	in.Src[mir.Base].V, in.Src[mir.Index].V = a.base, a.index
	return in
}

func (a address) plus(offset int64) address {
	a.disp += int32(offset)
	return a
}

// layOutLocals puts the smallest first, where offsets are shortest, in an order that owes nothing to
// the graph. On entry localAt is nonzero for the locals that are used.
func (s *Selector) layOutLocals() {
	reserve := func(size int) int32 {
		at := s.m.LocalBytes
		s.m.LocalBytes += int32(size+7) &^ 7
		return at
	}
	place := func(small bool) {
		for _, l := range s.f.Locals {
			if s.localAt[l.ID] != 0 && (l.Size <= 8) == small {
				s.localAt[l.ID] = reserve(l.Size)
			}
		}
	}
	place(true)
	for _, r := range s.f.Regions {
		if r.Handlers[0].IsCleanup() {
			s.regionAt[r.ID] = reserve(16)
		}
	}
	place(false)
}

func (s *Selector) localAddress(l *ir.Local) address {
	return address{area: mir.Locals, disp: s.localAt[l.ID]}
}

// regionSlots is the two words of a finally or fault: the continuation, then the exception in flight.
func (s *Selector) regionSlots(r *ir.Region) address {
	return address{area: mir.Locals, disp: s.regionAt[r.ID]}
}

// isNear reports whether v may be computed again here without undoing a hoist out of a loop.
func (s *Selector) isNear(v *ir.Value) bool {
	return s.blocks[v.Block.ID].LoopDepth >= s.block.LoopDepth
}

// maxFolded bounds a constant that joins a displacement, so that sums cannot overflow.
const maxFolded = 1 << 28

// addressOf matches v + offset against base + index*scale + symbol + displacement.
func (s *Selector) addressOf(v *ir.Value, offset int64) address {
	a := address{area: mir.Heap}
	for v.Op == ir.OpAdd {
		x, y := v.Args[0], v.Args[1]
		if _, scaled := scaleOf(x); scaled || x.Op == ir.OpConst || y.Op == ir.OpAddr || y.Op == ir.OpGlobal {
			x, y = y, x
		}
		if y.Op == ir.OpConst && y.Imm > -maxFolded && y.Imm < maxFolded && offset > -maxFolded && offset < maxFolded {
			offset += y.Imm
		} else if a.index == 0 && s.isNear(v) {
			a.index, a.scale = s.indexOf(y)
		} else {
			break
		}
		v = x
	}
	switch v.Op {
	case ir.OpAddr:
		local := s.localAddress(v.Local)
		a.area, a.disp = local.area, local.disp
	case ir.OpGlobal:
		a.sym = s.symbol(v.Sym)
	default:
		a.base = s.use(v)
	}
	return a.plus(offset)
}

// scaleOf matches v against Args[0] times 1, 2, 4 or 8.
func scaleOf(v *ir.Value) (log uint8, ok bool) {
	if v.Op != ir.OpMul && v.Op != ir.OpShl || v.Args[1].Op != ir.OpConst {
		return 0, false
	}
	c := v.Args[1].Imm
	if v.Op == ir.OpShl {
		return uint8(c), c >= 0 && c <= 3
	}
	return uint8(bits.TrailingZeros64(uint64(c))), c == 1 || c == 2 || c == 4 || c == 8
}

// indexOf relies on 32-bit values having their upper halves zero.
func (s *Selector) indexOf(v *ir.Value) (index mir.VReg, scale uint8) {
	if log, ok := scaleOf(v); ok {
		v, scale = v.Args[0], log
	}
	if v.Op == ir.OpZExt {
		v = v.Args[0]
	}
	return s.use(v), scale
}

// readOf is the memory that a load, get or length reads.
func (s *Selector) readOf(v *ir.Value) address {
	switch v.Op {
	case ir.OpGet:
		return s.localAddress(v.Local)
	case ir.OpLength:
		return s.addressOf(v.Args[0], ir.LengthOffset)
	}
	return s.addressOf(v.Args[0], v.Imm)
}

// isFoldable reports whether v reads memory that can as well be read by its only user, here.
func (s *Selector) isFoldable(v *ir.Value) bool {
	fact := &s.facts[v.ID]
	reads := v.Op == ir.OpGet || v.Op == ir.OpLength || v.Op == ir.OpLoad && !v.Mem.IsNarrow()
	return reads && fact.uses == 1 && fact.vreg == 0 && fact.epoch == s.epoch
}

func isImmediate(v *ir.Value) bool {
	return v.Op == ir.OpConst && !v.Type.IsFloat() && v.Imm == int64(int32(v.Imm))
}

// binary emits dst = x op y, with y as an immediate or in memory where it can be.
func (s *Selector) binary(op mir.Op, dst mir.VReg, x, y *ir.Value) *mir.Inst {
	if op.Commutes() && !isImmediate(y) && (x.Op == ir.OpConst || s.isFoldable(x) && !s.isFoldable(y)) {
		x, y = y, x
	}
	a, size := s.use(x), x.Type.Size()
	switch {
	case isImmediate(y):
		in := s.emit(op, size, dst, a, 0)
		in.Imm = y.Imm
		return in
	case y.Op == ir.OpConst && y.Type.IsFloat():
		in := s.emit(op, size, dst, a, 0)
		in.Area, in.Imm = mir.Pool, y.Imm
		return in
	case s.isFoldable(y):
		memory := s.readOf(y)
		return memory.apply(s.emit(op, size, dst, a, 0))
	}
	return s.emit(op, size, dst, a, s.use(y))
}
