package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// Nothing that changes the flags may come between a comparison and its user, and making a
// constant may. So every user gets its own operands before it asks for the condition.

var integerConds = [...]mir.Cond{
	ir.Eq: mir.Equal, ir.Ne: mir.NotEqual, ir.Lt: mir.Less, ir.Le: mir.LessEqual, ir.Gt: mir.Greater, ir.Ge: mir.GreaterEqual,
	ir.ULt: mir.Below, ir.ULe: mir.BelowEqual, ir.UGt: mir.Above, ir.UGe: mir.AboveEqual,
}

// An unordered comparison sets the flags as "below and equal" would. The other conditions are swapped into these.
var floatConds = map[ir.Cond]mir.Cond{
	ir.Eq: mir.FloatEqual, ir.Ne: mir.FloatNotEqual, ir.Gt: mir.Above, ir.Ge: mir.AboveEqual, ir.ULt: mir.Below, ir.ULe: mir.BelowEqual,
}

func (s *Selector) selectConditional(v *ir.Value) {
	switch v.Op {
	case ir.OpCmp:
		cond := s.compare(v.Cond, v.Args[0], v.Args[1])
		s.emit(mir.SetCond, 4, s.result(v), 0, 0).Cond = cond
	case ir.OpSelect:
		ifSet, ifClear := s.use(v.Args[1]), s.use(v.Args[2])
		cond := s.condition(v.Args[0], false)
		s.emit(mir.Select, v.Type.Size(), s.result(v), ifClear, ifSet).Cond = cond
	case ir.OpNullCheck:
		s.selectNullCheck(v.Args[0])
	case ir.OpBoundsCheck:
		s.trap(s.compare(ir.UGe, v.Args[0], v.Args[1]), ir.FaultBounds)
	case ir.OpCheck:
		s.trap(s.condition(v.Args[0], true), ir.Fault(v.Imm))
	}
}

// selectNullCheck leaves an object to the hardware. Any other address may not be readable.
func (s *Selector) selectNullCheck(x *ir.Value) {
	if x.Type == ir.Ref && x.Op != ir.OpConst {
		s.emit(mir.NullCheck, 8, 0, s.use(x), 0)
		return
	}
	s.testZero(x)
	s.trap(mir.Equal, ir.FaultNull)
}

func (s *Selector) trap(cond mir.Cond, fault ir.Fault) {
	in := s.emit(mir.Trap, 0, 0, 0, 0)
	in.Cond = cond
	in.Imm = int64(fault)
}

// condition sets the flags for "c is not zero". Only a user that jumps can take two tests of them.
func (s *Selector) condition(c *ir.Value, jumps bool) mir.Cond {
	if c.Op == ir.OpCmp && (s.isInLine(c) || s.facts[c.ID].uses == 1 && s.isNear(c)) {
		if jumps || !c.Args[0].Type.IsFloat() || c.Cond != ir.Eq && c.Cond != ir.Ne {
			return s.compare(c.Cond, c.Args[0], c.Args[1])
		}
	}
	if c.Op == ir.OpIsInst && s.facts[c.ID].uses == 1 && s.isInLine(c) {
		object := s.use(c.Args[0])
		s.emit(mir.TestClass, 8, s.m.NewVReg(ir.Ptr), object, 0).Sym = s.symbol(c.Sym)
		return mir.NotEqual
	}
	s.testZero(c)
	return mir.NotEqual
}

func (s *Selector) testZero(x *ir.Value) {
	switch {
	case x.Op == ir.OpAnd && s.facts[x.ID].uses == 1 && s.isInLine(x):
		s.binary(mir.Test, 0, x.Args[0], x.Args[1])
	case s.isFoldable(x):
		s.compareInMemory(x, 0)
	default:
		r := s.use(x)
		s.emit(mir.Test, x.Type.Size(), 0, r, r)
	}
}

// compareInMemory compares what x reads with imm.
func (s *Selector) compareInMemory(x *ir.Value, imm int64) {
	memory := s.readOf(x)
	memory.apply(s.emit(mir.CmpMem, x.Type.Size(), 0, 0, 0)).Imm = imm
}

func (s *Selector) compare(cond ir.Cond, x, y *ir.Value) mir.Cond {
	if x.Type.IsFloat() {
		if _, direct := floatConds[cond]; !direct {
			cond = cond.Swapped()
			x, y = y, x
		}
		s.binary(mir.FCmp, 0, x, y)
		return floatConds[cond]
	}
	if x.Op == ir.OpConst || x.Op == ir.OpGlobal || !isImmediate(y) && s.isFoldable(x) && y.Op != ir.OpGlobal {
		cond = cond.Swapped()
		x, y = y, x
	}
	switch {
	case y.Op == ir.OpConst && y.Imm == 0:
		s.testZero(x)
	case isImmediate(y) && s.isFoldable(x):
		s.compareInMemory(x, y.Imm)
	default:
		s.binary(mir.Cmp, 0, x, y)
	}
	return integerConds[cond]
}
