package amd64

import (
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
)

// vectors writes instructions on whole vector registers: SSE2's of 16 bytes, or AVX2's of 32. A routine is
// written once against it, and so exists in both forms.
type vectors struct {
	*assembler
	width int32
}

// The widths.
const (
	sse2Bytes = 16
	avx2Bytes = 32
)

// burst is how many vectors a long loop handles at once.
const burst = 4

// vector is the register of that number, at either width.
func vector(i int32) mir.Loc { return mir.XMM0 + mir.Loc(i) }

func packed(code uint32) opcode { return opcode{0x66, code, reads} }

var (
	pand     = packed(0x0FDB)
	por      = packed(0x0FEB)
	pxor     = packed(0x0FEF)
	pshufd   = packed(0x0F70)
	pmovmskb = packed(0x0FD7)
	// By the size of a lane. SSE2 cannot compare lanes of 8 bytes, and has no vpbroadcast.
	pcmpeq      = [...]opcode{1: packed(0x0F74), 2: packed(0x0F75), 4: packed(0x0F76), 8: packed(0x0F3829)}
	pcmpgt      = [...]opcode{1: packed(0x0F64), 2: packed(0x0F65), 4: packed(0x0F66), 8: packed(0x0F3837)}
	psub        = [...]opcode{1: packed(0x0FF8), 2: packed(0x0FF9), 4: packed(0x0FFA), 8: packed(0x0FFB)}
	punpckl     = [...]opcode{1: packed(0x0F60), 2: packed(0x0F61), 4: packed(0x0F62), 8: packed(0x0F6C)}
	vpbroadcast = [...]opcode{1: packed(0x0F3878), 2: packed(0x0F3879), 4: packed(0x0F3858), 8: packed(0x0F3859)}
)

func (v vectors) isAVX2() bool { return v.width == avx2Bytes }

// The bits of a VEX prefix's last byte that vex takes from its caller.
const (
	vexWide = 1 << 2 // the vectors have 32 bytes
	vexW    = 1 << 7 // the integer register has 64 bits
)

// vex writes op in AVX's format, as in volume 2, section 2.3 of Intel's manual. Its prefix stands for op's own,
// for REX and for the opcode's leading bytes, and names a further source, which is zero if there is none.
func (a *assembler) vex(op opcode, flags byte, reg, source mir.Loc, m operand) {
	a.count(op.flags, m.inFrame)
	var sourceNumber byte
	if source != 0 {
		sourceNumber = source.Number()
	}
	var table byte = 1 // 0F
	if op.code>>8 == 0x0F38 {
		table = 2
	}
	if op.prefix == 0x66 {
		flags |= 1
	}
	extensions := rexPrefix(0, 4, reg.Number(), &m) & 7
	a.bytes(0xC4, ^extensions<<5|table, ^sourceNumber&15<<3|flags, byte(op.code))
	a.modRM(reg.Number(), m)
}

// unary writes an instruction with one source.
func (v vectors) unary(op opcode, reg mir.Loc, m operand) {
	if v.isAVX2() {
		v.vex(op, vexWide, reg, 0, m)
	} else {
		v.op(op, 4, reg, m)
	}
}

// binary is dst = x op y. Under SSE2, y must be a register, and may be dst only if op commutes.
func (v vectors) binary(op opcode, dst, x mir.Loc, y operand) {
	switch {
	case v.isAVX2():
		v.vex(op, vexWide, dst, x, y)
	case y.reg == dst:
		v.op(op, 4, dst, register(x))
	default:
		v.load(8, dst, register(x))
		v.op(op, 4, dst, y)
	}
}

// read loads a vector, or under SSE2 a smaller power of two of bytes. It may change RCX.
func (v vectors) read(size int32, dst mir.Loc, m operand) {
	switch {
	case size == v.width:
		v.unary(loadWide, dst, m)
	case size >= 4:
		v.load(uint8(size), dst, m)
	default:
		v.op(zeroExtend[size], 4, mir.RCX, m)
		v.load(4, dst, register(mir.RCX))
	}
}

