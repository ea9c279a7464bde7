package amd64

import "ehlab/pipeline/internal/backend/mir"

// A criterion says which elements of a block match. Its operands are a routine's arguments from the third on.
type criterion struct {
	kind   criterionKind
	values int   // of oneOf
	lane   int32 // the size of an element
	except bool  // the others match instead
}

type criterionKind uint8

const (
	oneOf   criterionKind = iota // the element is one of some values
	inRange                      // it lies from a low value to a high one, without signs
	sameAs                       // it equals the element of a second block, whose address is the operand
	pair                         // given a distance and two values: it is the first, and the element that far on is the second
)

// The registers of the routines that match. RCX, R10 and the vectors after the burst's are for anyone's use.
const (
	blockStart = mir.RDI
	blockEnd   = mir.RSI // it holds the size at first
	toSecond   = mir.RDX // the distance in bytes to a second block
	cursor     = mir.RAX
	matches    = mir.R8 // a bit for each byte from the cursor on, set in the elements that match
	firstValue = 8      // the number of the first vector that holds an operand
)

// A matcher writes the code that applies a criterion at one width.
type matcher struct {
	vectors
	criterion
}

// argument is where a routine finds the one of that index.
func argument(i int) operand {
	if onStack := i - len(mir.IntArgRegs); onStack >= 0 {
		return at(mir.RSP, int32(8+8*onStack))
	}
	return register(mir.IntArgRegs[i])
}

func value(i int) mir.Loc { return vector(firstValue + int32(i)) }

// matchAtEachWidth starts a routine that takes a block as its address and number of elements.
func (a *assembler) matchAtEachWidth(c criterion, write func(matcher)) {
	a.lanesToBytes(c.lane, blockEnd)
	a.atEachWidth(blockEnd, func(v vectors) { write(matcher{v, c}) })
}

// takeOperands puts them where compare needs them.
func (m matcher) takeOperands() {
	switch m.kind {
	case oneOf:
		for i := range m.values {
			m.broadcast(m.lane, value(i), argument(2+i))
		}
	case inRange:
		// x lies outside if x - low > high - low. Vectors compare with signs, so both sides get their top bit turned.
		low, high := mir.RDX, mir.RCX
		m.constant(8, mir.R10, 1<<(8*m.lane-1))
		m.arith(aluXor, 8, low, register(mir.R10))
		m.arith(aluSub, 8, high, register(low))
		m.broadcast(m.lane, value(0), register(low))
		m.broadcast(m.lane, value(1), register(high))
	case sameAs:
		m.arith(aluSub, 8, toSecond, register(blockStart))
	case pair:
		m.lanesToBytes(m.lane, toSecond)
		m.broadcast(m.lane, value(0), argument(3))
		m.broadcast(m.lane, value(1), argument(4))
	}
}

// marksMisses reports whether compare sets the lanes that do not match.
func (m matcher) marksMisses() bool { return m.except != (m.kind == inRange) }

// compare sets each lane of dst to ones or zeros, by the size bytes at base+disp.
func (m matcher) compare(size int32, dst, base mir.Loc, disp int32) {
	here, there := at(base, disp), indexed(base, toSecond, disp)
	spare, loaded := vector(burst), vector(burst+1)
	switch {
	case m.kind == oneOf && m.values == 1:
		m.equal(m.lane, dst, value(0), m.source(size, dst, here))
	case m.kind == oneOf:
		m.read(size, loaded, here)
		m.equal(m.lane, dst, value(0), register(loaded))
		for i := 1; i < m.values; i++ {
			m.equal(m.lane, spare, value(i), register(loaded))
			m.binary(por, dst, dst, register(spare))
		}
	case m.kind == inRange:
		m.read(size, dst, here)
		m.binary(psub[m.lane], dst, dst, register(value(0)))
		m.greater(m.lane, dst, value(1), spare)
	case m.kind == sameAs:
		m.read(size, dst, there)
		m.equal(m.lane, dst, dst, m.source(size, spare, here))
	case m.kind == pair:
		m.equal(m.lane, dst, value(0), m.source(size, dst, here))
		m.equal(m.lane, spare, value(1), m.source(size, spare, there))
		m.binary(pand, dst, dst, register(spare))
	}
}

// maskOf gives dst a bit for each of the first size bytes of what compare made, set where they match.
func (m matcher) maskOf(size int32, dst, compared mir.Loc) {
	all := int64(int32(uint64(1)<<size - 1))
	m.unary(pmovmskb, dst, register(compared))
	if m.marksMisses() {
		m.arithImm(aluXor, 4, register(dst), all)
	}
	if size < m.width {
		m.arithImm(aluAnd, 4, register(dst), all)
	}
}

// mask is compare and then maskOf.
func (m matcher) mask(size int32, dst, base mir.Loc, disp int32) {
	m.compare(size, vector(0), base, disp)
	m.maskOf(size, dst, vector(0))
}

// maskOfTwo is maskOf for two neighbours. It changes RCX.
func (m matcher) maskOfTwo(dst, low, high mir.Loc) {
	m.maskOf(m.width, dst, low)
	m.maskOf(m.width, mir.RCX, high)
	m.shiftImm(mir.Left, 8, mir.RCX, byte(m.width))
	m.arith(aluOr, 8, dst, register(mir.RCX))
}

// maskShortBlock goes to done with all the matches of a block that is smaller than a vector, and the cursor at its
// start. A longer one goes on after it, with its end in blockEnd. AVX2 is never given a short one.
func (m matcher) maskShortBlock(done label) {
	const size = mir.R11
	m.load(8, cursor, register(blockStart))
	if m.isAVX2() {
		m.arith(aluAdd, 8, blockEnd, register(blockStart))
		return
	}
	long := m.newLabel()
	m.load(8, size, register(blockEnd))
	m.arith(aluAdd, 8, blockEnd, register(blockStart))
	m.arithImm(aluCmp, 8, register(size), int64(m.width))
	m.jump(mir.AboveEqual, long)
	m.shortBlocks(m.lane, size, func(part int32) {
		m.mask(part, matches, blockStart, 0)
		if part > m.lane {
			m.mask(part, mir.R10, blockEnd, -part)
			m.op(lea, 4, mir.RCX, at(size, -part))
			m.shiftByCL(mir.Left, 4, mir.R10)
			m.arith(aluOr, 4, matches, register(mir.R10))
		}
		m.jump(always, done)
	})
	m.constant(4, matches, 0)
	m.jump(always, done)
	m.bind(long)
}

// jumpIfSet goes to target if reg is not zero.
func (a *assembler) jumpIfSet(reg mir.Loc, target label) {
	a.op(test, 8, reg, register(reg))
	a.jump(mir.NotEqual, target)
}

// jumpIfClear goes to target if reg is zero.
func (a *assembler) jumpIfClear(reg mir.Loc, target label) {
	a.op(test, 8, reg, register(reg))
	a.jump(mir.Equal, target)
}
