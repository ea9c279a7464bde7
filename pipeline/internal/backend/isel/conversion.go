package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

var conversionOps = [...]mir.Op{
	ir.OpSExt:       mir.SignExtend,
	ir.OpTrunc:      mir.ZeroExtend, // the upper half of an I32's register must be zero
	ir.OpIntToFloat: mir.IntToFloat,
	ir.OpFloatToInt: mir.FloatToInt,
	ir.OpFloatCast:  mir.FloatCast,
	ir.OpBitcast:    mir.Bitcast,
}

func (s *Selector) selectConversion(v *ir.Value) {
	dst := s.result(v)
	x := s.use(v.Args[0])
	switch v.Op {
	case ir.OpZExt:
		s.emit(mir.Copy, 4, dst, x, 0) // the upper half is zero already
	case ir.OpNarrow:
		extend := mir.ZeroExtend
		if v.Mem == ir.I8 || v.Mem == ir.I16 {
			extend = mir.SignExtend
		}
		in := s.emit(extend, 4, dst, x, 0)
		in.From = uint8(v.Mem.Size())
	default:
		in := s.emit(conversionOps[v.Op], v.Type.Size(), dst, x, 0)
		in.From = uint8(v.Args[0].Type.Size())
	}
}
