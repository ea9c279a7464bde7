package passes

import (
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Fold does constant folding and algebraic simplification, by peephole rules.
//
//	%a = add %x, 3
//	%b = add %a, 4    =>    %b = add %x, 7
//	%c = mul %b, 8          %c = shl %b, 3
//
// Each rule looks at an instruction and the definitions of its operands, and replaces it or
// rewrites it in place; none changes an edge. A constant operand is moved to the right, so the
// other rules look for it only there. What falls out of use, like %a, is left to dce.
func Fold(c *unit.Context, f *ir.Func) {
	o := folder{LiteralPool: &c.Literals}
	// In this order an operand is folded before its uses, except for those in phis.
	for _, b := range c.Dominators().Preorder() {
		for _, v := range b.Values {
			// No rule rewrites a direct call or looks into one, so its operands can wait for the sweep.
			if v.Op != ir.OpCall {
				o.settle(v)
			}
		}
	}
	o.settlePhis(f)
	if o.replaced > 0 {
		f.Sweep()
	}
	if o.hasNewCallee {
		c.CallsAllReturn = false
	}
	c.Achieved("instructions folded", o.folded, unit.DCE|unit.Simplify)
}

// folder holds the rules. Each is a method that reports whether it changed the instruction.
type folder struct {
	*unit.LiteralPool
	folded   int // rules applied
	replaced int // instructions forwarded or deleted, which wait for a sweep

	hasNewCallee bool // an indirect call has become direct
}

// settle applies rules to v until none fits.
func (o *folder) settle(v *ir.Value) {
	for len(v.Args) > 0 && v.Op != ir.OpForward {
		if o.replaced > 0 {
			match.ResolveArgs(v)
		}
		changed := o.apply(v)
		if !changed {
			return
		}
		o.folded++
	}
}

// settlePhis revisits the phis until none goes away. A loop's phi was met before the values that
// come round to it, and removing one phi can make another trivial.
func (o *folder) settlePhis(f *ir.Func) {
	replacedBefore := 0
	for o.replaced != replacedBefore {
		replacedBefore = o.replaced
		for _, b := range f.Blocks {
			if len(b.Preds) < 2 {
				continue
			}
			for _, v := range b.Values {
				if !mayPrecedePhi(v.Op) {
					break
				}
				o.settle(v)
			}
		}
	}
}

// mayPrecedePhi reports whether a phi can still follow op in its block. The phis already folded
// stay in place until the sweep.
func mayPrecedePhi(op ir.Op) bool {
	switch op {
	case ir.OpPhi, ir.OpForward, ir.OpDeleted, ir.OpParam, ir.OpException:
		return true
	}
	return op.IsLiteral()
}

// apply applies the first rule that fits v.
func (o *folder) apply(v *ir.Value) bool {
	switch v.Op {
	case ir.OpPhi:
		return o.phi(v)
	case ir.OpCmp:
		return o.comparison(v)
	case ir.OpSelect:
		return o.selection(v)
	case ir.OpBranch:
		return o.condition(v)
	case ir.OpNullCheck, ir.OpBoundsCheck, ir.OpCheck:
		return o.check(v)
	case ir.OpFaults:
		return o.fault(v)
	case ir.OpLoad, ir.OpStore:
		return o.access(v)
	case ir.OpLength:
		return o.length(v)
	case ir.OpIsInst:
		return o.typeTest(v)
	case ir.OpMethod:
		return o.methodLookup(v)
	case ir.OpCallIndirect:
		return o.indirectCall(v)
	}
	return isArithmeticOrConversion(v.Op) && o.arithmetic(v)
}

func isArithmeticOrConversion(op ir.Op) bool {
	return match.IsBinaryArithmetic(op) || match.IsUnaryArithmetic(op) || match.IsIntegerConversion(op) || match.IsFloatConversion(op)
}

// phi removes a trivial phi: phi(x, x, itself) => x.
func (o *folder) phi(v *ir.Value) bool {
	only := edit.SoleArgument(v)
	if only == nil {
		return false
	}
	return o.replace(v, only)
}

// The changes that a rule can make. Each returns true, so that a rule ends with "return change".

func (o *folder) replace(v, with *ir.Value) bool {
	v.Forward(with)
	o.replaced++
	return true
}

func (o *folder) replaceByConstant(v *ir.Value, imm int64) bool {
	return o.replace(v, o.Constant(v.Type, imm))
}

func (o *folder) remove(v *ir.Value) bool {
	v.Delete()
	o.replaced++
	return true
}

func rewrite(v *ir.Value, op ir.Op, args ...*ir.Value) bool {
	v.Reset(op, args...)
	return true
}

// rewriteAsZeroTest makes v the comparison "x cond 0".
func (o *folder) rewriteAsZeroTest(v *ir.Value, cond ir.Cond, x *ir.Value) bool {
	v.Reset(ir.OpCmp, x, o.Constant(x.Type, 0))
	v.Cond = cond
	return true
}

func setOperand(v *ir.Value, i int, x *ir.Value) bool {
	v.Args[i] = x
	return true
}

// setComparison makes the comparison v test "x cond y".
func setComparison(v *ir.Value, cond ir.Cond, x, y *ir.Value) bool {
	v.Cond = cond
	v.Args[0], v.Args[1] = x, y
	return true
}
