package facts

import (
	"ehlab/pipeline/ir"
)

// SizeOf estimates the machine instructions that v becomes.
func SizeOf(v *ir.Value) int {
	switch v.Op {
	case ir.OpConst, ir.OpGlobal, ir.OpAddr, ir.OpParam, ir.OpPhi, ir.OpGet, ir.OpSet, ir.OpZExt, ir.OpTrunc,
		ir.OpJump, ir.OpLeave, ir.OpReturn, ir.OpDeleted, ir.OpForward:
		return 0
	case ir.OpCall, ir.OpCallIndirect, ir.OpNew, ir.OpNewArray:
		return 2 + len(v.Args)
	case ir.OpFaults:
		return 0 // the operation itself follows
	case ir.OpBranch:
		if v.Block.FailingArm() != nil {
			return 0 // with its comparison, it is one check
		}
	case ir.OpSwitch, ir.OpGuard:
		return 2 + len(v.Block.Succs)
	}
	return 1
}

// AlwaysInlined is the size up to which a function is inlined wherever it is called, or NeverInlined.
func AlwaysInlined(f *ir.Func, known *Func) int {
	switch {
	case f.Inline == ir.InlineNever || known.pinned || known.neverReturns:
		return NeverInlined
	case f.Runtime && len(f.Regions) > 0:
		return NeverInlined
	case f.Inline == ir.InlineAlways:
		return hintedCallee
	}
	return TinyCallee
}

// The sizes that AlwaysInlined gives, in the units of SizeOf.
const (
	TinyCallee   = 8   // about as large as the call
	hintedCallee = 600 // the callee asks to be inlined
	NeverInlined = -1  // no callee is this small
)
