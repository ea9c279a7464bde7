package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
)

// The stubs that move and fill bytes. They avoid the string instructions, which are slow on short blocks and
// which no count of instructions can be exact about. Under AVX2 their loops store at aligned addresses.

func indexed(base, index mir.Loc, disp int32) operand {
	return operand{base: base, index: index, disp: disp}
}

// moveBytes takes the destination, the source and the size. The ends of a block are read first
// and written last, so they may overlap each other and whatever a loop has moved.
func (a *assembler) moveBytes() {
	short, long := vectors{a, sse2Bytes}, a.newLabel()
	a.arithImm(aluCmp, 8, register(mir.RDX), sse2Bytes)
	a.jump(mir.AboveEqual, long)
	short.shortBlocks(1, mir.RDX, func(part int32) {
		a.op(zeroExtend[part], uint8(max(part, 4)), mir.RAX, at(mir.RSI, 0))
		a.op(zeroExtend[part], uint8(max(part, 4)), mir.RCX, indexed(mir.RSI, mir.RDX, -part))
		a.store(uint8(part), at(mir.RDI, 0), mir.RAX)
		a.store(uint8(part), indexed(mir.RDI, mir.RDX, -part), mir.RCX)
		a.ret()
	})
	a.ret()
	a.bind(long)
	a.atEachWidth(mir.RDX, vectors.move)
}

func (v vectors) move() {
	v.fewVectors(mir.RDX, func(n int32) {
		v.eachEnd(n, mir.RSI, mir.RDX, func(reg mir.Loc, m operand) { v.read(v.width, reg, m) })
		v.eachEnd(n, mir.RDI, mir.RDX, func(reg mir.Loc, m operand) { v.write(v.width, m, reg) })
	})
	backwards := v.newLabel()
	v.load(8, mir.RAX, register(mir.RDI))
	v.arith(aluSub, 8, mir.RAX, register(mir.RSI))
	v.arith(aluCmp, 8, mir.RAX, register(mir.RDX))
	v.jump(mir.Below, backwards)
	v.moveLong(false)
	v.bind(backwards)
	v.moveLong(true)
}

// fewVectors handles from one vector to two bursts: cover gets how many vectors at each end cover the block.
// A longer block goes on after it.
func (v vectors) fewVectors(size mir.Loc, cover func(n int32)) {
	for n := int32(1); n <= burst; n *= 2 {
		longer := v.newLabel()
		v.arithImm(aluCmp, 8, register(size), int64(2*n*v.width))
		v.jump(mir.Above, longer)
		cover(n)
		v.leave()
		v.bind(longer)
	}
}

// eachEnd visits the first n vectors of a block and the last n, each with a register of its own.
func (v vectors) eachEnd(n int32, base, size mir.Loc, visit func(mir.Loc, operand)) {
	for i := range n {
		visit(vector(i), at(base, i*v.width))
	}
	for i := range n {
		visit(vector(n+i), indexed(base, size, (i-n)*v.width))
	}
}

// moveLong steps the offset in RAX from the second vector to the last burst, or from the last vector but one to the
// first burst. Under AVX2 it starts up to a vector sooner.
func (v vectors) moveLong(backwards bool) {
	const end = mir.RCX // the offset of the burst that is moved last
	each := func(op opcode, first int32, base, offset mir.Loc) {
		for i := range int32(burst) {
			v.unary(op, vector(first+i), indexed(base, offset, i*v.width))
		}
	}
	outermost := func(base mir.Loc) operand { return at(base, 0) }
	step, more := burst*v.width, mir.Less
	if backwards {
		outermost = func(base mir.Loc) operand { return indexed(base, mir.RDX, -v.width) }
		step, more = -step, mir.Greater
		v.constant(4, end, 0)
		v.op(lea, 8, mir.RAX, at(mir.RDX, -(burst+1)*v.width))
	} else {
		v.op(lea, 8, end, at(mir.RDX, -burst*v.width))
		v.constant(4, mir.RAX, int64(v.width))
	}
	if v.isAVX2() {
		v.arith(aluAdd, 8, mir.RAX, register(mir.RDI))
		v.alignCursor(mir.RAX, backwards)
		v.arith(aluSub, 8, mir.RAX, register(mir.RDI))
	}
	v.read(v.width, vector(2*burst), outermost(mir.RSI))
	each(loadWide, burst, mir.RSI, end)

	loop := v.newLabel()
	v.align()
	v.bind(loop)
	each(loadWide, 0, mir.RSI, mir.RAX)
	each(storeWide, 0, mir.RDI, mir.RAX)
	v.arithImm(aluAdd, 8, register(mir.RAX), int64(step))
	v.arith(aluCmp, 8, mir.RAX, register(end))
	v.jump(more, loop)

	each(storeWide, burst, mir.RDI, end)
	v.write(v.width, outermost(mir.RDI), vector(2*burst))
	v.leave()
}

// alignCursor takes an address back to a multiple of the width, against the way that it travels.
func (v vectors) alignCursor(reg mir.Loc, backwards bool) {
	if backwards {
		v.arithImm(aluAdd, 8, register(reg), int64(v.width-1))
	}
	v.arithImm(aluAnd, 8, register(reg), int64(-v.width))
}

// zeroBytes takes the address and the size.
func (a *assembler) zeroBytes() {
	a.constant(4, mir.RDX, 0)
	a.transfer(runtime.Fill, jumpRel)
}

// fillBytes takes the address, the size, and a word that repeats an element of 1, 2, 4 or 8 bytes.
// The size is a multiple of the element's.
func (a *assembler) fillBytes() {
	short, long := vectors{a, sse2Bytes}, a.newLabel()
	a.arithImm(aluCmp, 8, register(mir.RSI), sse2Bytes)
	a.jump(mir.AboveEqual, long)
	short.shortBlocks(1, mir.RSI, func(part int32) {
		a.store(uint8(part), at(mir.RDI, 0), mir.RDX)
		a.store(uint8(part), indexed(mir.RDI, mir.RSI, -part), mir.RDX)
		a.ret()
	})
	a.ret()
	a.bind(long)
	a.atEachWidth(mir.RSI, vectors.fill)
}

func (v vectors) fill() {
	const pattern, end = mir.XMM0, mir.RSI
	put := func(_ mir.Loc, m operand) { v.write(v.width, m, pattern) }
	v.broadcast(8, pattern, register(mir.RDX))
	v.fewVectors(mir.RSI, func(n int32) { v.eachEnd(n, mir.RDI, mir.RSI, put) })

	v.eachEnd(burst, mir.RDI, mir.RSI, put)
	v.op(lea, 8, end, indexed(mir.RDI, mir.RSI, -burst*v.width))
	if v.isAVX2() {
		// The elements need not be aligned, so the pattern turns by as many bytes as the cursor goes back.
		v.op(lea, 4, mir.RCX, operand{index: mir.RDI, scale: 3})
		v.shiftByCL(mir.RotateLeft, 8, mir.RDX)
		v.broadcast(8, pattern, register(mir.RDX))
		v.alignCursor(mir.RDI, false)
	}
	v.arithImm(aluAdd, 8, register(mir.RDI), int64(burst*v.width))

	loop := v.newLabel()
	v.align()
	v.bind(loop)
	for i := range int32(burst) {
		put(0, at(mir.RDI, i*v.width))
	}
	v.arithImm(aluAdd, 8, register(mir.RDI), int64(burst*v.width))
	v.arith(aluCmp, 8, mir.RDI, register(end))
	v.jump(mir.Below, loop)
	v.leave()
}
