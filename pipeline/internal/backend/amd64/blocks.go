package amd64

import "ehlab/pipeline/internal/backend/mir"

// The stubs that move and clear bytes. They avoid the string instructions, which are slow on
// short blocks and which no count of instructions can be exact about.

const wideBytes, burst = 16, 4 // one SSE register, and how many a loop handles at once

func wide(i int32) mir.Loc { return mir.XMM0 + mir.Loc(i) }

func indexed(base, index mir.Loc, disp int32) operand {
	return operand{base: base, index: index, disp: disp}
}

// moveBytes takes the destination, the source and the size. The ends of a block are read first
// and written last, so they may overlap each other and whatever the loop has moved.
func (a *assembler) moveBytes() {
	long, backwards := a.newLabel(), a.newLabel()
	a.arithImm(aluCmp, 8, register(mir.RDX), burst*wideBytes)
	a.jump(mir.Above, long)
	a.moveShort()

	a.bind(long)
	a.load(8, mir.RAX, register(mir.RDI))
	a.arith(aluSub, 8, mir.RAX, register(mir.RSI))
	a.arith(aluCmp, 8, mir.RAX, register(mir.RDX))
	a.op(lea, 8, mir.RDX, at(mir.RDX, -burst*wideBytes))
	a.jump(mir.Below, backwards)
	a.constant(4, mir.RAX, 0)
	a.moveLong(mir.RAX, mir.RDX, aluAdd, mir.Below)

	a.bind(backwards)
	a.constant(4, mir.RAX, 0)
	a.moveLong(mir.RDX, mir.RAX, aluSub, mir.Greater)
}

// moveLong steps the offset in cursor towards the one in end, where the last burst lies.
func (a *assembler) moveLong(cursor, end mir.Loc, step alu, more mir.Cond) {
	each := func(op opcode, first int32, base, offset mir.Loc) {
		for i := range int32(burst) {
			a.op(op, 4, wide(first+i), indexed(base, offset, i*wideBytes))
		}
	}
	loop := a.newLabel()
	each(loadWide, burst, mir.RSI, end)
	a.align()
	a.bind(loop)
	each(loadWide, 0, mir.RSI, cursor)
	each(storeWide, 0, mir.RDI, cursor)
	a.arithImm(step, 8, register(cursor), burst*wideBytes)
	a.arith(aluCmp, 8, cursor, register(end))
	a.jump(more, loop)
	each(storeWide, burst, mir.RDI, end)
	a.ret()
}

// moveShort moves up to a burst as a head and a tail of the largest size that fits.
func (a *assembler) moveShort() {
	sizes := []int32{2 * wideBytes, wideBytes, 8, 4, 2, 1}
	for _, size := range sizes {
		smaller := a.newLabel()
		a.arithImm(aluCmp, 4, register(mir.RDX), int64(size))
		a.jump(mir.Below, smaller)
		for _, base := range []mir.Loc{mir.RSI, mir.RDI} {
			a.movePart(size, 0, mir.RAX, at(base, 0))
			a.movePart(size, 2, mir.RCX, indexed(base, mir.RDX, -size))
		}
		a.ret()
		a.bind(smaller)
	}
	a.ret()
}

// movePart reads from the source or writes to the destination, whichever m is based on.
func (a *assembler) movePart(size, firstWide int32, reg mir.Loc, m operand) {
	op := storeWide
	if m.base == mir.RSI {
		op = loadWide
	}
	switch {
	case size >= wideBytes:
		for i := range size / wideBytes {
			a.op(op, 4, wide(firstWide+i), indexed(m.base, m.index, m.disp+i*wideBytes))
		}
	case op == loadWide:
		a.op(zeroExtend[size], uint8(max(size, 4)), reg, m)
	default:
		a.store(uint8(size), m, reg)
	}
}

// zeroBytes takes the address and the size, and works down from the end.
func (a *assembler) zeroBytes() {
	words, bytes, done := a.newLabel(), a.newLabel(), a.newLabel()
	a.op(xorps, 4, wide(0), register(wide(0)))
	a.bind(words)
	a.arithImm(aluCmp, 8, register(mir.RSI), wideBytes)
	a.jump(mir.Below, bytes)
	a.arithImm(aluSub, 8, register(mir.RSI), wideBytes)
	a.op(storeWide, 4, wide(0), indexed(mir.RDI, mir.RSI, 0))
	a.jump(always, words)
	a.bind(bytes)
	a.arithImm(aluSub, 8, register(mir.RSI), 1)
	a.jump(mir.Below, done)
	a.storeImm(1, indexed(mir.RDI, mir.RSI, 0), 0)
	a.jump(always, bytes)
	a.bind(done)
	a.ret()
}
