package translate

import (
	"math"

	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/ir"
)

var binaryOps = [meta.OpcodeLimit]ir.Op{
	meta.Add: ir.OpAdd, meta.Sub: ir.OpSub, meta.Mul: ir.OpMul, meta.Div: ir.OpDiv, meta.DivUn: ir.OpUDiv,
	meta.Rem: ir.OpRem, meta.RemUn: ir.OpURem, meta.And: ir.OpAnd, meta.Or: ir.OpOr, meta.Xor: ir.OpXor,
	meta.AddOvf: ir.OpAddOvf, meta.SubOvf: ir.OpSubOvf, meta.MulOvf: ir.OpMulOvf,
	meta.AddOvfUn: ir.OpUAddOvf, meta.SubOvfUn: ir.OpUSubOvf, meta.MulOvfUn: ir.OpUMulOvf,
	meta.Shl: ir.OpShl, meta.Shr: ir.OpShr, meta.ShrUn: ir.OpUShr,
}

var Conditions = [meta.OpcodeLimit]ir.Cond{
	meta.Beq: ir.Eq, meta.BneUn: ir.Ne, meta.Blt: ir.Lt, meta.Ble: ir.Le, meta.Bgt: ir.Gt, meta.Bge: ir.Ge,
	meta.BltUn: ir.ULt, meta.BleUn: ir.ULe, meta.BgtUn: ir.UGt, meta.BgeUn: ir.UGe,
	meta.Ceq: ir.Eq, meta.Clt: ir.Lt, meta.Cgt: ir.Gt, meta.CltUn: ir.ULt, meta.CgtUn: ir.UGt,
}

func (t *translator) compute(op meta.Opcode) {
	switch op {
	case meta.Shl, meta.Shr, meta.ShrUn:
		count := t.convert(t.popInteger(), ir.I32)
		x := t.popInteger()
		t.pushValue(t.Op(binaryOps[op], numeric(x.Type), x, count))
	case meta.Neg:
		x := t.popScalar()
		t.pushValue(t.Op(ir.OpNeg, numeric(x.Type), x))
	case meta.Not:
		x := t.popInteger()
		t.pushValue(t.Op(ir.OpNot, numeric(x.Type), x))
	case meta.Ceq, meta.Clt, meta.Cgt, meta.CltUn, meta.CgtUn:
		t.pushValue(t.popComparison(Conditions[op], false))
	case meta.Ckfinite:
		x := t.popScalar()
		t.pushValue(t.convert(t.helper("CheckFinite", ir.F64, t.convert(x, ir.F64)), x.Type))
	case meta.ConvRUn:
		t.unsignedToFloat()
	default:
		if binaryOps[op] != 0 {
			t.binary(binaryOps[op])
		} else {
			t.pushValue(t.conversion(conversions[op], t.popScalar()))
		}
	}
}

// numeric is the type of a number computed from one of type t.
func numeric(t ir.Type) ir.Type {
	if t.IsWord() {
		return ir.I64
	}
	return t
}

// unify gives the narrower of two numbers the other's type.
func (t *translator) unify(x, y *ir.Value, unsigned bool) (_, _ *ir.Value) {
	switch {
	case x.Type.Accepts(y.Type):
		return x, y
	case x.Type.IsInt() && y.Type.IsInt():
		return t.Extend(x, unsigned), t.Extend(y, unsigned)
	}
	return t.convert(x, ir.F64), t.convert(y, ir.F64)
}

func (t *translator) binary(op ir.Op) {
	right, left := t.pop(), t.pop()
	x, y := t.unify(t.scalar(left), t.scalar(right), op == ir.OpUAddOvf || op == ir.OpUSubOvf || op == ir.OpUMulOvf)
	if x.Type.IsFloat() && op == ir.OpRem {
		t.pushValue(t.convert(t.helper("Remainder", ir.F64, t.convert(x, ir.F64), t.convert(y, ir.F64)), x.Type))
		return
	}
	if op > ir.OpDiv {
		t.integer(x)
	}
	if (op == ir.OpAdd || op == ir.OpSub) && left.isByRef() != right.isByRef() {
		t.pushAddress(emit.Place{Base: t.Op(op, ir.Ptr, x, y)})
		return
	}
	t.pushValue(t.Op(op, numeric(x.Type), x, y))
}

