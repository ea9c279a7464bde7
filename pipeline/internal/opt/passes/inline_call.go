package passes

import (
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/ir"
)

// inlineCall splits call's block in two, and puts a copy of the callee between the halves. The copy
// lies in the scope of the call, so what it throws reaches the same handlers.
func (in *Inliner) inlineCall(call *ir.Value) {
	b := call.Block
	f := b.Func
	callee := call.Sym.(*ir.Func)
	at := len(b.Values) - 1
	for b.Values[at] != call {
		at--
	}
	rest := b.Split(at)
	in.copier.Locals = adoptLocals(b, callee, in.copier.Locals)
	start, exits := in.copier.Copy(callee.Entry(), f, b.Scope, call.Args)
	b.End(ir.OpJump, nil, start)
	switch {
	case call.Type == ir.Void:
		call.Delete()
	case len(exits) == 1:
		call.Forward(exits[0].Result)
	default:
		// The neutral form has no phis here, so the results meet in a local.
		result := edit.NewTemp(f, "result", call.Type)
		for _, exit := range exits {
			exit.Block.Append(edit.NewSet(f, result, exit.Result))
		}
		call.Reset(ir.OpGet)
		call.Local = result
	}
	for _, exit := range exits {
		exit.Block.End(ir.OpJump, nil, rest)
	}
}

// adoptLocals gives b's function the locals of callee, and zeroes them at the end of b: each call
// starts afresh. It maps their IDs to the new ones, in table's storage.
func adoptLocals(b *ir.Block, callee *ir.Func, table []*ir.Local) []*ir.Local {
	f := b.Func
	container.Zeroed(&table, callee.NumLocals())
	for _, old := range callee.Locals {
		l := edit.NewTemp(f, old.Name, old.Type)
		l.Size = old.Size
		table[old.ID] = l
		switch {
		case old.Uninit:
			// It is written before it is read.
		case l.Type != ir.Void:
			b.Append(edit.NewSet(f, l, b.Const(l.Type, 0)))
		default:
			address := b.Add(ir.OpAddr, ir.Ptr)
			address.Local = l
			b.Append(edit.NewZero(f, address, l.Size))
		}
	}
	return table
}
