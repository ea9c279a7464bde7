package translate

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// .NET runs IL that no verifier would pass. These are the kinds that compilers emit.

// The user's code may move a pointer or a byref a little off null, and .NET still throws when that is used.
// A method that has pointers, or has called Unsafe, therefore checks its addresses against the whole first page.

func (t *translator) suspectDeclaredPointers() {
	isPointer := func(v variable) bool { return v.typ.Kind == types.Pointer }
	t.suspectsPointers = t.isUsers() && (slices.ContainsFunc(t.args, isPointer) || slices.ContainsFunc(t.locals, isPointer))
}

func (t *translator) suspectResultOf(m *types.Method) {
	if m.Class.Is("System.Runtime.CompilerServices", "Unsafe") && t.isUsers() {
		t.suspectsPointers = true
	}
}

func (t *translator) isUsers() bool {
	return t.l.program != nil && t.method != nil && t.l.program.IsOwn(t.method.Module)
}

// noteDisguise finds an object that is passed for another instance of its generic base class.
// fsc passes the guard of a try in a sequence, an FSharpFunc<Exception, seq<T>>, for an FSharpFunc<Exception, int>.
func (t *translator) noteDisguise(actual, expected *types.Type) {
	if t.l.program == nil || actual == nil || actual == expected || actual.Kind != types.Class || len(expected.Args) == 0 {
		return
	}
	for class := actual; class != nil; class = class.Base() {
		if class.Def == expected.Def && !class.IsA(expected) {
			t.l.program.Disguise(class, expected)
		}
	}
}

// WriteConverter makes f call target, whose scalars may be of other widths.
func (l *Unit) WriteConverter(f, target *ir.Func) {
	t := l.writeGlue(f)
	args := t.Params()
	if len(args) != len(target.Params) || (f.Result == ir.Void) != (target.Result == ir.Void) {
		t.invalid("%s cannot stand for %s", target.Name, f.Name)
	}
	for i, typ := range target.Params {
		args[i] = t.convert(args[i], typ)
	}
	t.Finish(t.convert(t.CallFunc(target, args...), f.Result))
}
