// Package dialects holds the passes for typed catches and ownership. They come first, and leave neither behind.
package dialects

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Lower replaces typed catches, ownership and their phis with ordinary neutral IR. It runs
// before every pass that does not know them, and the inliner leaves callees that have them alone.
// Ownership becomes reference counting:
//
//	%b = copy_value %a    =>    call @rt.retain(%a)
//	destroy %b                  call @rt.release(%a)
func Lower(c *unit.Context, f *ir.Func) {
	if !f.Dialects {
		return
	}
	demoteNeutralPhis(f)
	l := lowerer{caught: map[*ir.Value]*ir.Payload{}, twoMeanings: !c.Ledger.On(eh.TypedCatch)}
	lowered := 0
	// In this order a token is lowered before its uses, which look it up in l.caught.
	for _, b := range f.ReversePostorder() {
		values := b.Values
		b.Values = nil
		l.Block = b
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
	c.Achieved("instructions lowered", lowered, unit.Nobody)
}

// demoteNeutralPhis passes each phi's arguments through a local.
func demoteNeutralPhis(f *ir.Func) {
	for _, b := range f.Blocks {
		for _, phi := range slices.Clone(b.Phis()) {
			carrier := f.NewLocal("phi", phi.Type)
			for i, pred := range b.Preds {
				pred.Append(edit.NewSet(f, carrier, phi.Args[i]))
			}
			phi.Reset(ir.OpGet)
			phi.Local = carrier
		}
	}
}

// lowerer writes one block anew. A token and a borrow become the object itself.
type lowerer struct {
	*ir.Block
	caught      map[*ir.Value]*ir.Payload // what the exception holds, by token and by catch_ptr
	twoMeanings bool                      // see lowerWithTwoMeanings
}

func (l *lowerer) lower(v *ir.Value) {
	if l.twoMeanings {
		done := l.lowerWithTwoMeanings(v)
		if done {
			return
		}
	}
	switch v.Op {
	case ir.OpNewOwned:
		v.Forward(l.newCounted(v.Sym))
	case ir.OpNewException:
		object := l.newCounted(v.Sym)
		holds := v.Sym.(*ir.Class).Holds
		if holds.Type == ir.Void {
			l.copyStruct(l.payload(object), v.Args[0], holds.Size)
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
		to, from := v.Args[0], v.Args[1]
		holds := l.caught[from]
		if holds.Type == ir.Void {
			l.copyStruct(to, from, holds.Size)
		} else {
			l.store(holds.Type, to, 0, l.load(holds.Type, from))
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

// newCounted makes an object whose reference count is one.
func (l *lowerer) newCounted(class ir.Symbol) *ir.Value {
	object := l.Add(ir.OpNew, ir.Ref)
	object.Sym = class
	l.store(ir.I64, object, ir.CountOffset, l.Const(ir.I64, 1))
	return object
}

// payload is the address of the value that an exception holds.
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
	v.Mem = t
	v.Imm = offset
}

func (l *lowerer) copyStruct(to, from *ir.Value, size int) {
	v := l.Add(ir.OpCopy, ir.Void, to, from)
	v.Imm = int64(size)
}

func (l *lowerer) call(name string, object *ir.Value) {
	v := l.Add(ir.OpCall, ir.Void, object)
	v.Sym = runtime.Prelude().Func(name)
	v.NoFault = true
}
