package origin

import (
	"strings"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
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

// maxAnswerDepth bounds the properties that only pass a question on.
const maxAnswerDepth = 4

// Answer is what a call of m gives, if that is known at import.
func (f *Finder) Answer(m *types.Method) (answer, known bool) { return f.answerAt(m, 0) }

func (f *Finder) answerAt(m *types.Method, depth int) (answer, known bool) {
	class := m.Class
	for class.Outer != nil {
		class = class.Outer
	}
	if !f.Borrows() || !strings.HasPrefix(class.Namespace, "System") || m.Module.Assembly == f.Main {
		return false, false
	}
	isHelper := class.Is("System.Runtime.CompilerServices", "RuntimeHelpers")
	switch {
	case m.Name == "get_IsHardwareAccelerated",
		m.Name == "get_IsSupported" && strings.HasPrefix(class.Namespace, "System.Runtime.Intrinsics."):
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
	return f.evaluate(m, depth)
}

// evaluate runs a body such as `Ssse3.IsSupported || AdvSimd.IsSupported`.
func (f *Finder) evaluate(m *types.Method, depth int) (answer, known bool) {
	body := m.Body()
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
			if answer, known = f.answerAt(callee, depth+1); !known {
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

// IsPlaceholder reports whether m's IL only stands for what .NET's compilers put in its place. Such a
// body calls itself, or never returns.
func IsPlaceholder(m *types.Method) bool {
	if _, intrinsic := m.Module.Attribute(m.Token, "IntrinsicAttribute"); !intrinsic {
		return false
	}
	body, returns := m.Body(), false
	for _, in := range body.Decode(nil) {
		if in.Op == meta.Call && m.Module.Method(in.Token(), m.Context()) == m {
			return true
		}
		returns = returns || in.Op == meta.Ret
	}
	return !returns
}
