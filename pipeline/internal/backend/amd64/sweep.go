package amd64

import (
	"math"

	"ehlab/pipeline/internal/backend/mir"
)

// The routines that visit every match of a block.

// total is the number of matches so far. countMatches counts their bytes.
const total = mir.RDX

// sweep writes take wherever the matches from the cursor on are known, and each match is shown to it once.
// It goes by two vectors, then by one, and the last vector drops the bits that it shares with those.
func (m matcher) sweep(take func()) {
	const limit = mir.R11
	loop, check, tail, last := m.newLabel(), m.newLabel(), m.newLabel(), m.newLabel()
	m.takeOperands()
	m.constant(4, total, 0)
	m.maskShortBlock(last)

	m.op(lea, 8, limit, at(blockEnd, -2*m.width))
	m.jump(always, check)
	m.align()
	m.bind(loop)
	m.compare(m.width, vector(0), cursor, 0)
	m.compare(m.width, vector(1), cursor, m.width)
	m.maskOfTwo(matches, vector(0), vector(1))
	take()
	m.arithImm(aluAdd, 8, register(cursor), int64(2*m.width))
	m.bind(check)
	m.arith(aluCmp, 8, cursor, register(limit))
	m.jump(mir.BelowEqual, loop)

	m.arithImm(aluAdd, 8, register(limit), int64(m.width))
	m.arith(aluCmp, 8, cursor, register(limit))
	m.jump(mir.AboveEqual, tail)
	m.mask(m.width, matches, cursor, 0)
	take()
	m.arithImm(aluAdd, 8, register(cursor), int64(m.width))

	m.bind(tail)
	m.mask(m.width, matches, limit, 0)
	m.load(4, mir.RCX, register(cursor))
	m.arith(aluSub, 4, mir.RCX, register(limit))
	m.shiftByCL(mir.Right, 8, matches)
	m.bind(last)
	take()
}

func (m matcher) countMatches() {
	m.sweep(func() {
		m.op(popcnt, 8, matches, register(matches))
		m.arith(aluAdd, 8, total, register(matches))
	})
	m.load(8, mir.RAX, register(total))
	m.bytesToLanes(m.lane, mir.RAX)
	m.leave()
}

// listMatches stores the index of each, in 4 bytes, where its sixth argument points, and returns their number.
func (m matcher) listMatches() {
	const list, offset = mir.R9, mir.R10
	firstBits := uint64(math.MaxUint64) / (1<<m.lane - 1) // one bit for each element
	m.sweep(func() {
		loop, done := m.newLabel(), m.newLabel()
		m.constant(8, mir.RCX, int64(firstBits))
		m.arith(aluAnd, 8, matches, register(mir.RCX))
		m.jump(mir.Equal, done)
		m.load(8, offset, register(cursor))
		m.arith(aluSub, 8, offset, register(blockStart))
		m.bind(loop)
		m.op(bsf, 8, mir.RCX, register(matches))
		m.arith(aluAdd, 8, mir.RCX, register(offset))
		m.bytesToLanes(m.lane, mir.RCX)
		m.store(4, operand{base: list, index: total, scale: 2}, mir.RCX)
		m.arithImm(aluAdd, 8, register(total), 1)
		m.op(lea, 8, mir.RCX, at(matches, -1))
		m.arith(aluAnd, 8, matches, register(mir.RCX))
		m.jump(mir.NotEqual, loop)
		m.bind(done)
	})
	m.load(8, mir.RAX, register(total))
	m.leave()
}

// replaceMatches copies the block to where its fifth argument points, with its fourth in place of each match.
// The copy may be the block itself: replacing twice does no harm, so the ends may overlap the rest.
func (m matcher) replaceMatches() {
	const toCopy = mir.R8
	change := value(1) // the bits in which the two values differ
	replace := func(size int32, base mir.Loc, disp int32) {
		m.read(size, vector(0), at(base, disp))
		m.equal(m.lane, vector(1), value(0), register(vector(0)))
		m.binary(pand, vector(1), vector(1), register(change))
		m.binary(pxor, vector(0), vector(0), register(vector(1)))
		m.write(size, indexed(base, toCopy, disp), vector(0))
	}
	m.takeOperands()
	m.arith(aluXor, 8, mir.RCX, register(mir.RDX))
	m.broadcast(m.lane, change, register(mir.RCX))
	m.arith(aluSub, 8, toCopy, register(blockStart))

	const size = mir.RDX
	m.load(8, size, register(blockEnd))
	m.arith(aluAdd, 8, blockEnd, register(blockStart))
	if !m.isAVX2() {
		long := m.newLabel()
		m.arithImm(aluCmp, 8, register(size), int64(m.width))
		m.jump(mir.AboveEqual, long)
		m.shortBlocks(m.lane, size, func(part int32) {
			replace(part, blockStart, 0)
			replace(part, blockEnd, -part)
			m.leave()
		})
		m.leave()
		m.bind(long)
	}

	loop := m.newLabel()
	m.arithImm(aluSub, 8, register(blockEnd), int64(m.width))
	m.align()
	m.bind(loop)
	replace(m.width, blockStart, 0)
	m.arithImm(aluAdd, 8, register(blockStart), int64(m.width))
	m.arith(aluCmp, 8, blockStart, register(blockEnd))
	m.jump(mir.Below, loop)
	replace(m.width, blockEnd, 0)
	m.leave()
}
