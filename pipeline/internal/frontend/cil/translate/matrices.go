package translate

import (
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// The runtime gives each array type a constructor, Get, Set and Address (II.14.2). Here they are expanded over
// the adapter's Internal.Matrix, which knows where the bounds lie.

// matrixHelper is nil in the corpus, and without .NET's class library.
func (t *translator) matrixHelper(name string, params int) *types.Method {
	if t.l.program == nil {
		return nil
	}
	return t.l.Types.Named("Internal", "Matrix").Of().Method(name, params)
}

// constructArray takes a length for each dimension, or a lower bound and a length.
func (t *translator) constructArray(m *types.Method) {
	typ, params := m.Owner, m.Signature().Params
	factory, hasBounds := t.matrixHelper("New", 3), len(params) == 2*typ.Rank && typ.Kind == types.Array
	if factory == nil || len(params) != typ.Rank && !hasBounds {
		t.l.Lack(m.String())
		t.callExternal(m.String()+"$new", &types.Signature{Params: params, Result: typ})
		return
	}
	if t.l.Instantiate(typ); typ.Rank == 1 {
		t.l.Instantiate(typ.Elem.VectorOf()) // which is what a lower bound of zero makes
	}
	size := ir.I32.Size() * typ.Rank
	lengths, lowers := t.Addr(t.Scratch(ir.Void, size)), t.Constant(ir.Ptr, 0)
	if hasBounds {
		lowers = t.Addr(t.Scratch(ir.Void, size))
	}
	for offset := size - ir.I32.Size(); offset >= 0; offset -= ir.I32.Size() {
		t.Store(ir.I32, emit.Place{Base: lengths, Offset: int32(offset)}, t.convert(t.popInteger(), ir.I32))
		if hasBounds {
			t.Store(ir.I32, emit.Place{Base: lowers, Offset: int32(offset)}, t.convert(t.popInteger(), ir.I32))
		}
	}
	t.pushTyped(t.CallFunc(t.l.Function(factory), t.Global(t.l.Record(typ)), lengths, lowers), typ)
}

// expandArrayAccess reports whether m is a Get, a Set or an Address.
func (t *translator) expandArrayAccess(m *types.Method) bool {
	element, params := m.Owner.Elem, len(m.Signature().Params)
	switch {
	case t.matrixHelper("Step", 5) == nil:
		return false
	case m.Name == "Get" && params == m.Owner.Rank:
		_, p := t.popElement(m)
		t.push(t.read(p, element))
	case m.Name == "Address" && params == m.Owner.Rank:
		t.checkElementType(t.NullCheck(t.receiverValue(m.Signature())), element) // .NET does so before the indices
		_, p := t.popElement(m)
		t.pushAddress(p)
	case m.Name == "Set" && params == m.Owner.Rank+1:
		value := t.pop()
		array, p := t.popElement(m)
		if t.settle(); element.IsReference() {
			t.helper("CheckStore", ir.Void, array, t.convert(t.scalar(value), ir.Ref))
		}
		t.write(p, element, value)
	default:
		return false
	}
	return true
}

// popElement takes the indices and the array of a call of m.
func (t *translator) popElement(m *types.Method) (array *ir.Value, p emit.Place) {
	indices := make([]*ir.Value, m.Owner.Rank)
	for d := len(indices) - 1; d >= 0; d-- {
		indices[d] = t.convert(t.popInteger(), ir.I32)
	}
	array = t.NullCheck(t.convert(t.popScalar(), ir.Ref))
	step, position := t.l.Function(t.matrixHelper("Step", 5)), t.Constant(ir.I32, 0)
	for d, index := range indices {
		position = t.CallFunc(step, array, t.Constant(ir.I32, int64(len(indices))), t.Constant(ir.I32, int64(d)), position, index)
	}
	element := m.Owner.Elem
	offset := t.Op(ir.OpMul, ir.I64, t.Extend(position, true), t.Constant(ir.I64, int64(element.Size())))
	return array, emit.Place{Base: t.Op(ir.OpAdd, ir.Ptr, array, offset), Offset: ir.ElementsOffset, Alias: t.l.ElementAlias(element)}
}
