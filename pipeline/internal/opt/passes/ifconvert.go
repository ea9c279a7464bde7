package passes

import (
	"slices"

	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// IfConvert replaces a branch around a little integer arithmetic by selects.
//
//	branch %c, a, join;  a: %y = add %x, 1;  join: phi(%y, %x)    =>    %y = add %x, 1;  select %c, %y, %x
func IfConvert(c *unit.Context, f *ir.Func) {
	converted := 0
	for _, b := range f.Blocks {
		if term := b.Term(); term.Op == ir.OpBranch && convertBranch(b) {
			converted++
		}
	}
	if converted > 0 {
		f.RemoveUnreachable()
	}
	c.Achieved("branches converted", converted, unit.Tidying)
}

const (
	maxArmSize = 2
	maxSelects = 2
)

// armOf follows b's edge to the join: last is the arm if there is one, and else b.
func armOf(b *ir.Block, edge int) (last, join *ir.Block) {
	arm := b.Succs[edge]
	body := arm.Values[:len(arm.Values)-1]
	if len(arm.Preds) != 1 || arm.Term().Op != ir.OpJump || len(body) > maxArmSize || slices.ContainsFunc(body, isCostly) {
		return b, arm
	}
	return arm, arm.Succs[0]
}

func isCostly(v *ir.Value) bool {
	switch v.Op {
	case ir.OpAdd, ir.OpSub, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpShr, ir.OpUShr, ir.OpRotl, ir.OpNeg, ir.OpNot,
		ir.OpCmp, ir.OpNarrow, ir.OpSExt, ir.OpZExt, ir.OpTrunc:
		return !v.Type.IsInt()
	}
	return true
}

func convertBranch(b *ir.Block) bool {
	yes, join := armOf(b, 0)
	no, otherJoin := armOf(b, 1)
	if join != otherJoin || yes == no || !canSelect(join, yes, no) {
		return false
	}
	survivor, edge := yes, 0
	if yes == b {
		survivor, edge = no, 1
	}
	for _, arm := range [...]*ir.Block{yes, no} {
		if last := len(arm.Values) - 1; arm != b {
			b.Insert(len(b.Values)-1, arm.Values[:last]...)
			arm.Values = arm.Values[last:]
		}
	}
	for _, phi := range join.Phis() {
		if x, y := edit.ArgumentFrom(phi, yes), edit.ArgumentFrom(phi, no); x != y {
			phi.Args[edit.EdgeBetween(survivor, join).PredIndex()] = b.Add(ir.OpSelect, phi.Type, b.Term().Args[0], x, y)
		}
	}
	edit.JumpInstead(b, edge)
	return true
}

func canSelect(join, yes, no *ir.Block) bool {
	selects := 0
	for _, phi := range join.Phis() {
		if edit.ArgumentFrom(phi, yes) != edit.ArgumentFrom(phi, no) {
			selects++
			if selects > maxSelects || !phi.Type.IsInt() {
				return false
			}
		}
	}
	return true
}
