package translate

import (
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// keepTraces gives the unwinder the function that it tells of each frame. The entry point is never
// inlined into the host's main, so that a trace ends in it.
func (l *Unit) keepTraces(entry *types.Method) {
	l.Declare(l.RuntimeMethod("Trace", 3), runtime.TraceFunc)
	l.Declare(l.RuntimeMethod("ContinueTrace", 1), runtime.ContinueTraceFunc)
	l.Function(entry).Inline = ir.InlineNever
}

// continueTrace precedes a rethrow, which adds to the exception's trace where a throw starts a new one.
func (t *translator) continueTrace(exception *ir.Value) *ir.Value {
	if t.l.program != nil {
		t.helper("ContinueTrace", ir.Void, exception).NoFault = true
	}
	return exception
}
