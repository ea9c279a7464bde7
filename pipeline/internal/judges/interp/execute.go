package interp

import "ehlab/pipeline/ir"

// execute runs fr from pc until it returns, its filter gives a verdict, or an exception leaves either.
func (m *machine) execute(fr *frame, pc int32) (result int64, thrown *exception) {
	for {
		var in *instr
		in, pc = m.straight(fr, pc)
		v, r, fault := in.value, fr.registers, noFault
		switch in.op {
		case ir.OpReturn:
			return r[in.x], nil
		case ir.OpCall:
			r[in.to], thrown = m.call(fr, v, in.imm, v.Args)
		case ir.OpCallIndirect:
			r[in.to], thrown = m.call(fr, v, r[in.x], v.Args[1:])
		case ir.OpThrow:
			thrown = m.throw(fr, v, r[in.x])
		case ir.OpResume:
			if v.Block.Scope.Kind == ir.ScopeFilter {
				return r[in.x], nil
			}
			state := &fr.regions[v.Block.Scope.Region.ID]
			pc, thrown = state.next, state.inFlight
		default:
			r[in.to], fault = m.compute(fr, in, r[in.x], r[in.y])
		}
		if fault != noFault {
			thrown = m.raise(fr, v, fault)
		}
		if thrown != nil {
			if v.NoFault {
				trap("%v throws although it is marked as safe", v.Op)
			}
			if m.Unwind != nil {
				m.Unwind(v)
			}
			if pc = fr.unwind(v.Block.Scope, thrown); pc == noPlace {
				return 0, thrown
			}
			thrown = nil
		}
	}
}

// straight is the inner loop. It runs the common instructions, which neither call nor throw, and
// returns the first other one with the position after it.
func (m *machine) straight(fr *frame, pc int32) (*instr, int32) {
	code, r := fr.fn.code, fr.registers
	for {
		in := &code[pc]
		pc++
		switch in.op {
		case opEnter:
			if m.fuel -= in.imm; m.fuel < 0 {
				m.refuel()
			}
			if m.Visit != nil {
				m.Visit(in.value.Block)
			}
		case ir.OpConst:
			r[in.to] = in.imm
		case opMove:
			r[in.to] = r[in.x]
		case ir.OpAdd:
			r[in.to] = in.wrap(r[in.x] + r[in.y])
		case ir.OpSub:
			r[in.to] = in.wrap(r[in.x] - r[in.y])
		case ir.OpMul:
			r[in.to] = in.wrap(r[in.x] * r[in.y])
		case ir.OpAnd:
			r[in.to] = r[in.x] & r[in.y]
		case ir.OpOr:
			r[in.to] = r[in.x] | r[in.y]
		case ir.OpXor:
			r[in.to] = r[in.x] ^ r[in.y]
		case ir.OpShl:
			r[in.to] = in.wrap(r[in.x] << in.count(r[in.y]))
		case ir.OpShr:
			r[in.to] = r[in.x] >> in.count(r[in.y])
		case ir.OpUShr:
			r[in.to] = in.wrap(int64(in.unsigned(r[in.x]) >> in.count(r[in.y])))
		case ir.OpSExt, ir.OpTrunc:
			r[in.to] = int64(int32(r[in.x]))
		case ir.OpZExt:
			r[in.to] = int64(uint32(r[in.x]))
		case ir.OpCmp:
			r[in.to] = truth(compareInts(in.cond, r[in.x], r[in.y]))
		case ir.OpLoad:
			r[in.to] = m.read(in.mem, r[in.x]+in.imm)
		case ir.OpStore:
			m.write(in.mem, r[in.x]+in.imm, r[in.y])
		case ir.OpNullCheck:
			if r[in.x] == 0 {
				return in, pc
			}
		case ir.OpBoundsCheck:
			if uint64(r[in.x]) >= uint64(r[in.y]) {
				return in, pc
			}
		case ir.OpJump, ir.OpGuard:
			pc = in.targets[0]
		case ir.OpBranch:
			pc = in.targets[truth(r[in.x] == 0)]
		case ir.OpSwitch:
			pc = in.targets[0]
			if cases := in.value.Block.Succs[1:]; uint64(r[in.x]) < uint64(len(cases)) {
				pc = fr.fn.starts[cases[r[in.x]].ID]
			}
		case ir.OpLeave:
			pc = fr.leave(in.value.Block.Scope, in.targets[0])
		default:
			return in, pc
		}
	}
}

// compute runs one of the rarer instructions, or a check that has failed.
func (m *machine) compute(fr *frame, in *instr, x, y int64) (int64, ir.Fault) {
	v := in.value
	switch in.op {
	case opFloat:
		return floatOp(v, x, y), noFault
	case opReport:
		if v.Type == ir.F32 {
			x = int64(uint32(x))
		}
		m.Result(v, x)
		return x, noFault
	case ir.OpSelect:
		if x == 0 {
			y = fr.registers[fr.fn.register(v.Args[2])]
		}
		return y, noFault
	case ir.OpException:
		return fr.regions[v.Block.Scope.Region.ID].object, noFault
	case ir.OpNullCheck:
		return 0, ir.FaultNull
	case ir.OpBoundsCheck:
		return 0, ir.FaultBounds
	case ir.OpCheck:
		return 0, faultIf(x != 0, ir.Fault(in.imm))
	case ir.OpCopy:
		m.move(x, y, in.imm)
		return 0, noFault
	case ir.OpZero:
		clear(m.bytes(x, in.imm))
		return 0, noFault
	case ir.OpAlloca:
		return m.alloca(x), noFault
	case ir.OpNew:
		return m.newObject(in.imm, int64(v.Sym.(*ir.Class).Size)), noFault
	case ir.OpNewArray:
		return m.newArray(in, x)
	case ir.OpIsInst:
		return truth(x != 0 && m.classOf(x).IsA(v.Sym.(*ir.Class))), noFault
	case ir.OpMethod:
		return m.method(x, v.Sym.(*ir.Selector)), noFault
	}
	if in.op.IsDialect() {
		return m.dialect(fr, in, x, y), noFault
	}
	return in.integerOp(x, y)
}
