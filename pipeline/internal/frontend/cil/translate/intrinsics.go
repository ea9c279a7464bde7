package translate

import (
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// expand translates a call of m in place if m is an intrinsic, and reports whether it is.
func (t *translator) expand(m *types.Method) bool {
	switch class := m.Class; {
	case m.Owner.IsArray():
		return t.expandArrayAccess(m)
	case t.l.program != nil && (t.expandConstant(m) || t.expandSchedulerClock(m)):
		return true
	case class.Is("System", "Type") && (m.Module.IsCore() || t.l.program != nil):
		return t.expandTypeEquality(m)
	case t.l.program != nil && t.l.program.Borrows() && t.expandReflection(m):
		return true
	case !m.Module.IsCore():
		return false
	case class.Is("System.Runtime.CompilerServices", "Unsafe"):
		return t.expandUnsafe(m)
	case t.l.program == nil:
		return false
	case class.Is("Internal", "Host") && !m.HasBody():
		t.callHost(t.l.host(m.Name))
		return true
	case class.Is("Internal", "Vectors") && !m.HasBody():
		t.callHost(t.l.vectorRoutine(m))
		return true
	case class.Is("Internal", "Intrinsics"):
		return t.expandNumeric(m) || t.expandObjectIntrinsic(m) || t.expandThreadIntrinsic(m)
	}
	return false
}

// expandTypeEquality decides typeof(T) == typeof(U), so that the dead arm of a branch on it reaches nothing.
func (t *translator) expandTypeEquality(m *types.Method) bool {
	if m.Name != "op_Equality" && m.Name != "op_Inequality" {
		return false
	}
	isExact := func(o *operand) bool { return o.Base.Op == ir.OpGlobal || emit.IsZero(o.Base) }
	if !m.Module.IsCore() && !isExact(t.peek(0)) && !isExact(t.peek(1)) {
		return false // two subclasses of Type may be equal
	}
	y, x := t.popWord(), t.popWord()
	cond := ir.Eq
	if m.Name == "op_Inequality" {
		cond = ir.Ne
	}
	if x.Op == ir.OpGlobal && y.Op == ir.OpGlobal {
		t.pushValue(t.Boolean((x.Sym == y.Sym) == (cond == ir.Eq)))
	} else {
		t.pushValue(t.Compare(cond, x, y))
	}
	return true
}

// expandUnsafe forgets the static type and the alias class of what it reinterprets.
func (t *translator) expandUnsafe(m *types.Method) bool {
	switch s := m.Signature(); {
	case len(s.Params) == 1 && (m.Name == "As" || m.Name == "AsRef" || m.Name == "AsPointer"):
		t.pushTyped(t.popWord(), s.Result)
	case len(s.Params) == 2 && m.Name == "AddByteOffset":
		offset := t.popWord()
		t.pushAddress(emit.Place{Base: t.Op(ir.OpAdd, ir.Ptr, t.popWord(), offset)})
	default:
		return false
	}
	return true
}

var unaryIntrinsics = map[string]ir.Op{
	"Sqrt": ir.OpSqrt, "Abs": ir.OpAbs, "Floor": ir.OpFloor, "Ceiling": ir.OpCeil,
	"PopCount": ir.OpPopCount, "LeadingZeros": ir.OpLeadingZeros,
	"Truncate": ir.OpRoundZero, "Round": ir.OpRoundEven,
	"DoubleToBits": ir.OpBitcast, "BitsToDouble": ir.OpBitcast, "SingleToBits": ir.OpBitcast, "BitsToSingle": ir.OpBitcast,
}

func (t *translator) expandNumeric(m *types.Method) bool {
	s := m.Signature()
	if op, found := unaryIntrinsics[m.Name]; found {
		t.pushValue(t.Op(op, s.Result.Mem, t.valueAs(t.pop(), s.Params[0])))
		return true
	}
	return false
}

func (t *translator) expandObjectIntrinsic(m *types.Method) bool {
	result := m.Signature().Result
	switch m.Name {
	case "TypeOf":
		record := t.Load(ir.Ref, emit.Place{Base: t.ClassPointer(t.NullCheck(t.popWord())), Alias: ir.AliasConst})
		record.NonNull = true
		t.pushTyped(record, result)
	case "CheckBounds":
		length := t.convert(t.popScalar(), ir.I32)
		t.Op(ir.OpBoundsCheck, ir.Void, t.convert(t.popScalar(), ir.I32), length)
	case "Literals":
		t.pushValue(t.Global(t.l.program.LiteralList()))
	case "Record":
		t.pushTyped(t.Global(t.l.program.ProgramRecord()), result)
	case "HasConstructor":
		constructor := m.Args[0].Method(".ctor", 0)
		t.pushValue(t.Boolean(constructor == nil && m.Args[0].IsValue() ||
			constructor != nil && constructor.IsPublic() && !m.Args[0].IsAbstract()))
	case "Is":
		t.pushValue(t.Boolean(m.Args[0].IsA(m.Args[1])))
	case "EqualsTyped":
		t.callEquals(m.Args[0])
	case "Construct":
		t.constructInPlace(m.Args[0])
	case "New":
		t.constructDefault(result)
	default:
		return false
	}
	return true
}

// callEquals calls IEquatable<T>.Equals on a `ref T` and a T, or gives 0 if T lacks the interface.
func (t *translator) callEquals(typ *types.Type) {
	implemented := t.l.Types.Named("System", "IEquatable`1").Of(typ)
	if !typ.IsA(implemented) {
		t.popLazy()
		t.popLazy()
		t.pushValue(t.Constant(ir.I32, 0))
		return
	}
	t.constraint = typ
	t.callVirtual(implemented.Method("Equals", 1))
}

func (t *translator) constructDefault(typ *types.Type) {
	if constructor := typ.Method(".ctor", 0); constructor != nil && !typ.IsAbstract() {
		t.construct(constructor)
	} else if typ.Kind == types.Struct {
		value := t.temporary(typ)
		t.clear(value, typ)
		t.push(operand{Place: value, typ: typ, form: owned})
	} else {
		t.pushTyped(t.Constant(typ.Mem.Widened(), 0), typ)
	}
}
