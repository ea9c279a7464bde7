package amd64

import "ehlab/pipeline/internal/backend/mir"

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
	case mir.Clear:
		e.clear(e.memory(in), int32(in.Imm))
	case mir.LoadWide:
		e.op(loadWide, 4, mir.Scratch, e.memory(in))
	case mir.StoreWide:
		e.op(storeWide, 4, mir.Scratch, e.memory(in))
	case mir.ZeroExtend:
		e.op(zeroExtend[in.From], 4, dst, e.place(a))
	case mir.SignExtend:
		e.op(signExtend[in.From], in.Size, dst, e.place(a))
	}
}

// clear writes 16 bytes at a time. The last write may overlap the one before.
func (e *Emitter) clear(start operand, size int32) {
	const width = 16
	if !e.scratchIsZero {
		e.op(xorps, 4, mir.Scratch, register(mir.Scratch))
	}
	for offset := int32(0); offset < size; offset += width {
		to := start
		to.disp += min(offset, size-width)
		e.op(storeWide, 4, mir.Scratch, to)
	}
}

func (e *Emitter) materialize(in *mir.Inst) {
	dst := in.Dst.Loc
	switch {
	case dst.IsSlot():
		e.storeConstant(in, e.place(dst))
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

func (e *Emitter) storeConstant(in *mir.Inst, to operand) {
	switch {
	case in.Sym != 0:
		e.encode(movImm, 8, 0, to)
		e.field(Address, e.f.Symbols[in.Sym], int32(in.Imm))
	case in.Size == 4 || in.Imm == int64(int32(in.Imm)):
		e.storeImm(in.Size, to, in.Imm)
	default:
		e.load(8, mir.Scratch, e.pooled(in.Imm))
		e.store(8, to, mir.Scratch)
	}
}
