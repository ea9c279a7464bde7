package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// maxInlineBlock is the longest copy or fill, in bytes, that is written out instead of calling the runtime.
const maxInlineBlock = 96

// wideBytes is what an SSE register holds.
const wideBytes = 16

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
		s.selectAlloca(v)
	case ir.OpNew:
		s.selectNew(v)
	case ir.OpNewArray:
		s.selectNewArray(v)
	case ir.OpIsInst:
		s.emit(mir.IsInst, 8, s.result(v), s.use(v.Args[0]), 0).Sym = s.symbol(v.Sym)
	case ir.OpMethod:
		s.load(ir.Ptr, s.result(v), address{area: mir.Vtable, base: s.classOf(v.Args[0]), sym: s.symbol(v.Sym)})
	default:
		panic(v.Errorf("no instruction is selected for it"))
	}
}

// selectAlloca checks a size that could step over the stack's guard. Any other faults in the guard, at the call.
func (s *Selector) selectAlloca(v *ir.Value) {
	bytes := v.Args[0]
	size := s.use(bytes)
	if bytes.Op != ir.OpConst || uint64(bytes.Imm) > runtime.UncheckedAlloca {
		s.call(mir.Call, runtime.CheckStack, nil, 0, size)
	}
	s.m.FramePointer = true
	s.emit(mir.Alloca, bytes.Type.Size(), s.result(v), size, 0)
	s.call(mir.Call, runtime.Zero, nil, 0, s.result(v), size)
}

// fewCalls is the most calls that a function makes if one more, to allocate outside a loop, would be felt.
const fewCalls = 3

func (s *Selector) selectNew(v *ir.Value) {
	size := int64(v.Sym.(*ir.Class).Size+7) &^ 7
	if size > runtime.MaxCell {
		s.call(mir.Call, runtime.NewSurely, v, 0, s.symbolAddress(v.Sym), s.constant(ir.I32, 0), s.constant(ir.I64, size))
		return
	}
	op := mir.New
	if s.block.Cold || s.block.LoopDepth == 0 && s.warmCalls > fewCalls {
		op = mir.NewByCall
	}
	in := s.emit(op, 8, s.result(v), 0, 0)
	in.Sym, in.Imm = s.symbol(v.Sym), size
}

// selectNewArray calls a routine that never throws where the optimizer has assumed so.
func (s *Selector) selectNewArray(v *ir.Value) {
	class, length := s.symbolAddress(v.Sym), v.Args[0]
	elemSize := int64(v.Sym.(*ir.Class).ElemSize)
	if !v.MayThrow() && length.Op == ir.OpConst {
		size := s.constant(ir.I64, ir.ElementsOffset+length.Imm*elemSize)
		s.call(mir.Call, runtime.NewSurely, v, 0, class, s.use(length), size)
		return
	}
	elemBytes := s.constant(ir.I64, elemSize)
	s.call(mir.Call, runtime.NewArray, v, 0, class, s.use(length), elemBytes).Checked = v.MayThrow()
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
	// A wide load stalls on narrow stores just before it, so only code outside loops takes the shorter way.
	wide := int64(0)
	for ; s.block.LoopDepth == 0 && wide+wideBytes <= v.Imm; wide += wideBytes {
		from.plus(wide).apply(s.emit(mir.LoadWide, 0, 0, 0, 0))
		to.plus(wide).apply(s.emit(mir.StoreWide, 0, 0, 0, 0))
	}
	pieces(v.Imm-wide, func(t ir.Type, offset int64) {
		offset += wide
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
	to := s.addressOf(v.Args[0], 0)
	if v.Imm >= wideBytes {
		to.apply(s.emit(mir.Clear, 0, 0, 0, 0)).Imm = v.Imm
		return
	}
	pieces(v.Imm, func(t ir.Type, offset int64) { to.plus(offset).apply(s.emit(mir.Store, t.Size(), 0, 0, 0)) })
}
