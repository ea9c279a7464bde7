package ir

// signature says how an instruction is written and typed. The printer, the parser and the
// verifier all read it, so they cannot disagree.
type signature struct {
	// syntax has a letter for each item after the opcode: T the result's type, M the memory type,
	// C a condition, F a fault, O an opcode, L a local, S a symbol, N the Imm, a an operand, + an offset,
	// ( a list of operands, and a comma.
	syntax string
	// result is the result's type where the syntax does not give it.
	result Type
	// operands are the types expected; Void where that depends on the instruction.
	operands []Type
}

var shapeSyntax = [...]string{
	numeric2: "Ta,a", integer2: "Ta,a", shift: "Ta,a", numeric1: "Ta", integer1: "Ta", float1: "Ta", converter: "Ta",
}

var signatures = [opCount]signature{
	OpGlobal: {"S", Ptr, nil}, OpAddr: {"L", Ptr, nil}, OpException: {"", Ref, nil},
	OpGet: {"L", Void, nil}, OpSet: {"L,a", Void, nil},
	OpCmp: {"Ca,a", I32, nil}, OpSelect: {"Ta,a,a", Void, nil}, OpNarrow: {"Ma", I32, []Type{I32}},
	OpLoad: {"Ma+", Void, []Type{Ptr}}, OpStore: {"Ma+,a", Void, []Type{Ptr}},
	OpCopy: {"a,a,N", Void, []Type{Ptr, Ptr}}, OpZero: {"a,N", Void, []Type{Ptr}}, OpAlloca: {"a", Ptr, nil},
	OpNullCheck: {"a", Void, []Type{Ref}}, OpBoundsCheck: {"a,a", Void, nil}, OpCheck: {"Fa", Void, nil},
	OpNew: {"S", Ref, nil}, OpNewArray: {"S,a", Ref, []Type{I32}}, OpLength: {"a", I32, []Type{Ref}},
	OpIsInst: {"S,a", I32, []Type{Ref}}, OpMethod: {"S,a", Ptr, []Type{Ref}},
	OpCall: {"S(", Void, nil}, OpCallIndirect: {"Ta(", Void, []Type{Ptr}},
	OpBranch: {"a", Void, nil}, OpSwitch: {"a", Void, []Type{I32}}, OpThrow: {"a", Void, []Type{Ref}},
	OpFaults: {"Oa,a", I32, nil}, OpRaise: {"a", Void, []Type{I32}},

	OpNewException: {"S,a", Ref, nil}, OpBeginCatch: {"S", Ref, nil}, OpCatchPtr: {"a", Ptr, nil},
	OpCatchCopy: {"a,a", Void, nil}, OpRethrow: {"a", Ref, nil}, OpEndCatch: {"a", Void, nil},
	OpNewOwned: {"S", Ref, nil}, OpCopyValue: {"a", Ref, nil}, OpBeginBorrow: {"a", Ref, nil}, OpEndBorrow: {"a", Void, nil},
	OpDestroy: {"a", Void, nil}, OpGive: {"a", Ref, nil}, OpTake: {"a", Ref, []Type{Ref}},
}

func (op Op) syntax() string {
	if shape := ops[op].shape; shape != special {
		return shapeSyntax[shape]
	}
	return signatures[op].syntax
}

// operandType is the type that v expects of Args[i], or Void if it leaves that open.
func operandType(v *Value, i int) Type {
	if fixed := signatures[v.Op].operands; i < len(fixed) {
		return fixed[i]
	}
	switch ops[v.Op].shape {
	case numeric2, integer2, numeric1, integer1, float1:
		return v.Type
	case shift:
		return [...]Type{v.Type, I32}[i]
	}
	switch v.Op {
	case OpPhi:
		return v.Type
	case OpSelect:
		return [...]Type{Void, v.Type, v.Type}[i]
	case OpSet:
		return v.Local.Type
	case OpStore:
		return v.Mem.Widened()
	case OpCmp, OpFaults, OpBoundsCheck:
		if other := v.Args[1-i]; other.Op != OpConst {
			return other.Type
		}
	case OpSExt, OpZExt, OpResume:
		return I32
	case OpTrunc:
		return I64
	case OpReturn:
		return v.Block.Func.Result
	case OpNewException:
		if class, ok := v.Sym.(*Class); ok && class.Holds != nil {
			return class.Holds.operand()
		}
	case OpCall:
		if callee, ok := v.Sym.(*Func); ok && i < len(callee.Params) {
			return callee.Params[i]
		}
	}
	return Void
}

// literalType is the type of a number written without a suffix as v.Args[i].
func literalType(v *Value, i int) Type {
	if t := operandType(v, i); t != Void {
		return t
	}
	return I32
}
