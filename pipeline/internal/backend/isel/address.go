package isel

import (
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// address is an addressing mode: base + index<<scale + sym + disp, counted from the start of area.
// A part that is zero is absent, and the zero address is no memory operand.
type address struct {
	area        mir.Area
	scale       uint8
	base, index mir.VReg
	sym, disp   int32
}

// apply makes a the memory operand of in, and returns in.
func (a address) apply(in *mir.Inst) *mir.Inst {
	in.Area = a.area
	in.Src[mir.Base].V = a.base
	in.Src[mir.Index].V = a.index
	in.Scale = a.scale
	in.Sym = a.sym
	in.Disp = a.disp
	return in
}

func (a address) plus(offset int64) address {
	a.disp += int32(offset)
	return a
}

// isNear reports whether v may be computed again here without undoing a hoist out of a loop.
func (s *Selector) isNear(v *ir.Value) bool {
	return s.blocks[v.Block.ID].LoopDepth >= s.block.LoopDepth
}

// maxFolded bounds a constant that joins a displacement, so that sums cannot overflow.
const maxFolded = 1 << 28

func fitsDisplacement(n int64) bool { return -maxFolded < n && n < maxFolded }

// addressOf matches v + offset against base + index*scale + symbol + displacement, by maximal
// munch. It peels additions off v, one operand at a time, and what is left is the base.
//
//	add (add %array, (shl %i, 2)), 16    =>    [%array + %i*4 + 16]
func (s *Selector) addressOf(v *ir.Value, offset int64) address {
	a := address{area: mir.Heap}
	for v.Op == ir.OpAdd {
		base, addend := baseAndAddend(v)
		if addend.Op == ir.OpConst && fitsDisplacement(addend.Imm) && fitsDisplacement(offset) {
			offset += addend.Imm
		} else if a.index == 0 && s.isNear(v) {
			a.index, a.scale = s.indexOf(addend)
		} else {
			break
		}
		v = base
	}
	switch v.Op {
	case ir.OpAddr:
		local := s.localAddress(v.Local)
		a.area = local.area
		a.disp = local.disp
	case ir.OpGlobal:
		a.sym = s.symbol(v.Sym)
	default:
		a.base = s.use(v)
	}
	return a.plus(offset)
}

// baseAndAddend orders the operands of a sum. A constant or a scaled index is best as the addend,
// and the address of a local or a symbol as the base.
func baseAndAddend(sum *ir.Value) (base, addend *ir.Value) {
	x, y := sum.Args[0], sum.Args[1]
	_, xIsScaled := scaleOf(x)
	if xIsScaled || x.Op == ir.OpConst || y.Op == ir.OpAddr || y.Op == ir.OpGlobal {
		return y, x
	}
	return x, y
}

// scaleOf matches v against Args[0] times 1, 2, 4 or 8, and gives the logarithm of that factor.
func scaleOf(v *ir.Value) (log uint8, ok bool) {
	multiplies := v.Op == ir.OpMul || v.Op == ir.OpShl
	if !multiplies || v.Args[1].Op != ir.OpConst {
		return 0, false
	}
	c := v.Args[1].Imm
	switch {
	case v.Op == ir.OpShl && c >= 0 && c <= 3:
		return uint8(c), true
	case v.Op == ir.OpMul && (c == 1 || c == 2 || c == 4 || c == 8):
		return uint8(bits.TrailingZeros64(uint64(c))), true
	}
	return 0, false
}

// indexOf is v as a scaled index. It skips a zero extension: the upper half of an I32's register is zero.
func (s *Selector) indexOf(v *ir.Value) (index mir.VReg, scale uint8) {
	if log, ok := scaleOf(v); ok {
		v = v.Args[0]
		scale = log
	}
	if v.Op == ir.OpZExt {
		v = v.Args[0]
	}
	return s.use(v), scale
}
