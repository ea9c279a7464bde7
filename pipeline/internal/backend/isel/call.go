package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// convention hands out the places of arguments, in order.
type convention struct {
	ints, floats int
	stack        int32
}

// next is the register for an argument of type t, or else its offset on the stack.
func (c *convention) next(t ir.Type) (reg mir.Loc, offset int32) {
	switch {
	case t.IsFloat() && c.floats < mir.FloatArgRegs:
		c.floats++
		return mir.XMM0 + mir.Loc(c.floats-1), 0
	case !t.IsFloat() && c.ints < len(mir.IntArgRegs):
		c.ints++
		return mir.IntArgRegs[c.ints-1], 0
	}
	c.stack += 8
	return 0, c.stack - 8
}

func resultRegister(t ir.Type) mir.Loc {
	if t.IsFloat() {
		return mir.XMM0
	}
	return mir.RAX
}

// selectEnter runs last, so it writes the loads of stack parameters before Enter.
func (s *Selector) selectEnter() {
	var places convention
	start := len(s.m.Args)
	for i, t := range s.f.Params {
		if reg, offset := places.next(t); s.params[i] == 0 {
			continue
		} else if reg != 0 {
			s.m.Args = append(s.m.Args, mir.Operand{V: s.params[i], Loc: reg})
		} else {
			address{area: mir.Incoming, disp: offset}.apply(s.emit(mir.Load, t.Size(), s.params[i], 0, 0))
		}
	}
	s.withArgs(s.emit(mir.Enter, 0, 0, 0, 0), start)
}

func (s *Selector) withArgs(in *mir.Inst, start int) *mir.Inst {
	in.ArgStart, in.ArgEnd = int32(start), int32(len(s.m.Args))
	return in
}

func (s *Selector) exit(op mir.Op, results []*ir.Value) {
	start := len(s.m.Args)
	for _, result := range results {
		s.m.Args = append(s.m.Args, mir.Operand{V: s.use(result), Loc: resultRegister(result.Type)})
	}
	s.withArgs(s.emit(op, 0, 0, 0, 0), start)
}

func (s *Selector) selectCall(v *ir.Value) {
	op, sym, args, through := mir.Call, v.Sym, v.Args, mir.VReg(0)
	if v.Op == ir.OpCallIndirect {
		if target := args[0]; target.Op == ir.OpMethod && s.isNear(target) {
			op, sym, through = mir.CallMethod, target.Sym, s.classOf(target.Args[0])
		} else {
			op, sym, through = mir.CallPtr, nil, s.use(target)
		}
		args = args[1:]
	}
	regs := make([]mir.VReg, 0, 16)
	for _, arg := range args {
		regs = append(regs, s.use(arg))
	}
	s.call(op, sym, v, through, regs...).Checked = v.MayThrow()
}

// call passes args by the convention, and through, if it is used, in RAX. result may be nil.
func (s *Selector) call(op mir.Op, sym ir.Symbol, result *ir.Value, through mir.VReg, args ...mir.VReg) *mir.Inst {
	var places convention
	start := len(s.m.Args)
	for _, arg := range args {
		t := s.m.Types[arg]
		if reg, offset := places.next(t); reg != 0 {
			s.m.Args = append(s.m.Args, mir.Operand{V: arg, Loc: reg})
		} else {
			address{area: mir.Outgoing, disp: offset}.apply(s.emit(mir.Store, t.Size(), 0, arg, 0))
		}
	}
	s.m.OutgoingBytes = max(s.m.OutgoingBytes, places.stack)
	if through != 0 {
		s.m.Args = append(s.m.Args, mir.Operand{V: through, Loc: mir.RAX})
	}
	in := s.withArgs(s.emit(op, 0, 0, 0, 0), start)
	if sym != nil {
		in.Sym = s.symbol(sym)
	}
	if result != nil && s.facts[result.ID].vreg != 0 {
		in.Dst = mir.Operand{V: s.result(result), Loc: resultRegister(result.Type)}
	}
	return in
}