// write is the reverse of read.
func (v vectors) write(size int32, m operand, from mir.Loc) {
	switch {
	case size == v.width:
		v.unary(storeWide, from, m)
	case size >= 4:
		v.store(uint8(size), m, from)
	default:
		v.load(4, mir.RCX, register(from))
		v.store(uint8(size), m, mir.RCX)
	}
}

// source makes m fit to be the second source of binary: SSE2 takes only aligned memory, so it goes through spare.
func (v vectors) source(size int32, spare mir.Loc, m operand) operand {
	if v.isAVX2() {
		return m
	}
	v.read(size, spare, m)
	return register(spare)
}

// broadcast fills every lane of dst with the low bytes of an integer.
func (v vectors) broadcast(lane int32, dst mir.Loc, from operand) {
	if v.isAVX2() {
		v.vex(movToXMM, vexW, dst, 0, from)
		v.unary(vpbroadcast[lane], dst, register(dst))
		return
	}
	v.load(8, dst, from)
	for ; lane <= 8; lane *= 2 {
		v.op(punpckl[lane], 4, dst, register(dst))
	}
}

// equal sets each lane of dst to ones where x and y agree, and to zeros elsewhere. It may change mir.Scratch.
func (v vectors) equal(lane int32, dst, x mir.Loc, y operand) {
	if lane < 8 || v.isAVX2() {
		v.binary(pcmpeq[lane], dst, x, y)
		return
	}
	const swapHalves = 0b10_11_00_01
	v.binary(pcmpeq[4], dst, x, y)
	v.unary(pshufd, mir.Scratch, register(dst))
	v.bytes(swapHalves)
	v.binary(pand, dst, dst, register(mir.Scratch))
}

// greater is the same for dst > y, with signs. It may change spare and mir.Scratch.
func (v vectors) greater(lane int32, dst, y, spare mir.Loc) {
	if lane < 8 || v.isAVX2() {
		v.binary(pcmpgt[lane], dst, dst, register(y))
		return
	}
	// The high halves decide. Where they are equal, the borrow of y - dst does.
	const highHalves = 0b11_11_01_01
	v.binary(psub[8], spare, y, register(dst))
	v.binary(pcmpeq[4], mir.Scratch, y, register(dst))
	v.binary(pand, spare, spare, register(mir.Scratch))
	v.binary(pcmpgt[4], dst, dst, register(y))
	v.binary(por, dst, dst, register(spare))
	v.unary(pshufd, dst, register(dst))
	v.bytes(highHalves)
}

// leave returns. SSE code is slow while the upper halves of AVX's registers are in use, so it clears them.
func (v vectors) leave() {
	if v.isAVX2() {
		v.plain(0xC5, 0xF8, 0x77) // vzeroupper
	}
	v.ret()
}

// lanesToBytes scales a number of lanes in reg.
func (a *assembler) lanesToBytes(lane int32, reg mir.Loc) { a.scale(mir.Left, lane, reg) }

// bytesToLanes is its inverse.
func (a *assembler) bytesToLanes(lane int32, reg mir.Loc) { a.scale(mir.Right, lane, reg) }

func (a *assembler) scale(way mir.ShiftKind, lane int32, reg mir.Loc) {
	if lane > 1 {
		a.shiftImm(way, 8, reg, byte(bits.TrailingZeros32(uint32(lane))))
	}
}

// shortBlocks handles fewer bytes than a vector holds, and reads or writes none beyond them. It writes cover
// for each power of two down to a lane, and runs the one whose part, at the head and at the tail, covers the block.
// Control must not leave cover by its end. An empty block goes on after shortBlocks.
func (v vectors) shortBlocks(lane int32, size mir.Loc, cover func(part int32)) {
	for part := v.width / 2; part >= lane; part /= 2 {
		smaller := v.newLabel()
		v.arithImm(aluCmp, 4, register(size), int64(part))
		v.jump(mir.Below, smaller)
		cover(part)
		v.bind(smaller)
	}
}
