package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
)

// Emitter keeps storage from one function to the next. Its zero value is ready.
//
// A frame holds, from its base up: outgoing arguments, spill slots, locals, the saved registers
// and the return address. A function that needs none of them has no frame.
type Emitter struct {
	assembler
	layout
	f      *mir.Func
	marker marker

	base       mir.Loc
	localsAt   int32
	frameBytes int32 // below the saved registers
	saved      []mir.Loc

	block, next *mir.Block
	scopes      []scopeTables // by Scope.Index
	throwing
	nullChecks
	refills    []refillStub
	constants  map[int64]int32
	tableBytes int
	// scratchIsZero holds just after a Clear.
	scratchIsZero bool
	// epilogueAt is the first epilogue's label, or zero.
	epilogueAt label
}

// Emit encodes an allocated function. With counted set, the code also counts what it executes.
func (e *Emitter) Emit(f *mir.Func, counted bool) *Object {
	e.start(f)
	for i, b := range e.order {
		e.block = b
		e.next = nil
		if i+1 < len(e.order) {
			e.next = e.order[i+1]
		}
		if e.info[b.ID].aligns {
			e.align()
		}
		e.bind(label(b.ID))
		if b.Cold {
			e.startCold()
		}
		for j := range b.Insts {
			e.marker.note(&e.assembler, b, &b.Insts[j])
			e.checkedInstruction(&b.Insts[j])
			e.scratchIsZero = b.Insts[j].Op == mir.Clear
		}
	}
	e.marker.note(&e.assembler, nil, nil)
	e.emitFaultStubs()
	e.emitRefills()
	o := e.finish(f.Source.Name, counted)
	o.TableBytes = e.tableBytes + 4*len(o.Sites)
	o.FrameBytes = int(e.returnAddressAt())
	return o
}

func (e *Emitter) start(f *mir.Func) {
	e.reset(len(f.Blocks))
	e.arrange(f)
	e.f = f
	e.saved = mir.SaveOrder[:f.SavedCount()]
	e.base = mir.RSP
	if f.FramePointer {
		e.base = mir.RBP
	}
	e.localsAt = f.OutgoingBytes + 8*int32(f.Slots)
	e.frameBytes = e.localsAt + f.LocalBytes
	e.scopes = mir.Cleared(e.scopes, len(f.Pads))
	e.forgetSites()
	e.stubRecords = emptied(e.stubRecords)
	e.constants = nil
	e.tableBytes = 0
	e.epilogueAt = 0
	e.refills = e.refills[:0]
}

func (e *Emitter) startCold() {
	if e.coldest == 0 {
		e.coldest = len(e.pieces) - 1
	}
}

func (e *Emitter) inFrame(offset int32) operand {
	return operand{base: e.base, disp: offset, inFrame: true}
}

func (e *Emitter) place(l mir.Loc) operand {
	if l.IsSlot() {
		return e.inFrame(e.f.OutgoingBytes + 8*int32(l.SlotIndex()))
	}
	return register(l)
}

func (e *Emitter) returnAddressAt() int32 { return e.frameBytes + 8*int32(len(e.saved)) }

func (e *Emitter) memory(in *mir.Inst) operand {
	m := operand{base: in.Src[mir.Base].Loc, index: in.Src[mir.Index].Loc, scale: in.Scale, disp: in.Disp}
	switch in.Area {
	case mir.Locals:
		return m.within(e.base, e.localsAt)
	case mir.Incoming:
		return m.within(e.base, e.returnAddressAt()+8)
	case mir.Outgoing:
		return m.within(mir.RSP, 0)
	case mir.Pool:
		return e.pooled(in.Imm)
	case mir.Vtable:
		m.reloc = Slot
		m.sym = e.f.Symbols[in.Sym]
	default:
		if in.Sym != 0 {
			m.reloc = Address
			m.sym = e.f.Symbols[in.Sym]
		}
	}
	return m
}

// within makes m relative to an area of the frame.
func (m operand) within(base mir.Loc, offset int32) operand {
	m.base = base
	m.disp += offset
	m.inFrame = true
	return m
}

func (e *Emitter) pooled(bits int64) operand {
	offset, known := e.constants[bits]
	if !known {
		if e.constants == nil {
			e.constants = map[int64]int32{}
		}
		e.alignData()
		offset = e.word(noReloc, nil, int32(bits))
		e.word(noReloc, nil, int32(bits>>32))
		e.constants[bits] = offset
	}
	return operand{reloc: OwnData, disp: offset}
}

func (e *Emitter) alignData() {
	if len(e.data)%8 != 0 {
		e.word(noReloc, nil, 0)
	}
}

// second is an instruction's operand B, unless that is the immediate.
func (e *Emitter) second(in *mir.Inst) (b operand, present bool) {
	if in.Area != mir.NoMemory {
		return e.memory(in), true
	}
	return e.place(in.Src[mir.B].Loc), in.Src[mir.B].V != 0
}

func (e *Emitter) instruction(in *mir.Inst) {
	switch in.Op {
	case mir.Move, mir.Copy, mir.Const, mir.Undef, mir.Lea, mir.Load, mir.LoadSX, mir.Store, mir.Clear, mir.LoadWide, mir.StoreWide,
		mir.ZeroExtend, mir.SignExtend:
		e.transport(in)
	case mir.Add, mir.Sub, mir.And, mir.Or, mir.Xor, mir.Mul, mir.MulHigh, mir.UMulHigh, mir.UMul, mir.Div, mir.Rem,
		mir.UDiv, mir.URem, mir.ShiftImm, mir.ShiftVar, mir.Neg, mir.PopCount, mir.LeadingZeros, mir.Not:
		e.integer(in)
	case mir.FAdd, mir.FSub, mir.FMul, mir.FDiv, mir.FAnd, mir.FXor, mir.Sqrt, mir.Round,
		mir.IntToFloat, mir.FloatToInt, mir.FloatCast, mir.Bitcast:
		e.float(in)
	case mir.Cmp, mir.CmpMem, mir.Test, mir.FCmp, mir.SetCond, mir.Select, mir.Trap:
		e.conditional(in)
	case mir.New, mir.NewByCall, mir.IsInst, mir.TestClass, mir.Alloca:
		e.objects(in)
	default:
		e.control(in)
	}
}

func (e *Emitter) objects(in *mir.Inst) {
	dst, a := in.Dst.Loc, e.place(in.Src[mir.A].Loc)
	switch in.Op {
	case mir.New, mir.NewByCall:
		e.allocate(in)
	case mir.TestClass:
		null := e.newLabel()
		e.op(test, 8, a.reg, a)
		e.jump(mir.Equal, null)
		e.load(8, dst, at(a.reg, 0))
		e.compareByte(operand{base: dst, reloc: Column, sym: e.f.Symbols[in.Sym]}, 0)
		e.bind(null)
	case mir.IsInst:
		null := e.newLabel()
		e.load(8, dst, a)
		e.op(test, 8, dst, register(dst))
		e.jump(mir.Equal, null)
		e.load(8, dst, at(dst, 0))
		e.op(zeroExtend[1], 4, dst, operand{base: dst, reloc: Column, sym: e.f.Symbols[in.Sym]})
		e.bind(null)
	case mir.Alloca:
		e.load(in.Size, dst, a)
		e.arithTo(aluSub, 8, register(mir.RSP), dst)
		e.arithImm(aluAnd, 8, register(mir.RSP), -8)
		e.op(lea, 8, dst, at(mir.RSP, e.f.OutgoingBytes))
	}
}
