package cil

import (
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// synchronizedFlag is a bit of MethodImplFlags (II.23.1.11).
const synchronizedFlag = 0x20

func isSynchronized(m *types.Method) bool {
	return m.Module.Int(meta.MethodImplFlags, m.Token.Row())&synchronizedFlag != 0 && !m.Owner.IsValue()
}

// translateSynchronized puts m's body in a new function, which f calls while it holds the lock of
// `this`, or of m's type.
func (l *linker) translateSynchronized(m *types.Method, f *ir.Func) {
	body := &ir.Func{Name: l.name(f.Name + "$locked"), Params: f.Params, Result: f.Result, Runtime: f.Runtime}
	l.translateBody(m, body)
	l.module.Funcs = append(l.module.Funcs, body) // not before, since a library's method may fail and become a stub

	t := &translator{emitter: emitter{f, f.NewBlock(nil)}, l: l}
	args := t.params()
	var lock *ir.Value
	if m.Signature().HasThis {
		lock = args[0]
	} else {
		lock = t.global(l.record(m.Owner))
	}
	t.helper("EnterSynchronized", ir.Void, lock)

	r := f.NewRegion(nil)
	try, finally, done := f.NewBlock(r.Try), f.AddHandler(r, ir.ScopeFinally, nil), t.newBlock()
	t.b.EndGuard(r, try)

	t.b = finally.Entry
	t.helper("ExitSynchronized", ir.Void, lock)
	t.b.End(ir.OpResume, nil)

	t.b = try
	var kept *ir.Local // a value does not outlive its region
	result := t.callFunc(body, args...)
	if f.Result != ir.Void {
		kept = t.scratch(f.Result, 0)
		t.set(kept, result)
	}
	t.b.End(ir.OpLeave, nil, done)

	t.b = done
	if kept != nil {
		result = t.get(kept)
	}
	t.finish(result)
}
