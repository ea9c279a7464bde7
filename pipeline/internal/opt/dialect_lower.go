package opt

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// lowerDialects replaces typed catches, ownership and their phis with ordinary neutral IR. It runs
// before every pass that does not know them, and the inliner leaves callees that have them alone.
func lowerDialects(c *Context, f *ir.Func) {
	if !f.Dialects {
		return
	}
	demoteNeutralPhis(f)
	l := lowerer{caught: map[*ir.Value]*ir.Payload{}, twoMeanings: !c.Ledger.On(eh.TypedCatch)}
	lowered := 0
	for _, b := range f.ReversePostorder() {
		values := b.Values
		l.Block, b.Values = b, nil
		for _, v := range values {
			if v.Op.IsDialect() {
				l.lower(v)
				lowered++
			} else {
				b.Append(v)
			}
		}
	}
	f.Sweep()
	f.Dialects = false
	c.achieved("instructions lowered", lowered)
}

// demoteNeutralPhis passes each phi's arguments through a local.
func demoteNeutralPhis(f *ir.Func) {
	for _, b := range f.Blocks {
		for _, phi := range slices.Clone(b.Phis()) {
			carrier := f.NewLocal("phi", phi.Type)
			for i, pred := range b.Preds {
				pred.Append(newSet(f, carrier, phi.Args[i]))
			}
			phi.Reset(ir.OpGet)
			phi.Local = carrier
		}
	}
}

// lowerer writes one block anew. A token and a borrow become the object itself.
type lowerer struct {
	*ir.Block
	caught      map[*ir.Value]*ir.Payload // by token and by catch_ptr
	twoMeanings bool
}

func (l *lowerer) lower(v *ir.Value) {
	if l.twoMeanings && l.lowerWithTwoMeanings(v) {
		return
	}
	switch v.Op {
	case ir.OpNewOwned:
		v.Forward(l.newCounted(v.Sym))
	case ir.OpNewException:
		object := l.newCounted(v.Sym)
		if holds := v.Sym.(*ir.Class).Holds; holds.Type == ir.Void {
			l.Add(ir.OpCopy, ir.Void, l.payload(object), v.Args[0]).Imm = int64(holds.Size)
		} else {
			l.store(holds.Type, l.payload(object), 0, v.Args[0])
		}
		v.Forward(object)
	case ir.OpBeginCatch:
		l.caught[v] = v.Sym.(*ir.Class).Holds
		v.Forward(l.Add(ir.OpException, ir.Ref))
	case ir.OpCatchPtr:
		l.caught[v] = l.caught[v.Args[0]]
		v.Forward(l.payload(v.Args[0]))
	case ir.OpCatchCopy:
		if holds := l.caught[v.Args[1]]; holds.Type == ir.Void {
			l.Add(ir.OpCopy, ir.Void, v.Args...).Imm = int64(holds.Size)
		} else {
			l.store(holds.Type, v.Args[0], 0, l.load(holds.Type, v.Args[1]))
		}
	case ir.OpCopyValue, ir.OpRethrow:
		l.call("rt.retain", v.Args[0])
		v.Forward(v.Args[0])
	case ir.OpDestroy, ir.OpEndCatch:
		l.call("rt.release", v.Args[0])
	case ir.OpBeginBorrow, ir.OpGive, ir.OpTake:
		v.Forward(v.Args[0])
	}
}

func (l *lowerer) newCounted(class ir.Symbol) *ir.Value {
	object := l.Add(ir.OpNew, ir.Ref)
	object.Sym = class
	l.store(ir.I64, object, ir.CountOffset, l.Const(ir.I64, 1))
	return object
}

func (l *lowerer) payload(object *ir.Value) *ir.Value {
	return l.Add(ir.OpAdd, ir.Ptr, object, l.Const(ir.I64, ir.PayloadOffset))
}

func (l *lowerer) load(t ir.Type, address *ir.Value) *ir.Value {
	v := l.Add(ir.OpLoad, t, address)
	v.Mem = t
	return v
}

func (l *lowerer) store(t ir.Type, address *ir.Value, offset int64, x *ir.Value) {
	v := l.Add(ir.OpStore, ir.Void, address, x)
	v.Mem, v.Imm = t, offset
}

func (l *lowerer) call(name string, object *ir.Value) {
	v := l.Add(ir.OpCall, ir.Void, object)
	v.Sym, v.NoFault = runtime.Prelude().Func(name), true
}
