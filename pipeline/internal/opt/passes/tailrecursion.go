package passes

import (
	"slices"

	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// LoopTailCalls is tail recursion elimination. It turns a function's calls of itself into jumps,
// where it only returns their result. A call in a try is followed by a leave or has a throw edge,
// so it is never one of them.
//
//	f(%n): ... %r = call @f(%m); return %r    =>    top: %n = phi(param, %m) ... jump top
func LoopTailCalls(c *unit.Context, f *ir.Func) {
	var calls []*ir.Value
	for _, b := range f.Blocks {
		if n := len(b.Values); n >= 2 && isTailCallOf(f, b.Values[n-2]) && !c.IsSiteFixed(b) {
			calls = append(calls, b.Values[n-2])
		}
	}
	// Recursion that cannot end is left to overflow the stack.
	if len(calls) == 0 || calls[0].Block == f.Entry() || needsOwnFrame(f) {
		return
	}
	header, params := startLoop(f)
	for _, call := range calls {
		for i, phi := range header.Phis() {
			phi.Args = append(phi.Args, call.Args[params[i].Imm])
		}
		b := call.Block
		b.Reopen()
		b.Values = b.Values[:len(b.Values)-1]
		b.End(ir.OpJump, nil, header)
	}
	f.RemoveUnreachable()
	c.Achieved("calls made jumps", len(calls), unit.Tidying)
}

func isTailCallOf(f *ir.Func, call *ir.Value) bool {
	if call.Op != ir.OpCall || call.Sym.SymbolName() != f.Name {
		return false
	}
	b, term := call.Block, call.Block.Term()
	if term.Op == ir.OpJump {
		term = b.Succs[0].Values[len(b.Succs[0].Phis())]
	}
	if term.Op != ir.OpReturn || len(term.Args) == 0 {
		return term.Op == ir.OpReturn
	}
	result := term.Args[0]
	return result == call || result.Op == ir.OpPhi && result.Block == term.Block && term.Block != b && edit.ArgumentFrom(result, b) == call
}

// needsOwnFrame reports whether the callee could be given an address in the caller's frame.
func needsOwnFrame(f *ir.Func) bool {
	return slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.OpAddr || v.Op == ir.OpAlloca })
	})
}

// startLoop moves all of the entry block but its literals and parameters to a new header, in which
// a phi stands for each of params.
func startLoop(f *ir.Func) (header *ir.Block, params []*ir.Value) {
	entry := f.Entry()
	header = entry.Split(0)
	var phis, body []*ir.Value
	for _, v := range header.Values {
		switch {
		case v.Op.IsLiteral():
			entry.Append(v)
		case v.Op == ir.OpParam:
			param := f.Copy(v)
			entry.Append(param)
			v.Reset(ir.OpPhi, param)
			phis = append(phis, v)
			params = append(params, param)
		default:
			body = append(body, v)
		}
	}
	header.Values = append(phis, body...)
	entry.End(ir.OpJump, nil, header)
	return header, params
}
