package cil

import (
	"strings"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// .NET's libraries ask about the machine and the runtime, and its JIT drops the arm that does not apply.
// The importer answers the same questions, so that the vector code, the tracing and the code generators
// behind them are never reached.

// switches holds the answers by type and method.
var switches = map[string]bool{
	"System.Diagnostics.Debugger.get_IsAttached":                                false,
	"System.Diagnostics.Tracing.EventSource.get_IsSupported":                    false,
	"System.Diagnostics.Tracing.EventSource.IsEnabled":                          false,
	"System.Globalization.GlobalizationMode.get_Invariant":                      true,
	"System.Globalization.GlobalizationMode.get_InvariantNoLoad":                true,
	"System.Globalization.GlobalizationMode.get_PredefinedCulturesOnly":         true,
	"System.Linq.Enumerable.get_IsSizeOptimized":                                true,
	"System.Runtime.CompilerServices.RuntimeFeature.get_IsDynamicCodeCompiled":  false,
	"System.Runtime.CompilerServices.RuntimeFeature.get_IsDynamicCodeSupported": false,
	"System.Runtime.CompilerServices.RuntimeHelpers.IsKnownConstant":            false,
}

// expandConstant replaces a call of m by its answer, and reports whether it has one.
func (t *translator) expandConstant(m *types.Method) bool {
	s := m.Signature()
	if s.Result.Code != types.Boolean || m.Module == nil {
		return false
	}
	answer, known := t.l.program.answer(m, 0)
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
	t.pushValue(t.boolean(answer))
	return true
}

// askAboutType answers a property of typeof(T).
func (t *translator) askAboutType(getter string, receiver *operand) (answer, known bool) {
	if receiver.base == nil || receiver.base.Op != ir.OpGlobal {
		return false, false
	}
	typ := t.l.program.recorded[receiver.base.Sym]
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

// maxAnswerDepth bounds the properties that only pass a question on.
const maxAnswerDepth = 4

func (p *program) answer(m *types.Method, depth int) (answer, known bool) {
	class := m.Class
	for class.Outer != nil {
		class = class.Outer
	}
	if p.finder.classLibrary == nil || !strings.HasPrefix(class.Namespace, "System") || m.Module.Assembly == p.finder.main {
		return false, false
	}
	isHelper := class.Is("System.Runtime.CompilerServices", "RuntimeHelpers")
	switch {
	case m.Name == "get_IsHardwareAccelerated", m.Name == "get_IsSupported" && strings.HasPrefix(class.Namespace, "System.Runtime.Intrinsics."):
		return false, true
	case isHelper && m.Name == "IsReferenceOrContainsReferences":
		return m.Args[0].HoldsReferences(), true
	case isHelper && m.Name == "IsBitwiseEquatable":
		return m.Args[0].Kind == types.Scalar && m.Args[0].Mem.Widened().IsInt(), true
	}
	if answer, known = switches[class.Namespace+"."+m.Class.Name+"."+m.Name]; known {
		return answer, true
	}
	if s := m.Signature(); s.HasThis || len(s.Params) > 0 || !m.HasBody() || depth == maxAnswerDepth {
		return false, false
	}
	if m.Owner.Initializer() != nil && !m.Class.IsBeforeFieldInit() {
		return false, false
	}
	return p.evaluate(m, depth)
}

// evaluate runs a body such as `Ssse3.IsSupported || AdvSimd.IsSupported`.
func (p *program) evaluate(m *types.Method, depth int) (answer, known bool) {
	body := bodyOf(m)
	resume := int64(0)
	for _, in := range body.Decode(nil) {
		switch {
		case int64(in.Offset) < resume:
		case in.Op == meta.Ret:
			return answer, known
		case in.Op == meta.LdcI4 && !known:
			answer, known = in.Arg != 0, true
		case in.Op == meta.Call && !known:
			callee := m.Module.Method(in.Token(), m.Context())
			if callee.Module == nil || callee.Signature().Result.Code != types.Boolean {
				return false, false
			}
			if answer, known = p.answer(callee, depth+1); !known {
				return false, false
			}
		case (in.Op == meta.Brtrue || in.Op == meta.Brfalse) && known && in.Arg > int64(in.Offset):
			if answer == (in.Op == meta.Brtrue) {
				resume = in.Arg
			}
			known = false
		default:
			return false, false
		}
	}
	return false, false
}

// expandConstantField replaces the load of a static field by its value, and reports whether it has one.
func (t *translator) expandConstantField(f *types.Field) bool {
	switch {
	case f.Name == "Empty" && f.Owner.Def.Is("System", "String"):
		t.pushString(nil)
	case f.Name == "IsLittleEndian" && f.Owner.Def.Is("System", "BitConverter") && t.l.program != nil:
		t.pushValue(t.boolean(true))
	default:
		return false
	}
	return true
}

// isPlaceholder reports whether m's IL only stands for what .NET's compilers put in its place. Such a
// body calls itself, or never returns.
func isPlaceholder(m *types.Method) bool {
	if _, intrinsic := m.Module.Attribute(m.Token, "IntrinsicAttribute"); !intrinsic {
		return false
	}
	body, returns := bodyOf(m), false
	for _, in := range body.Decode(nil) {
		if in.Op == meta.Call && m.Module.Method(in.Token(), m.Context()) == m {
			return true
		}
		returns = returns || in.Op == meta.Ret
	}
	return !returns
}
