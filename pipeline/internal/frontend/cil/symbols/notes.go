package symbols

import (
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// CallNotes is what translators learn about calls, for the steps that need the whole program.
type CallNotes struct {
	Pointers  []PointerUse
	TailCalls []TailCall
}

// PointerUse is an ldftn of a function, or an ldvirtftn of a selector.
type PointerUse struct {
	Target ir.Symbol
	Params int
	// Bound says that only a delegate calls it, with a target that is not null.
	Bound bool
}

// Keep adds the notes of a translation that has succeeded.
func (l *Linker) Keep(notes CallNotes) {
	if l.watcher != nil {
		l.Calls.Pointers = append(l.Calls.Pointers, notes.Pointers...)
		l.Calls.TailCalls = append(l.Calls.TailCalls, notes.TailCalls...)
	}
}

// TailCall is a call whose result is returned at once.
type TailCall struct {
	Call      *ir.Value
	Signature *types.Signature
	// InGlue marks the forwarding of a delegate or a stub, which matters only inside a cycle of the program's.
	InGlue bool
}

// Passed is an argument of a tail call.
type Passed struct {
	Value *ir.Value
	// Size is that of the struct at which value points, or 0.
	Size int
}

// Arguments lists what c passes, without the address of a struct result.
func (c TailCall) Arguments() []Passed {
	values := ArgumentsOf(c.Call)
	if c.Signature.Result.Kind == types.Struct {
		values = values[:len(values)-1]
	}
	list := make([]Passed, len(values))
	for i, v := range values {
		list[i].Value = v
		// `this` or a delegate's target may come before the signature's parameters.
		if p := i - (len(values) - len(c.Signature.Params)); p >= 0 && c.Signature.Params[p].Kind == types.Struct {
			list[i].Size = c.Signature.Params[p].Size()
		}
	}
	return list
}

// CalleeOf is the function or selector that v calls; nil if it calls a pointer, or is no call.
func CalleeOf(v *ir.Value) ir.Symbol {
	switch {
	case v.Op == ir.OpCall:
		return v.Sym
	case v.Op == ir.OpCallIndirect && v.Args[0].Op == ir.OpMethod:
		return v.Args[0].Sym
	}
	return nil
}

// ArgumentsOf leaves out the pointer of an indirect call.
func ArgumentsOf(call *ir.Value) []*ir.Value {
	if call.Op == ir.OpCallIndirect {
		return call.Args[1:]
	}
	return call.Args
}
