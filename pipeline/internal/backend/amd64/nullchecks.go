package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// nullChecks turns null checks into hardware traps, alike under every encoding. The first page is
// never mapped, so an access through null faults, and the runtime's signal handler then goes on at
// the stub that a test would have jumped to.
//
//	nullcheck rdi; mov rax, [rdi+8]    =>    mov rax, [rdi+8]
//	nullcheck rdi; call f              =>    cmp [rdi], al; call f
type nullChecks struct {
	// unchecked is the register of a check that waits for the next instruction, or zero.
	unchecked mir.Loc
	stub      label
	// stubRecords holds the offset in the data of each stub's address.
	stubRecords map[label]int32
}

// unmapped is how many bytes from address zero on are sure to fault.
const unmapped = 4096

// checkedInstruction emits in, and the null check that waits for it.
func (e *Emitter) checkedInstruction(in *mir.Inst) {
	start := len(e.raw)
	switch {
	case e.unchecked == 0:
	case in.Op == mir.Jump && e.lineGoesOn():
		return
	case startsByAccessing(in, e.unchecked):
		e.instruction(in)
		e.faultsFrom(start)
		return
	default:
		e.op(opcode{0, 0x38, reads}, 4, mir.RAX, at(e.unchecked, 0)) // cmp byte
		e.faultsFrom(start)
	}
	if in.Op != mir.NullCheck {
		e.instruction(in)
		return
	}
	e.unchecked = in.Src[mir.A].Loc
	e.stub = e.faultStub(ir.FaultNull)
}

// lineGoesOn reports whether the current block ends only for its unwind edge, and nothing else enters the next.
func (e *Emitter) lineGoesOn() bool {
	return e.block.Unwinds && e.block.Targets[0] == e.next && len(e.next.Preds) == 1 && !onlyCopies(e.next)
}

// startsByAccessing reports whether in is one machine instruction, which faults if reg is null.
func startsByAccessing(in *mir.Inst, reg mir.Loc) bool {
	switch in.Op {
	case mir.Load, mir.LoadSX, mir.Store, mir.LoadWide, mir.Cmp, mir.CmpMem:
		isField := in.Area == mir.Heap && in.Sym == 0 && in.Src[mir.Index].V == 0
		return isField && in.Src[mir.Base].Loc == reg && in.Disp >= 0 && in.Disp < unmapped
	}
	return false
}

// faultsFrom makes the instruction just written, from an offset in the raw code, the waiting check.
func (e *Emitter) faultsFrom(start int) {
	record, written := e.stubRecords[e.stub]
	if !written {
		record = e.tableWord(OwnCode, nil, int32(e.stub))
		e.stubRecords[e.stub] = record
	}
	e.site(record)
	e.sites[len(e.sites)-1].back = int32(len(e.raw)-start) - 1
	e.unchecked = 0
}
