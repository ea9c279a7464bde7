package translate

import (
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// implied is the type that an ldind, stind, ldelem or stelem has in its name.
var implied = [meta.OpcodeLimit]types.Element{
	meta.LdindI1: types.SByte, meta.StindI1: types.SByte, meta.LdelemI1: types.SByte, meta.StelemI1: types.SByte,
	meta.LdindI2: types.Int16, meta.StindI2: types.Int16, meta.LdelemI2: types.Int16, meta.StelemI2: types.Int16,
	meta.LdindI4: types.Int32, meta.StindI4: types.Int32, meta.LdelemI4: types.Int32, meta.StelemI4: types.Int32,
	meta.LdindI8: types.Int64, meta.StindI8: types.Int64, meta.LdelemI8: types.Int64, meta.StelemI8: types.Int64,
	meta.LdindI: types.IntPtr, meta.StindI: types.IntPtr, meta.LdelemI: types.IntPtr, meta.StelemI: types.IntPtr,
	meta.LdindR4: types.Single, meta.StindR4: types.Single, meta.LdelemR4: types.Single, meta.StelemR4: types.Single,
	meta.LdindR8: types.Double, meta.StindR8: types.Double, meta.LdelemR8: types.Double, meta.StelemR8: types.Double,
	meta.LdindRef: types.Object, meta.StindRef: types.Object, meta.LdelemRef: types.Object, meta.StelemRef: types.Object,
	meta.LdindU1: types.Byte, meta.LdelemU1: types.Byte, meta.LdindU2: types.UInt16, meta.LdelemU2: types.UInt16,
	meta.LdindU4: types.UInt32, meta.LdelemU4: types.UInt32,
}

// accessType is the type in the instruction's name, or else in its operand.
func (t *translator) accessType() *types.Type {
	if code := implied[t.at.Op]; code != 0 {
		return t.l.Types.Primitive(code)
	}
	return t.typeOperand()
}

// accessMemory translates op if it goes through a pointer or a field, and reports whether it does.
func (t *translator) accessMemory(op meta.Opcode) bool {
	switch op {
	case meta.Ldobj, meta.LdindI1, meta.LdindU1, meta.LdindI2, meta.LdindU2, meta.LdindI4, meta.LdindU4,
		meta.LdindI8, meta.LdindI, meta.LdindR4, meta.LdindR8, meta.LdindRef:
		t.push(t.read(t.dereference(t.pop()), t.accessType()))
	case meta.Stobj, meta.StindI1, meta.StindI2, meta.StindI4, meta.StindI8, meta.StindI, meta.StindR4,
		meta.StindR8, meta.StindRef:
		t.assign(t.accessType(), t.pop())
	case meta.Cpobj:
		typ := t.typeOperand()
		t.assign(typ, t.read(t.dereference(t.pop()), typ))
	case meta.Initobj:
		to := t.dereference(t.pop())
		t.settle()
		t.clear(to, t.typeOperand())
	case meta.Cpblk, meta.Initblk:
		t.blockOperation()
	case meta.Localloc:
		t.pushValue(t.Op(ir.OpAlloca, ir.Ptr, t.Extend(t.popInteger(), true)))
	case meta.Ldfld, meta.Ldflda, meta.Stfld:
		t.accessField(t.fieldOperand())
	case meta.Ldsfld, meta.Ldsflda, meta.Stsfld:
		t.accessStatic(t.fieldOperand())
	default:
		return false
	}
	return true
}

// assign writes value where the top of the stack points.
func (t *translator) assign(typ *types.Type, value operand) {
	to := t.dereference(t.pop())
	t.settle()
	t.write(to, typ, value)
}

func (t *translator) clear(p emit.Place, typ *types.Type) {
	if typ.Kind == types.Struct {
		t.ZeroBytes(p, typ.Size())
	} else {
		t.Store(typ.Mem, p, t.Constant(typ.Mem.Widened(), 0))
	}
}

func (t *translator) blockOperation() {
	size, source := t.Extend(t.popInteger(), true), t.popInteger()
	to := t.popWord()
	t.settle()
	t.checkBlock(to, size)
	if t.at.Op == meta.Cpblk {
		source = t.Extend(source, false)
		t.checkBlock(source, size)
		t.CallFunc(t.l.host("Move"), to, source, size)
	} else {
		t.helper("Fill", ir.Void, to, t.convert(source, ir.I32), size)
	}
}

// checkBlock lets an empty block be at null.
func (t *translator) checkBlock(address, size *ir.Value) {
	if t.l.program != nil && !emit.IsNonNull(address) {
		t.Check(ir.FaultNull, t.Op(ir.OpAnd, ir.I32, t.CompareTo(ir.Eq, address, 0), t.CompareTo(ir.Ne, size, 0)))
	}
}

func (t *translator) accessField(f *types.Field) {
	if f.IsStatic() {
		t.accessStaticThroughInstance(f)
		return
	}
	if t.at.Op == meta.Stfld {
		value := t.pop()
		holder := t.pop()
		to := t.fieldPlace(holder, f)
		t.settle()
		t.write(to, f.Type(), value)
		return
	}
	holder := t.pop()
	p := t.fieldPlace(holder, f)
	if t.at.Op == meta.Ldflda {
		t.pushAddress(p)
		return
	}
	value := t.read(p, f.Type())
	if value.isStruct() && holder.form == owned {
		value.form = owned
	}
	t.push(value)
}

func (t *translator) accessStaticThroughInstance(f *types.Field) {
	if t.at.Op == meta.Stfld {
		*t.peek(1) = *t.peek(0)
	}
	t.popLazy()
	t.accessStatic(f)
}

// fieldPlace finds f in holder: an object, a struct, or a pointer to one.
func (t *translator) fieldPlace(holder operand, f *types.Field) emit.Place {
	if f.IsOpaque() {
		t.l.Lack(f.String())
		return emit.Place{Base: t.CallFunc(t.l.External(f.String()+"$address", ir.Ptr, ir.Ptr), t.convert(t.Address(holder.Place), ir.Ptr))}
	}
	p := holder.Place
	switch {
	case holder.isStruct():
		t.structAt(holder, f.Owner)
	case f.Owner.Kind == types.Scalar && holder.form == plain && holder.typ == f.Owner:
		p = t.temporary(f.Owner)
		t.write(p, f.Owner, holder)
	default:
		p = t.dereference(holder)
	}
	return t.member(p, f)
}

func (t *translator) accessStatic(f *types.Field) {
	load := t.at.Op == meta.Ldsfld || t.at.Op == meta.Ldfld
	if load && t.expandConstantField(f) {
		return
	}
	if !f.IsStatic() && !f.IsOpaque() {
		t.invalid("%v is not static", f)
	}
	if t.l.program != nil && !f.IsOpaque() {
		t.l.program.UseModule(f.Owner.Def.Module) // whose initializer may be all that sets f
	}
	t.initialize(f.Owner)
	p := emit.Place{Base: t.Global(t.l.Static(f)), Alias: t.l.FieldAlias(ir.AliasAny, f)}
	switch {
	case load:
		if t.isFrozen(f) {
			p.Alias = ir.AliasConst
		}
		t.push(t.read(p, f.Type()))
	case t.at.Op == meta.Stsfld || t.at.Op == meta.Stfld:
		value := t.pop()
		t.settle()
		t.write(p, f.Type(), value)
	default:
		t.pushAddress(p)
	}
}

// accessArray translates op if it works on a vector, and reports whether it does.
func (t *translator) accessArray(op meta.Opcode) bool {
	switch {
	case op == meta.Newarr:
		t.newArray(t.typeOperand().VectorOf())
	case op == meta.Ldlen:
		t.pushValue(t.Op(ir.OpLength, ir.I32, t.NullCheck(t.popWord())))
	case op == meta.Ldelema:
		t.elementAddress(t.typeOperand())
	case op == meta.Ldelem || op >= meta.LdelemI1 && op <= meta.LdelemRef:
		index, array := t.popInteger(), t.pop()
		element := elementType(array, t.accessType())
		t.push(t.read(t.elementPlace(array, index, element), element))
	case op == meta.Stelem || op >= meta.StelemI && op <= meta.StelemRef:
		t.storeElement(t.accessType())
	default:
		return false
	}
	return true
}

func (t *translator) newArray(typ *types.Type) {
	length := t.popInteger()
	if length.Type != ir.I32 {
		t.Check(ir.FaultOverflow, t.CompareTo(ir.UGt, length, 1<<31-1))
	}
	t.pushTyped(t.Symbolic(ir.OpNewArray, ir.Ref, t.l.Instantiate(typ), t.Cut(length, ir.I32)), typ)
}

// elementType prefers what the array's own type says to the `object` of ldelem.ref and stelem.ref.
func elementType(array operand, named *types.Type) *types.Type {
	if named.IsReference() && array.typ != nil && array.typ.Kind == types.Vector && array.typ.Elem.IsReference() {
		return array.typ.Elem
	}
	return named
}

func (t *translator) elementPlace(array operand, index *ir.Value, element *types.Type) emit.Place {
	object := t.NullCheck(t.convert(t.scalar(array), ir.Ref))
	length := t.Op(ir.OpLength, ir.I32, object)
	if index.Type != ir.I32 {
		length = t.Extend(length, true)
	}
	t.Op(ir.OpBoundsCheck, ir.Void, index, length)
	p, size := emit.Place{Base: object, Offset: ir.ElementsOffset, Alias: t.l.ElementAlias(element)}, int64(element.Size())
	if array.typ != nil && array.typ.Elem != nil && array.typ.Elem.Kind == types.Opaque {
		p.Alias = ir.AliasAny
	}
	if index.Op == ir.OpConst && uint64(index.Imm) < uint64(types.MaxValueSize/size) {
		p.Offset += int32(index.Imm * size)
		return p
	}
	scaled := t.Extend(index, true)
	if size != 1 {
		scaled = t.Op(ir.OpMul, ir.I64, scaled, t.Constant(ir.I64, size))
	}
	p.Base = t.Op(ir.OpAdd, ir.Ptr, object, scaled)
	return p
}

func (t *translator) elementAddress(element *types.Type) {
	index, array := t.popInteger(), t.pop()
	p := t.elementPlace(array, index, element)
	t.checkElementType(t.convert(array.Base, ir.Ref), element)
	t.pushAddress(p)
}

// checkElementType guards a byref into an array against covariance, unless nothing is written through it.
func (t *translator) checkElementType(array *ir.Value, element *types.Type) {
	if element.IsReference() && !t.readOnly && !element.IsExact() {
		t.helper("CheckElementType", ir.Void, array, t.Global(t.l.Record(element)))
	}
}

func (t *translator) storeElement(named *types.Type) {
	value, index, array := t.pop(), t.popInteger(), t.pop()
	element := elementType(array, named)
	p := t.elementPlace(array, index, element)
	if t.settle(); element.IsReference() {
		t.checkStore(t.convert(array.Base, ir.Ref), element, t.convert(t.scalar(value), ir.Ref), value.typ)
	}
	t.write(p, element, value)
}

// checkStore guards against array covariance. The usual array is of exactly its static type, and
// takes any value whose static type fits.
func (t *translator) checkStore(array *ir.Value, element *types.Type, value *ir.Value, valueType *types.Type) {
	fits := element.Code == types.Object || valueType != nil && valueType.IsA(element)
	switch {
	case emit.IsZero(value):
	case !fits || element.Kind == types.Opaque:
		t.helper("CheckStore", ir.Void, array, value)
	case !element.IsExact() && array.Op != ir.OpNewArray:
		done := t.NewBlock()
		t.SkipIf(t.Compare(ir.Eq, t.ClassPointer(array), t.Global(t.l.Class(element.VectorOf()))), done)
		t.helper("CheckStore", ir.Void, array, value)
		t.Rejoin(done)
	}
}