// popTest is not zero if the top of the stack is true or not null; or the reverse, if want is false.
// For a reference it is 0 or 1.
func (t *translator) popTest(want bool) *ir.Value {
	o := t.popLazy()
	if o.boxPending {
		return t.Boolean(want)
	}
	v := o.test
	if v == nil {
		v = t.integer(t.scalar(o))
	}
	switch {
	case !want:
		return t.CompareTo(ir.Eq, v, 0)
	case v.Type == ir.I32:
		return v
	}
	return t.CompareTo(ir.Ne, v, 0)
}

func (t *translator) popComparison(cond ir.Cond, negated bool) *ir.Value {
	if top := t.peek(0); top.form == plain && !top.boxPending && top.Base.Type == ir.Ref && emit.IsZero(top.Base) &&
		(cond == ir.Eq || cond == ir.Ne || cond == ir.UGt) {
		t.popLazy()
		return t.popTest((cond == ir.Eq) == negated)
	}
	y, x := t.popScalar(), t.popScalar()
	// Beside a native int, .NET zero-extends an int32 in an unsigned branch, unless it is a literal.
	isLiteral := x.Type == ir.I32 && x.Op == ir.OpConst || y.Type == ir.I32 && y.Op == ir.OpConst
	x, y = t.unify(x, y, t.at.Op >= meta.BneUn && t.at.Op <= meta.BltUn && !isLiteral)
	if negated {
		cond = cond.Negated(x.Type)
	}
	return t.Compare(cond, x, y)
}

// conversion describes a conv instruction.
type conversion struct {
	to                              ir.Type
	unsigned, checked, fromUnsigned bool
}

var conversions = func() (table [meta.OpcodeLimit]conversion) {
	for _, row := range []struct {
		to                              ir.Type
		unsigned                        bool
		wrapping, checked, fromUnsigned meta.Opcode
	}{
		{ir.I8, false, meta.ConvI1, meta.ConvOvfI1, meta.ConvOvfI1Un},
		{ir.U8, true, meta.ConvU1, meta.ConvOvfU1, meta.ConvOvfU1Un},
		{ir.I16, false, meta.ConvI2, meta.ConvOvfI2, meta.ConvOvfI2Un},
		{ir.U16, true, meta.ConvU2, meta.ConvOvfU2, meta.ConvOvfU2Un},
		{ir.I32, false, meta.ConvI4, meta.ConvOvfI4, meta.ConvOvfI4Un},
		{ir.I32, true, meta.ConvU4, meta.ConvOvfU4, meta.ConvOvfU4Un},
		{ir.I64, false, meta.ConvI8, meta.ConvOvfI8, meta.ConvOvfI8Un},
		{ir.I64, true, meta.ConvU8, meta.ConvOvfU8, meta.ConvOvfU8Un},
		{ir.I64, false, meta.ConvI, meta.ConvOvfI, meta.ConvOvfIUn},
		{ir.I64, true, meta.ConvU, meta.ConvOvfU, meta.ConvOvfUUn},
	} {
		table[row.wrapping] = conversion{row.to, row.unsigned, false, false}
		table[row.checked] = conversion{row.to, row.unsigned, true, false}
		table[row.fromUnsigned] = conversion{row.to, row.unsigned, true, true}
	}
	table[meta.ConvR4], table[meta.ConvR8] = conversion{to: ir.F32}, conversion{to: ir.F64}
	return table
}()

// magnitude is the number of bits in the largest value of the target.
func (c conversion) magnitude() int {
	if c.unsigned {
		return 8 * c.to.Size()
	}
	return 8*c.to.Size() - 1
}

