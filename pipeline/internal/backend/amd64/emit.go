package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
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
	faults      []faultStub
	refills     []refillStub
	constants   map[int64]int32
	tableBytes  int
}

type faultStub struct {
	entry label
	scope *ir.Scope
	fault ir.Fault
}

// Emit encodes an allocated function. With counted set, the code also counts what it executes.
func (e *Emitter) Emit(f *mir.Func, counted bool) *Object {
	e.start(f)
	for i, b := range e.order {
		if e.block, e.next = b, nil; i+1 < len(e.order) {
			e.next = e.order[i+1]
		}
		if e.info[b.ID].aligns {
			e.align()
		}
		if e.bind(label(b.ID)); b.Cold {
			e.startCold()
		}
		for j := range b.Insts {
			e.marker.note(&e.assembler, b, &b.Insts[j])
			e.instruction(&b.Insts[j])
		}
	}
	e.marker.note(&e.assembler, nil, nil)
	for _, stub := range e.faults {
		e.bind(stub.entry)
		e.startCold()
		e.constant(4, mir.RDI, int64(stub.fault))
		e.call(runtime.Fault, stub.scope)
	}
	e.emitRefills()
	o := e.finish(f.Source.Name, counted)
	o.TableBytes, o.FrameBytes = e.tableBytes+4*len(o.Sites), int(e.frameBytes)+8*len(e.saved)
	return o
}

func (e *Emitter) start(f *mir.Func) {
	e.reset(len(f.Blocks))
	e.arrange(f)
	e.f, e.base, e.saved = f, mir.RSP, mir.SaveOrder[:f.SavedCount()]
	if f.FramePointer {
		e.base = mir.RBP
	}
	e.localsAt = f.OutgoingBytes + 8*int32(f.Slots)
	e.frameBytes = e.localsAt + f.LocalBytes
	e.scopes = mir.Cleared(e.scopes, len(f.Pads))
	e.faults, e.constants, e.tableBytes = e.faults[:0], nil, 0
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
		m.base, m.inFrame, m.disp = e.base, true, m.disp+e.localsAt
	case mir.Incoming:
		m.base, m.inFrame, m.disp = e.base, true, m.disp+e.returnAddressAt()+8
	case mir.Outgoing:
		m.base, m.inFrame = mir.RSP, true
	case mir.Pool:
		return e.pooled(in.Imm)
	case mir.Vtable:
		m.reloc, m.sym = Slot, e.f.Symbols[in.Sym]
	default:
		if in.Sym != 0 {
			m.reloc, m.sym = Address, e.f.Symbols[in.Sym]
		}
	}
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
	switch op := in.Op; {
	case op >= mir.Call || op == mir.Enter || op == mir.Pad:
		e.control(in)
	case op >= mir.New:
		e.objects(in)
	case op >= mir.Cmp:
		e.conditional(in)
	case op >= mir.FAdd:
		e.float(in)
	case op >= mir.Add:
		e.integer(in)
	default:
		e.transport(in)
	}
}

func (e *Emitter) transport(in *mir.Inst) {
	dst, a := in.Dst.Loc, in.Src[mir.A].Loc
	switch in.Op {
	case mir.Move, mir.Copy:
		if dst.IsSlot() {
			e.store(in.Size, e.place(dst), a)
		} else {
			e.load(in.Size, dst, e.place(a))
		}
	case mir.Const:
		e.materialize(in)
	case mir.Lea:
		e.op(lea, in.Size, dst, e.memory(in))
	case mir.Load:
		if in.Size >= 4 {
			e.load(in.Size, dst, e.memory(in))
		} else {
			e.op(zeroExtend[in.Size], 4, dst, e.memory(in))
		}
	case mir.LoadSX:
		e.op(signExtend[in.Size], 4, dst, e.memory(in))
	case mir.Store:
		if a == 0 {
			e.storeImm(in.Size, e.memory(in), in.Imm)
		} else {
			e.store(in.Size, e.memory(in), a)
		}
	case mir.ZeroExtend:
		e.op(zeroExtend[in.From], 4, dst, e.place(a))
	case mir.SignExtend:
		e.op(signExtend[in.From], in.Size, dst, e.place(a))
	}
}

func (e *Emitter) materialize(in *mir.Inst) {
	switch dst := in.Dst.Loc; {
	case in.Sym != 0:
		e.constant32(dst, Address, e.f.Symbols[in.Sym], int32(in.Imm))
	case !dst.IsXMM():
		e.constant(in.Size, dst, in.Imm)
	case in.Imm == 0:
		e.op(xorps, 4, dst, register(dst))
	default:
		e.load(in.Size, dst, e.pooled(in.Imm))
	}
}

func (e *Emitter) objects(in *mir.Inst) {
	dst, a := in.Dst.Loc, e.place(in.Src[mir.A].Loc)
	switch in.Op {
	case mir.New:
		e.allocate(in)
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
