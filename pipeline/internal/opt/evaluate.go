package opt

import "ehlab/pipeline/ir"

// Evaluate computes the pure instruction v as if its operands were the constants given, by their Imm.
func Evaluate(v *ir.Value, operands []int64) (imm int64, ok bool) {
	if !v.Op.IsPure() || v.Type == ir.Void || len(operands) == 0 {
		return 0, false
	}
	if v.Op == ir.OpCmp && v.Args[0].Type.IsInt() {
		if alwaysHolds(v.Cond, span{operands[0], operands[0]}, span{operands[1], operands[1]}) {
			return 1, true
		}
		return 0, true
	}
	constant := ir.Value{Op: v.Op, Type: v.Type, Mem: v.Mem, Cond: v.Cond}
	for i, operand := range operands {
		constant.Args = append(constant.Args, &ir.Value{Op: ir.OpConst, Type: v.Args[i].Type, Imm: operand})
	}
	imm, ok = evaluate(&constant)
	if v.Type == ir.I32 {
		imm = int64(int32(imm))
	}
	return imm, ok
}
