package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

var floatOps = [...]mir.Op{ir.OpAdd: mir.FAdd, ir.OpSub: mir.FSub, ir.OpMul: mir.FMul, ir.OpDiv: mir.FDiv}

// roundingModes holds the immediates of roundss and roundsd.
var roundingModes = [...]int64{ir.OpRoundEven: 0, ir.OpFloor: 1, ir.OpCeil: 2, ir.OpRoundZero: 3}

// roundQuietly, added to a rounding mode, suppresses the precision exception.
const roundQuietly = 8

func (s *Selector) selectFloat(v *ir.Value) {
	dst := s.result(v)
	x := v.Args[0]
	signBit := int64(1) << (8*v.Type.Size() - 1)
	switch v.Op {
	case ir.OpNeg:
		s.apply(mir.FXor, dst, s.use(x), s.constant(v.Type, signBit))
	case ir.OpAbs:
		s.apply(mir.FAnd, dst, s.use(x), s.constant(v.Type, signBit-1))
	case ir.OpSqrt:
		s.apply(mir.Sqrt, dst, s.use(x), 0)
	case ir.OpFloor, ir.OpCeil, ir.OpRoundZero, ir.OpRoundEven:
		in := s.emit(mir.Round, v.Type.Size(), dst, s.use(x), 0)
		in.Imm = roundingModes[v.Op] | roundQuietly
	default:
		s.binary(floatOps[v.Op], dst, x, v.Args[1])
	}
}
