package translate

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// prunes reports whether the method is one of a library, and can be translated more than once.
func (t *translator) prunes() bool {
	p := t.l.program
	return p != nil && p.Prunes() && !t.method.Module.IsCore() && t.isRepeatable()
}

// isRepeatable reports whether translating the method leaves nothing behind that a second time would add to.
func (t *translator) isRepeatable() bool {
	return !isSynchronized(t.method) && !slices.ContainsFunc(t.code, func(in meta.Instruction) bool { return in.Op == meta.Tail })
}

// prune translates the current instruction if it cannot succeed, and reports whether that ends the block.
func (t *translator) prune() (ended bool) {
	p := t.l.program
	switch t.at.Op {
	case meta.Isinst:
		if t.isUninhabited(t.typeOperand().Boxed(), t.peek(0)) {
			t.popLazy()
			t.pushValue(t.Constant(ir.Ref, 0))
			t.at.Op = meta.Nop
		}
	case meta.Call, meta.Callvirt, meta.Newobj:
		m := t.methodOperand()
		s := m.Signature()
		if p.IsHopeless(m) {
			t.end(p.Refusal(m))
			return true
		}
		if t.at.Op == meta.Callvirt && t.constraint == nil && t.isUninhabited(m.Owner, t.peek(len(s.Params))) {
			t.NullCheck(t.receiverValue(s))
			t.end(p.ImpossibleCall())
			return true
		}
	}
	return false
}

func (t *translator) end(stub *ir.Func) {
	t.CallFunc(stub)
	t.Block.End(ir.OpUnreachable, nil)
	t.constraint = nil
}

// isUninhabited reports whether no object is a typ so far, and if so relies on it. A box that is
// still pending is an object that nothing knows of yet.
func (t *translator) isUninhabited(typ *types.Type, object *operand) bool {
	return typ.Def != nil && typ.Code != types.Object && !object.boxPending && t.l.program.AssumeUninhabited(typ.Def, t.method)
}
