package translate

import (
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// callSize is the number of bytes of call, callvirt and calli.
const callSize = 5

// noteTailCall follows the translation of a jmp, or of a call that has the prefix. Like .NET, it
// takes the prefix for a hint where the call is not the last thing that the method does.
func (t *translator) noteTailCall() {
	last, s := t.lastCall.Call, t.lastCall.Signature
	if last == nil || last.Block != t.Block || last != t.Block.Values[len(t.Block.Values)-1] || t.scope.parent != nil {
		return
	}
	next := int(t.at.Offset) + callSize
	returns := t.at.Op == meta.Jmp || next < len(t.body.Code) && meta.Opcode(t.body.Code[next]) == meta.Ret
	if returns && returnsAlike(s.Result, t.method.Signature().Result) && !pointsIntoFrame(t.lastCall) {
		t.notes.TailCalls = append(t.notes.TailCalls, t.lastCall)
	}
}

func returnsAlike(a, b *types.Type) bool {
	return a == b || a.Mem == b.Mem && a.Mem != ir.Void
}

// forward ends glue with a call that has the signature s.
func (t *translator) forward(call *ir.Value, s *types.Signature) {
	t.l.Keep(symbols.CallNotes{TailCalls: []symbols.TailCall{{Call: call, Signature: s, InGlue: true}}})
	t.Finish(call)
}

// pointsIntoFrame reports whether c evidently passes the address of a variable that must outlive it.
func pointsIntoFrame(c symbols.TailCall) bool {
	for _, arg := range c.Arguments() {
		base := arg.Value
		for base.Op == ir.OpAdd {
			base = base.Args[0]
		}
		if arg.Size == 0 && (base.Op == ir.OpAddr || base.Op == ir.OpAlloca) {
			return true
		}
	}
	return false
}
