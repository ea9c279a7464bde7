package ir

// An encoding may turn a check into a branch, whose first target only raises the fault. That target is
// the check's failing arm. The condition is a plain comparison where one will do.
//
//	nullcheck %p              =>    %c = cmp eq %p, 0
//	                                branch %c, arm, next       arm: raise 0 unwind pad
//
//	%s = add.ovf i32 %x, %y   =>    %c = faults add.ovf %x, %y
//	                                branch %c, arm, next       next: %s = add.ovf i32 %x, %y nofault

// IsCheck reports whether v may throw, and can be turned into a branch: it is no call and no allocation.
func (v *Value) IsCheck() bool { return v.Op.IsPure() && v.MayThrow() }

// FailingArm is the first target of b's branch, if that ends by raising a fault; otherwise nil.
func (b *Block) FailingArm() *Block {
	if !b.Func.raises || len(b.Succs) != 2 || b.Succs[0] == b.Succs[1] || b.throwKind != EdgeNormal {
		return nil
	}
	if end := b.Succs[0].Term(); end == nil || end.Op != OpRaise || b.Term().Op != OpBranch {
		return nil
	}
	return b.Succs[0]
}

// Failure adds to b, which has no terminator, the condition on which check would throw.
func (b *Block) Failure(check *Value) *Value {
	switch check.Op {
	case OpCheck:
		return check.Args[0]
	case OpNullCheck:
		return b.compare(Eq, check.Args[0], b.Const(check.Args[0].Type, 0))
	case OpBoundsCheck:
		return b.compare(UGe, check.Args[0], check.Args[1])
	}
	faults := b.Add(OpFaults, I32, check.Args...)
	faults.Imm = int64(check.Op)
	return faults
}

func (b *Block) compare(cond Cond, x, y *Value) *Value {
	v := b.Add(OpCmp, I32, x, y)
	v.Cond = cond
	return v
}

// EndRaise ends b by raising the fault of check, which is known to fail.
func (b *Block) EndRaise(check *Value) {
	fault := func(f Fault) *Value { return b.Const(I32, int64(f)) }
	switch check.Op {
	case OpCheck:
		b.End(OpRaise, fault(Fault(check.Imm)))
	case OpNullCheck:
		b.End(OpRaise, fault(FaultNull))
	case OpBoundsCheck:
		b.End(OpRaise, fault(FaultBounds))
	case OpUDiv, OpURem:
		b.End(OpRaise, fault(FaultDivide))
	case OpDiv, OpRem:
		b.End(OpRaise, b.Add(OpSelect, I32, check.Args[1], fault(FaultOverflow), fault(FaultDivide)))
	default:
		b.End(OpRaise, fault(FaultOverflow))
	}
}

// AsCheck makes the instruction, in no block yet, that throws just what b's branch would lead to. It is
// nil if b has no failing arm, or if passes have put more into the arm than the choice of its fault.
func (b *Block) AsCheck() *Value {
	arm := b.FailingArm()
	if arm == nil || !arm.onlyRaises() {
		return nil
	}
	condition := b.Term().Args[0].Resolve()
	if condition.Op == OpFaults {
		return b.Func.NewValue(Op(condition.Imm), condition.Args[0].Type, condition.Args...)
	}
	fault := arm.Term().Args[0]
	if fault.Op != OpConst {
		return nil
	}
	if check := comparisonAsCheck(b.Func, condition, Fault(fault.Imm)); check != nil {
		return check
	}
	check := b.Func.NewValue(OpCheck, Void, condition)
	check.Imm = fault.Imm
	return check
}

func (b *Block) onlyRaises() bool {
	for _, v := range b.Values[len(b.Phis()) : len(b.Values)-1] {
		if v.HasEffect() {
			return false
		}
	}
	return true
}

// comparisonAsCheck allows for folding, which moves a constant to the right and turns "n <= 0" into "n == 0".
func comparisonAsCheck(f *Func, condition *Value, fault Fault) *Value {
	if condition.Op != OpCmp || !condition.Args[0].Type.IsInt() {
		return nil
	}
	x, y := condition.Args[0], condition.Args[1]
	isZeroTest := condition.Cond == Eq && y.Op == OpConst && y.Imm == 0
	switch {
	case fault == FaultNull && isZeroTest && x.Type.IsWord():
		return f.NewValue(OpNullCheck, Void, x)
	case fault == FaultBounds && condition.Cond == UGe:
		return f.NewValue(OpBoundsCheck, Void, x, y)
	case fault == FaultBounds && (condition.Cond == ULe || isZeroTest):
		return f.NewValue(OpBoundsCheck, Void, y, x)
	}
	return nil
}
