package translate

import (
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// expandConstant replaces a call of m by its answer, and reports whether it has one.
func (t *translator) expandConstant(m *types.Method) bool {
	s := m.Signature()
	if s.Result.Code != types.Boolean || m.Module == nil {
		return false
	}
	answer, known := t.l.program.Answer(m)
	if m.Class.Is("System", "Type") && s.HasThis && len(s.Params) == 0 {
		answer, known = t.askAboutType(m.Name, t.peek(0))
	}
	if !known {
		return false
	}
	for range s.Params {
		t.popLazy()
	}
	if s.HasThis {
		t.popLazy()
	}
	t.pushValue(t.Boolean(answer))
	return true
}

// askAboutType answers a property of typeof(T).
func (t *translator) askAboutType(getter string, receiver *operand) (answer, known bool) {
	if receiver.Base == nil || receiver.Base.Op != ir.OpGlobal {
		return false, false
	}
	typ := t.l.Recorded[receiver.Base.Sym]
	switch {
	case typ == nil:
	case getter == "get_IsValueType":
		return typ.IsValue(), true
	case getter == "get_IsEnum":
		return typ.IsEnum(), true
	case getter == "get_IsPrimitive":
		return typ.Kind == types.Scalar && !typ.IsEnum(), true
	}
	return false, false
}

// expandConstantField replaces the load of a static field by its value, and reports whether it has one.
func (t *translator) expandConstantField(f *types.Field) bool {
	switch {
	case f.Name == "Empty" && f.Owner.Def.Is("System", "String"):
		t.pushString(nil)
	case f.Name == "IsLittleEndian" && f.Owner.Def.Is("System", "BitConverter") && t.l.program != nil:
		t.pushValue(t.Boolean(true))
	default:
		return false
	}
	return true
}
