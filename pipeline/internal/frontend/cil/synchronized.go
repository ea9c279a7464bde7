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

// synchronize makes f hold the lock of `this`, or of its type, around a call of a new function.
// It returns that one, which is to have m's body.
func (l *linker) synchronize(m *types.Method, f *ir.Func) (body *ir.Func) {
	body = l.newFunc(f.Name+"$locked", f.Params, f.Result)
	body.Runtime = f.Runtime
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
	return body
}
