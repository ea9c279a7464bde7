// Package match tells what a value is from its definition alone.
package match

import (
	"ehlab/pipeline/ir"
)

func IsConst(v *ir.Value, imm int64) bool { return v.Op == ir.OpConst && v.Imm == imm }

// HasConstantOperand reports whether v is the binary operation op with a constant on its right.
func HasConstantOperand(v *ir.Value, op ir.Op) bool {
	return v.Op == op && v.Args[1].Op == ir.OpConst
}

// IsNonNull reports whether v's definition shows that it is not zero.
func IsNonNull(v *ir.Value) bool {
	switch v.Op {
	case ir.OpGlobal, ir.OpAddr, ir.OpNew, ir.OpNewArray, ir.OpException, ir.OpAlloca, ir.OpMethod:
		return true
	case ir.OpConst:
		return v.Imm != 0 && v.Type.IsInt()
	case ir.OpAdd:
		base, offset := SplitAddress(v)
		insideLocal := base.Op == ir.OpAddr && offset >= 0 && offset <= int64(base.Local.Size)
		return insideLocal || v.NonNull
	}
	return v.NonNull
}

// ExactClass is the class of the object v, if its definition tells.
func ExactClass(v *ir.Value) *ir.Class {
	if v.Op == ir.OpNew || v.Op == ir.OpNewArray {
		return v.Sym.(*ir.Class)
	}
	return nil
}

// SplitAddress takes the constants off an address.
func SplitAddress(v *ir.Value) (base *ir.Value, offset int64) {
	for v.Op == ir.OpAdd && v.Args[1].Op == ir.OpConst {
		v, offset = v.Args[0], offset+v.Args[1].Imm
	}
	return v, offset
}

// IsGoing reports whether the next sweep will drop v.
func IsGoing(v *ir.Value) bool { return v.Op == ir.OpDeleted || v.Op == ir.OpForward }

// ResolveArgs makes v see through the values that have been forwarded since the last sweep.
func ResolveArgs(v *ir.Value) {
	for i, arg := range v.Args {
		if arg.Op == ir.OpForward {
			v.Args[i] = arg.Resolve()
		}
	}
}
