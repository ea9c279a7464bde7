package translate

import (
	"ehlab/pipeline/internal/frontend/cil/emit"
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
func (l *Unit) translateSynchronized(m *types.Method, f *ir.Func) {
	body := &ir.Func{Name: l.Name(f.Name + "$locked"), Params: f.Params, Result: f.Result, Runtime: f.Runtime}
	l.translateBody(m, body)
	l.Module.Funcs = append(l.Module.Funcs, body) // not before, since a library's method may fail and become a stub

	t := &translator{Emitter: emit.Emitter{Func: f, Block: f.NewBlock(nil)}, l: l}
	args := t.Params()
	var lock *ir.Value
	if m.Signature().HasThis {
		lock = args[0]
	} else {
		lock = t.Global(l.Record(m.Owner))
	}
	t.helper("EnterSynchronized", ir.Void, lock)

	r := f.NewRegion(nil)
	try, finally, done := f.NewBlock(r.Try), f.AddHandler(r, ir.ScopeFinally, nil), t.NewBlock()
	t.Block.EndGuard(r, try)

	t.Block = finally.Entry
	t.helper("ExitSynchronized", ir.Void, lock)
	t.Block.End(ir.OpResume, nil)

	t.Block = try
	var kept *ir.Local // a value does not outlive its region
	result := t.CallFunc(body, args...)
	if f.Result != ir.Void {
		kept = t.Scratch(f.Result, 0)
		t.Set(kept, result)
	}
	t.Block.End(ir.OpLeave, nil, done)

	t.Block = done
	if kept != nil {
		result = t.Get(kept)
	}
	t.Finish(result)
}
