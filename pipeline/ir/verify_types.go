package ir

import (
	"slices"
	"strings"
)

func (c *verifier) types() {
	locals := make([]*Local, c.f.NumLocals())
	for _, l := range c.f.Locals {
		locals[l.ID] = l
	}
	for _, b := range c.f.Blocks {
		for _, v := range b.Values {
			namesLocal := strings.Contains(v.Op.syntax(), "L")
			c.require(!namesLocal || v.Local != nil && int(v.Local.ID) < len(locals) && locals[v.Local.ID] == v.Local, v,
				"names a local that is not the function's")
			c.symbol(v)
			if c.arity(v); c.err != nil {
				return
			}
			c.operands(v)
			c.result(v)
		}
	}
}

func (c *verifier) symbol(v *Value) {
	switch v.Op {
	case OpGlobal:
		_, isSelector := v.Sym.(*Selector)
		c.require(v.Sym != nil && !isSelector, v, "needs a function, data or a class")
	case OpNew, OpNewArray, OpIsInst:
		class, ok := v.Sym.(*Class)
		c.require(ok, v, "needs a class")
		c.require(!ok || v.Op != OpNew || class.Size >= 8, v, "the class is smaller than an object's header")
	case OpMethod:
		_, ok := v.Sym.(*Selector)
		c.require(ok, v, "needs a selector")
	case OpCall:
		_, ok := v.Sym.(*Func)
		c.require(ok, v, "needs a function")
	}
}

func (c *verifier) arity(v *Value) {
	want := strings.Count(v.Op.syntax(), "a")
	switch callee, _ := v.Sym.(*Func); {
	case v.Op == OpPhi:
		want = len(v.Args)
	case v.Op == OpResume:
		want = min(len(v.Args), 1)
	case v.Op == OpCallIndirect:
		want = max(len(v.Args), 1)
	case v.Op == OpCall && callee != nil:
		want = len(callee.Params)
	case v.Op == OpReturn && c.f.Result != Void:
		want = 1
	}
	if len(v.Args) != want {
		c.fail(v, "has %d operands, but needs %d", len(v.Args), want)
	}
	c.require(!slices.Contains(v.Args, nil), v, "lacks an operand")
}

func (c *verifier) operands(v *Value) {
	for i, arg := range v.Args {
		if want := operandType(v, i); arg.Type == Void {
			c.fail(v, "operand %d yields nothing", i+1)
		} else if want != Void && !want.Accepts(arg.Type) {
			c.fail(v, "operand %d is %s, but must be %s", i+1, arg.Type, want)
		}
	}
	switch v.Op {
	case OpCmp:
		c.require(v.Args[0].Type.Accepts(v.Args[1].Type), v, "its operands differ in type")
	case OpFaults:
		canFault := v.Imm >= 0 && v.Imm < int64(opCount) && ops[v.Imm].flags&throws != 0 && ops[v.Imm].shape != special
		c.require(c.f.Encoded && canFault, v, "exists only in the encoded form, for a division or checked arithmetic")
		fallthrough
	case OpBoundsCheck:
		c.require(v.Args[0].Type.IsInt() && v.Args[0].Type.Accepts(v.Args[1].Type), v, "needs two integers of one size")
	case OpBranch, OpSelect, OpCheck, OpAlloca:
		c.require(v.Args[0].Type.IsInt(), v, "operand 1 must be an integer")
	case OpGet, OpSet:
		c.require(v.Local.Type != Void, v, "a struct is reached only through its address")
	case OpLoad, OpStore:
		c.require(v.Mem != Void && v.Imm == int64(int32(v.Imm)), v, "needs a type, and an offset of 32 bits")
	case OpNarrow:
		c.require(v.Mem.IsNarrow(), v, "needs an 8-bit or 16-bit type")
	}
}

func (c *verifier) result(v *Value) {
	if v.Type.IsNarrow() || !c.mayYield(v, v.Type) {
		c.fail(v, "cannot yield %s here", v.Type)
	}
}

func (c *verifier) mayYield(v *Value, t Type) bool {
	switch ops[v.Op].shape {
	case numeric1, numeric2:
		return t != Void
	case integer1, integer2, shift:
		return t.IsInt()
	case float1:
		return t.IsFloat()
	case converter:
		return converts(v.Op, v.Args[0].Type, t)
	}
	switch v.Op {
	case OpConst:
		return t != Void && (t != I32 || v.Imm == int64(int32(v.Imm)))
	case OpUndef:
		return t != Void && c.f.Encoded
	case OpPhi, OpSelect:
		return t != Void
	case OpParam:
		return t != Void && v.Block == c.f.Entry() && v.Imm >= 0 && int(v.Imm) < len(c.f.Params) && c.f.Params[v.Imm].Accepts(t)
	case OpGet:
		return v.Local.Type.Accepts(t)
	case OpLoad:
		return v.Mem.Widened().Accepts(t)
	case OpCall:
		return v.Sym.(*Func).Result.Accepts(t)
	case OpCallIndirect:
		return true
	}
	return signatures[v.Op].result.Accepts(t)
}

func converts(op Op, from, to Type) bool {
	switch op {
	case OpSExt, OpZExt:
		return to.IsWord()
	case OpTrunc:
		return to == I32
	case OpIntToFloat:
		return from.IsInt() && to.IsFloat()
	case OpFloatToInt:
		return from.IsFloat() && to.IsInt()
	case OpFloatCast:
		return from.IsFloat() && to.IsFloat() && from != to
	}
	return from.Size() == to.Size() && from.IsFloat() != to.IsFloat()
}
