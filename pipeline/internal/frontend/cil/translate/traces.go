package translate

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/meta"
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

// keepCatcherApart keeps a frame for a method that catches, in a program that can read traces. One ends at the frame that
// caught, so it would otherwise name the method's caller. .NET inlines no such method either.
func (t *translator) keepCatcherApart() {
	catches := func(c meta.Clause) bool { return c.Kind == meta.Catch || c.Kind == meta.Filter }
	if t.l.program != nil && t.l.program.Borrows() && slices.ContainsFunc(t.body.Clauses, catches) {
		t.Func.Inline = ir.InlineNever
	}
}

// continueTrace precedes a rethrow, which adds to the exception's trace where a throw starts a new one.
func (t *translator) continueTrace(exception *ir.Value) *ir.Value {
	if t.l.program != nil {
		t.helper("ContinueTrace", ir.Void, exception).NoFault = true
	}
	return exception
}
