package translate

import (
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// IL may throw any object. As on .NET, one that is no Exception travels inside a RuntimeWrappedException,
// and the assembly of the method that catches it decides which of the two its handlers see. The corpus
// is never run, and leaves all of this to the runtime that it would have.

// throwable is what travels when object is thrown. Its static type proves nothing: Unsafe.As may have made it.
func (t *translator) throwable(object *ir.Value) *ir.Value {
	if t.l.program == nil || object.Op == ir.OpException {
		return object
	}
	if object.Op == ir.OpNew && object.Sym.(*ir.Class).IsA(t.l.Class(t.exceptionType())) {
		return object
	}
	wrapped := t.helper("Wrap", ir.Ref, object)
	wrapped.NonNull = true
	return wrapped
}

func (t *translator) exceptionType() *types.Type { return t.l.Types.Named("System", "Exception").Of() }

// unwraps reports whether this method's handlers see what is inside a wrapper.
func (t *translator) unwraps() bool {
	m := t.method.Module
	return t.l.program != nil && !m.IsCore() && !m.WrapsNonExceptions()
}

// mayUnwrapTo reports whether a wrapper can decide what a catch of class does here. It cannot for most
// classes, which neither a wrapper nor an object that needs one is an instance of.
func (t *translator) mayUnwrapTo(class *types.Type) bool {
	if !t.unwraps() {
		return false
	}
	if class == nil || !class.DerivesFrom(t.exceptionType()) {
		return true
	}
	return t.l.Types.Named("System.Runtime.CompilerServices", "RuntimeWrappedException").Of().DerivesFrom(class)
}

func (t *translator) unwrap(exception *ir.Value) *ir.Value {
	return t.helper("Unwrap", ir.Ref, exception)
}

// isOnlyCastTo reports whether objects may be instances of class without deriving from it, as of an
// interface or by variance. A cast takes those, and a catch on .NET does not.
func isOnlyCastTo(class *types.Type) bool {
	return class.IsInterface() || class.IsArray() || class.IsDelegate()
}

// filterByClass gives r a filter that does the test of a catch which the IR's own cannot do.
func (t *translator) filterByClass(r *region, class *types.Type) {
	t.Block = t.Func.AddHandler(r.ir, ir.ScopeFilter, nil).Entry
	object := t.Op(ir.OpException, ir.Ref)
	if t.unwraps() {
		object = t.unwrap(object)
	}
	if isOnlyCastTo(class) { // and nothing derives from it
		t.Block.End(ir.OpResume, t.Compare(ir.Eq, t.ClassPointer(object), t.Global(t.l.Class(class))))
	} else {
		t.Block.End(ir.OpResume, t.Symbolic(ir.OpIsInst, ir.I32, t.l.Class(class), object))
	}
}
