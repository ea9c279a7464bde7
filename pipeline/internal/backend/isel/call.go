package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// convention hands out the places of arguments, in order: integers and floats take their own
// registers while there are any, and the rest take a word of stack each.
type convention struct {
	ints, floats int   // registers taken
	stack        int32 // bytes taken
}

// next is the register for an argument of type t, or else zero and its offset on the stack.
func (c *convention) next(t ir.Type) (reg mir.Loc, offset int32) {
	switch {
	case t.IsFloat() && c.floats < mir.FloatArgRegs:
		reg = mir.XMM0 + mir.Loc(c.floats)
		c.floats++
	case !t.IsFloat() && c.ints < len(mir.IntArgRegs):
		reg = mir.IntArgRegs[c.ints]
		c.ints++
	default:
		offset = c.stack
		c.stack += 8
	}
	return reg, offset
}

func resultRegister(t ir.Type) mir.Loc {
	if t.IsFloat() {
		return mir.XMM0
	}
	return mir.RAX
}

// selectEnter defines the parameters that are used. A block's code is written backwards, so the
// loads of those on the stack, written first, come to follow Enter.
func (s *Selector) selectEnter() {
	var places convention
	start := len(s.m.Args)
	for i, t := range s.f.Params {
		reg, offset := places.next(t)
		param := s.params[i]
		if param == 0 {
			continue
		}
		if reg != 0 {
			s.m.Args = append(s.m.Args, mir.Operand{V: param, Loc: reg})
		} else {
			slot := address{area: mir.Incoming, disp: offset}
			slot.apply(s.emit(mir.Load, t.Size(), param, 0, 0))
		}
	}
	s.withArgs(s.emit(mir.Enter, 0, 0, 0, 0), start)
}

// withArgs gives in the operands in fixed registers that were added to s.m.Args from start on.
func (s *Selector) withArgs(in *mir.Inst, start int) *mir.Inst {
	in.ArgStart = int32(start)
	in.ArgEnd = int32(len(s.m.Args))
	return in
}

// exit emits op, with the result, if there is one, in its register.
func (s *Selector) exit(op mir.Op, results []*ir.Value) {
	start := len(s.m.Args)
	for _, result := range results {
		s.m.Args = append(s.m.Args, mir.Operand{V: s.use(result), Loc: resultRegister(result.Type)})
	}
	s.withArgs(s.emit(op, 0, 0, 0, 0), start)
}

func (s *Selector) selectCall(v *ir.Value) {
	op := mir.Call
	sym := v.Sym
	args := v.Args
	var through mir.VReg // the class or the function pointer of an indirect call
	if v.Op == ir.OpCallIndirect {
		target := args[0]
		args = args[1:]
		if target.Op == ir.OpMethod && s.isNear(target) {
			// The call reads the function out of the class itself.
			op = mir.CallMethod
			sym = target.Sym
			through = s.classOf(target.Args[0])
		} else {
			op = mir.CallPtr
			sym = nil
			through = s.use(target)
		}
	}
	regs := make([]mir.VReg, 0, 16)
	for _, arg := range args {
		regs = append(regs, s.use(arg))
	}
	in := s.call(op, sym, v, through, regs...)
	in.Checked = v.MayThrow()
}

// call passes args by the convention, and through, if it is used, in RAX. result may be nil.
func (s *Selector) call(op mir.Op, sym ir.Symbol, result *ir.Value, through mir.VReg, args ...mir.VReg) *mir.Inst {
	var places convention
	start := len(s.m.Args)
	for _, arg := range args {
		t := s.m.Types[arg]
		reg, offset := places.next(t)
		if reg != 0 {
			s.m.Args = append(s.m.Args, mir.Operand{V: arg, Loc: reg})
		} else {
			slot := address{area: mir.Outgoing, disp: offset}
			slot.apply(s.emit(mir.Store, t.Size(), 0, arg, 0))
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
	resultIsUsed := result != nil && s.facts[result.ID].vreg != 0
	if resultIsUsed {
		in.Dst = mir.Operand{V: s.result(result), Loc: resultRegister(result.Type)}
	}
	return in
}