func (t *translator) conversion(c conversion, x *ir.Value) *ir.Value {
	switch {
	case c.to.IsFloat() && x.Type.IsFloat():
		return t.convert(x, c.to)
	case c.to.IsFloat():
		return t.Op(ir.OpIntToFloat, c.to, x)
	case x.Type.IsFloat():
		return t.floatToInteger(c, x)
	case c.checked:
		t.checkRange(c, x)
	}
	if c.to == ir.I64 {
		return t.Extend(x, c.unsigned || c.fromUnsigned)
	}
	return t.Cut(x, c.to)
}

func (t *translator) checkRange(c conversion, x *ir.Value) {
	bits, sourceBits := c.magnitude(), 8*x.Type.Size()
	var failed *ir.Value
	switch {
	case bits < sourceBits && (c.fromUnsigned || c.unsigned):
		failed = t.CompareTo(ir.UGt, x, 1<<bits-1)
	case c.unsigned && !c.fromUnsigned:
		failed = t.CompareTo(ir.Lt, x, 0)
	case bits+1 < sourceBits:
		biased := t.Op(ir.OpAdd, numeric(x.Type), x, t.Constant(numeric(x.Type), 1<<bits))
		failed = t.CompareTo(ir.UGt, biased, 2<<bits-1)
	default:
		return
	}
	t.Check(ir.FaultOverflow, failed)
}

// floatToInteger saturates, as .NET has since version 9. The narrow types are cut from an int32.
func (t *translator) floatToInteger(c conversion, x *ir.Value) *ir.Value {
	if c.checked {
		lowest, limit := 0.0, math.Ldexp(1, c.magnitude())
		if !c.unsigned {
			lowest = -limit
		}
		x = t.helper("CheckRange", ir.F64, t.convert(x, ir.F64), t.Float(ir.F64, lowest), t.Float(ir.F64, limit))
	}
	if c.to.IsNarrow() {
		return t.Cut(t.Op(ir.OpFloatToInt, ir.I32, x), c.to)
	}
	if !c.unsigned {
		return t.Op(ir.OpFloatToInt, c.to, x)
	}
	n := t.Op(ir.OpFloatToInt, ir.I64, x)
	n = t.Choose(t.CompareTo(ir.Lt, n, 0), t.Constant(ir.I64, 0), n)
	if c.to == ir.I32 {
		return t.Cut(t.Choose(t.CompareTo(ir.Gt, n, math.MaxUint32), t.Constant(ir.I64, math.MaxUint32), n), ir.I32)
	}
	half := t.Float(x.Type, 1<<63)
	excess := t.Op(ir.OpFloatToInt, ir.I64, t.Op(ir.OpSub, x.Type, x, half))
	return t.Choose(t.Compare(ir.Ge, x, half), t.Op(ir.OpOr, ir.I64, excess, t.Constant(ir.I64, math.MinInt64)), n)
}

// unsignedToFloat rounds once, also where a conv.r4 follows.
func (t *translator) unsignedToFloat() {
	x, to := t.popScalar(), ir.F64
	if t.nextIs(meta.ConvR4) {
		to = ir.F32
	}
	switch {
	case x.Type.IsFloat():
		t.pushValue(x)
	case x.Type == ir.I32:
		t.pushValue(t.Op(ir.OpIntToFloat, to, t.Extend(x, true)))
	default:
		// Halve what would be negative, keeping the lost bit sticky, and double the result.
		large, one := t.CompareTo(ir.Lt, x, 0), t.Constant(ir.I32, 1)
		halved := t.Op(ir.OpOr, ir.I64, t.Op(ir.OpUShr, ir.I64, x, one), t.Op(ir.OpAnd, ir.I64, x, t.Constant(ir.I64, 1)))
		factor := t.Op(ir.OpIntToFloat, to, t.Op(ir.OpAdd, ir.I32, large, one))
		t.pushValue(t.Op(ir.OpMul, to, t.Op(ir.OpIntToFloat, to, t.Choose(large, halved, x)), factor))
	}
}
