package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// maxInlineBlock is the longest copy or fill, in bytes, that is written out instead of calling the runtime.
const maxInlineBlock = 96

func (s *Selector) selectMemory(v *ir.Value) {
	switch v.Op {
	case ir.OpGet, ir.OpLength:
		s.load(v.Type, s.result(v), s.readOf(v))
	case ir.OpLoad:
		s.load(v.Mem, s.result(v), s.readOf(v))
	case ir.OpSet:
		s.store(v.Local.Type, s.localAddress(v.Local), v.Args[0])
	case ir.OpStore:
		s.store(v.Mem, s.addressOf(v.Args[0], v.Imm), v.Args[1])
	case ir.OpCopy:
		s.selectCopy(v)
	case ir.OpZero:
		s.selectZero(v)
	case ir.OpAlloca:
		size := s.use(v.Args[0])
		s.m.FramePointer = true
		s.emit(mir.Alloca, v.Args[0].Type.Size(), s.result(v), size, 0)
		s.call(mir.Call, runtime.Zero, nil, 0, s.result(v), size)
	case ir.OpNew:
		in := s.emit(mir.New, 8, s.result(v), 0, 0)
		in.Sym, in.Imm = s.symbol(v.Sym), int64(v.Sym.(*ir.Class).Size+7)&^7
	case ir.OpNewArray:
		class, elemSize := s.symbolAddress(v.Sym), s.constant(ir.I64, int64(v.Sym.(*ir.Class).ElemSize))
		s.call(mir.Call, runtime.NewArray, v, 0, class, s.use(v.Args[0]), elemSize).Checked = v.MayThrow()
	case ir.OpIsInst:
		s.emit(mir.IsInst, 8, s.result(v), s.use(v.Args[0]), 0).Sym = s.symbol(v.Sym)
	case ir.OpMethod:
		s.load(ir.Ptr, s.result(v), address{area: mir.Vtable, base: s.classOf(v.Args[0]), sym: s.symbol(v.Sym)})
	default:
		panic(v.Errorf("no instruction is selected for it"))
	}
}

func (s *Selector) classOf(object *ir.Value) mir.VReg {
	class := s.m.NewVReg(ir.Ptr)
	s.load(ir.Ptr, class, s.addressOf(object, 0))
	return class
}

func (s *Selector) load(t ir.Type, dst mir.VReg, from address) {
	op := mir.Load
	if t == ir.I8 || t == ir.I16 {
		op = mir.LoadSX
	}
	from.apply(s.emit(op, t.Size(), dst, 0, 0))
}

func (s *Selector) store(t ir.Type, to address, x *ir.Value) {
	for x.Op == ir.OpNarrow && x.Mem.Size() >= t.Size() {
		x = x.Args[0]
	}
	if x.Op == ir.OpConst && (t.Size() < 8 || x.Imm == int64(int32(x.Imm))) {
		to.apply(s.emit(mir.Store, t.Size(), 0, 0, 0)).Imm = x.Imm
		return
	}
	to.apply(s.emit(mir.Store, t.Size(), 0, s.use(x), 0))
}

// pieces covers size bytes with the widest integers that fit.
func pieces(size int64, visit func(t ir.Type, offset int64)) {
	offset := int64(0)
	for _, t := range [...]ir.Type{ir.I64, ir.I32, ir.U16, ir.U8} {
		for ; offset+int64(t.Size()) <= size; offset += int64(t.Size()) {
			visit(t, offset)
		}
	}
}

func (s *Selector) selectCopy(v *ir.Value) {
	if v.Imm > maxInlineBlock {
		s.call(mir.Call, runtime.Move, nil, 0, s.use(v.Args[0]), s.use(v.Args[1]), s.constant(ir.I64, v.Imm))
		return
	}
	to, from := s.addressOf(v.Args[0], 0), s.addressOf(v.Args[1], 0)
	pieces(v.Imm, func(t ir.Type, offset int64) {
		piece := s.m.NewVReg(t.Widened())
		s.load(t, piece, from.plus(offset))
		to.plus(offset).apply(s.emit(mir.Store, t.Size(), 0, piece, 0))
	})
}

func (s *Selector) selectZero(v *ir.Value) {
	if v.Imm > maxInlineBlock {
		s.call(mir.Call, runtime.Zero, nil, 0, s.use(v.Args[0]), s.constant(ir.I64, v.Imm))
		return
	}
	to, zero := s.addressOf(v.Args[0], 0), mir.VReg(0)
	if v.Imm > 8 {
		zero = s.constant(ir.I64, 0)
	}
	pieces(v.Imm, func(t ir.Type, offset int64) { to.plus(offset).apply(s.emit(mir.Store, t.Size(), 0, zero, 0)) })
}
