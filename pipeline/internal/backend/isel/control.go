package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

func (s *Selector) selectTerminator(v *ir.Value) {
	b := v.Block
	from := s.origins[s.block.ID]
	s.feedPhis(from)
	switch {
	case v.Op == ir.OpBranch:
		cond := s.condition(v.Args[0], true)
		s.emit(mir.Branch, 0, 0, 0, 0).Cond = cond
	case v.Op == ir.OpSwitch && len(s.block.Targets) > 1:
		s.emit(mir.Switch, 4, 0, s.use(v.Args[0]), 0)
	case v.Op == ir.OpReturn:
		s.exit(mir.Return, v.Args)
	case v.Op == ir.OpThrow:
		s.call(mir.Call, runtime.Throw, nil, 0, s.use(v.Args[0])).Checked = true
		s.emit(mir.Unreachable, 0, 0, 0, 0)
	case v.Op == ir.OpRaise:
		s.selectRaise(v.Args[0])
	case v.Op == ir.OpUnreachable:
		s.emit(mir.Unreachable, 0, 0, 0, 0)
	case b.LeavesThroughFinally():
		s.regionSlots(b.Scope.Region).apply(s.emit(mir.Leave, 4, 0, 0, 0))
	case v.Op == ir.OpResume && b.Scope.Kind == ir.ScopeFilter:
		s.exit(mir.EndFilter, v.Args)
	case v.Op == ir.OpUnwind:
		s.regionSlots(b.Region).apply(s.emit(mir.Unwind, 8, 0, 0, 0))
	case v.Op == ir.OpPick:
		s.emit(mir.Pick, 0, 0, 0, 0)
	case from.unwinds != nil:
		s.regionSlots(from.unwinds).apply(s.emit(mir.Dispatch, 4, 0, 0, 0))
	default:
		s.emit(mir.Jump, 0, 0, 0, 0)
	}
}

func (s *Selector) selectRaise(kind *ir.Value) {
	if kind.Op == ir.OpConst && uint64(kind.Imm) < uint64(len(runtime.Faults)) {
		s.call(mir.Call, runtime.Faults[kind.Imm], nil, 0).Checked = true
	} else {
		s.call(mir.Call, runtime.Fault, nil, 0, s.use(kind)).Checked = true
	}
	s.emit(mir.Unreachable, 0, 0, 0, 0)
}

// numberLeaves gives each leave the index of its continuation among its dispatch's targets.
func (s *Selector) numberLeaves() {
	for _, region := range s.m.Regions {
		number := int64(0)
		for _, leave := range region.Leaves {
			if leave.Continuation != nil {
				number++
				leave.Term().Imm = number
			}
		}
	}
}

// selectAdded fills a block that has no counterpart in the IR.
func (s *Selector) selectAdded(from origin) {
	if from.unwinds != nil {
		s.regionSlots(from.unwinds).apply(s.emit(mir.Unwind, 8, 0, 0, 0))
		return
	}
	s.feedPhis(from)
	s.emit(mir.Jump, 0, 0, 0, 0)
}

func (s *Selector) feedPhis(from origin) {
	if from.feeds == nil {
		return
	}
	phis := s.blocks[from.feeds.ID].Phis
	for i, phi := range from.feeds.Phis() {
		arg := s.use(phi.Args[from.index])
		phis[i].Args[from.index] = arg
		for _, index := range from.moreIndexes {
			phis[i].Args[index] = arg
		}
	}
}

// selectIncoming handles the values that a block starts with.
func (s *Selector) selectIncoming(v *ir.Value) {
	if v.Op == ir.OpPhi {
		if !needsCopies(v.Block) {
			s.emit(mir.Copy, v.Type.Size(), s.result(v), s.use(soleWayIn(v)), 0)
		}
		return
	}
	source := &s.caught
	if v.Op == ir.OpParam {
		source = &s.params[v.Imm]
	}
	if *source == 0 {
		*source = s.result(v)
	} else {
		s.emit(mir.Copy, v.Type.Size(), s.result(v), *source, 0)
	}
}

// soleWayIn is what a phi takes in a block that the machine enters in one way only. A continuation
// may have edges from both its leave and the finally's resume. The resume's argument then counts,
// unless it is undefined: the finally has left the leave's alone.
func soleWayIn(phi *ir.Value) *ir.Value {
	if len(phi.Args) == 1 {
		return phi.Args[0]
	}
	fromLeave, fromResume := phi.Args[0], phi.Args[1]
	if phi.Block.Preds[0].Continuation != phi.Block {
		fromLeave, fromResume = fromResume, fromLeave
	}
	if fromResume.Op == ir.OpUndef {
		return fromLeave
	}
	return fromResume
}

func (s *Selector) selectPad(h *ir.Scope) {
	in := s.emit(mir.Pad, 8, s.caught, 0, 0)
	if s.caught != 0 {
		in.Dst.Loc = mir.RAX
	}
	if h.IsCleanup() {
		s.regionSlots(h.Region).apply(in)
	}
}
