package amd64

import (
	"fmt"

	"ehlab/pipeline/internal/backend/mir"
)

// searchStubs are the routines of the adapter's Vectors class, which says what each does. A name ends in the size of
// an element, as in rt.FirstNotOf2.4. None touches a byte outside its blocks.
func searchStubs() (stubs []stub) {
	for _, lane := range []int32{1, 2, 4, 8} {
		add := func(name string, c criterion, write func(matcher)) {
			c.lane = lane
			stubs = append(stubs, stub{fmt.Sprintf("rt.%s.%d", name, lane), func(a *assembler) { a.matchAtEachWidth(c, write) }})
		}
		searches := func(name string, c criterion) {
			add("First"+name, c, func(m matcher) { searcher{m, false}.search() })
			add("Last"+name, c, func(m matcher) { searcher{m, true}.search() })
		}
		for _, n := range []int{1, 2, 3, 5} {
			searches(fmt.Sprint("Of", n), criterion{kind: oneOf, values: n})
			searches(fmt.Sprint("NotOf", n), criterion{kind: oneOf, values: n, except: true})
		}
		searches("InRange", criterion{kind: inRange})
		searches("NotInRange", criterion{kind: inRange, except: true})
		searches("Pair", criterion{kind: pair})
		add("FirstDifference", criterion{kind: sameAs, except: true}, func(m matcher) { searcher{m, false}.search() })
		add("Count", criterion{kind: oneOf, values: 1}, matcher.countMatches)
		add("ListOf3", criterion{kind: oneOf, values: 3}, matcher.listMatches)
		add("Replace", criterion{kind: oneOf, values: 1}, matcher.replaceMatches)
	}
	return stubs
}

// A searcher finds the index of the first match or of the last, or -1. From the near end it tests one vector, since
// many searches end there; then bursts; then single vectors; and then the one at the far end, which may overlap them.
type searcher struct {
	matcher
	backwards bool
}

// The cursor's limits: where the far vector lies, and the last place from which a burst stays inside the block.
const (
	farVector = mir.R11
	lastBurst = mir.R9
)

func (s searcher) search() {
	tested, found, inBurst, none := s.newLabel(), s.newLabel(), s.newLabel(), s.newLabel()
	s.takeOperands()
	s.maskShortBlock(tested)

	s.op(lea, 8, farVector, at(blockEnd, -s.width))
	if s.backwards {
		s.load(8, cursor, register(farVector))
		s.load(8, farVector, register(blockStart))
	}
	s.mask(s.width, matches, cursor, 0)
	s.jumpIfSet(matches, found)
	s.advance(1)
	s.alignLoads()
	s.searchBursts(inBurst)
	s.searchVectors(found)
	s.load(8, cursor, register(farVector))
	s.mask(s.width, matches, cursor, 0)

	s.bind(tested)
	s.jumpIfClear(matches, none)
	s.bind(found)
	s.returnIndex()

	s.bind(none)
	s.constant(8, mir.RAX, -1)
	s.leave()

	s.bind(inBurst)
	s.chooseHalfOfBurst()
	s.returnIndex()
}

// ahead is the distance in bytes to the vector that is tested n later.
func (s searcher) ahead(n int32) int32 {
	if s.backwards {
		return -n * s.width
	}
	return n * s.width
}

func (s searcher) advance(n int32) { s.arithImm(aluAdd, 8, register(cursor), int64(s.ahead(n))) }

// jumpIfBefore goes to target if the cursor has not come to limit yet.
func (s searcher) jumpIfBefore(limit mir.Loc, target label) {
	s.arith(aluCmp, 8, cursor, register(limit))
	if s.backwards {
		s.jump(mir.Above, target)
	} else {
		s.jump(mir.Below, target)
	}
}

// alignLoads takes the cursor back to an aligned address under AVX2, unless the elements are not aligned themselves.
func (s searcher) alignLoads() {
	if !s.isAVX2() {
		return
	}
	back := aluSub
	s.load(4, mir.RCX, register(cursor))
	if s.backwards {
		s.encode(unary, 4, extNeg, register(mir.RCX))
		back = aluAdd
	}
	s.arithImm(aluAnd, 4, register(mir.RCX), int64(s.width-s.lane))
	s.arith(back, 8, cursor, register(mir.RCX))
}

// searchBursts goes to found with what compare made of a burst in the first vectors, in the order of their addresses.
func (s searcher) searchBursts(found label) {
	loop, check := s.newLabel(), s.newLabel()
	lowest, merge, merged := min(0, s.ahead(burst-1)), por, vector(burst)
	if s.marksMisses() {
		merge = pand
	}
	s.op(lea, 8, lastBurst, at(farVector, -s.ahead(burst-1)))
	s.jump(always, check)
	s.align()
	s.bind(loop)
	for i := range int32(burst) {
		s.compare(s.width, vector(i), cursor, lowest+i*s.width)
	}
	s.binary(merge, merged, vector(0), register(vector(1)))
	s.binary(merge, merged, merged, register(vector(2)))
	s.binary(merge, merged, merged, register(vector(3)))
	s.maskOf(s.width, matches, merged)
	s.jumpIfSet(matches, found)
	s.advance(burst)
	s.bind(check)
	s.jumpIfBefore(lastBurst, loop)
}

func (s searcher) searchVectors(found label) {
	loop, check := s.newLabel(), s.newLabel()
	s.jump(always, check)
	s.bind(loop)
	s.mask(s.width, matches, cursor, 0)
	s.jumpIfSet(matches, found)
	s.advance(1)
	s.bind(check)
	s.jumpIfBefore(farVector, loop)
}

// chooseHalfOfBurst sets the cursor and the matches to the nearer half that has any. A branch would be a guess.
func (s searcher) chooseHalfOfBurst() {
	const farMatches, farHalf = mir.R10, mir.R11
	near, far := int32(0), int32(burst/2)
	if s.backwards {
		near, far = far, near
		s.advance(1)
	}
	s.maskOfTwo(matches, vector(near), vector(near+1))
	s.maskOfTwo(farMatches, vector(far), vector(far+1))
	s.op(lea, 8, farHalf, at(cursor, s.ahead(burst/2)))
	s.op(test, 8, matches, register(matches))
	s.op(cmov(mir.Equal), 8, matches, register(farMatches))
	s.op(cmov(mir.Equal), 8, cursor, register(farHalf))
}

func (s searcher) returnIndex() {
	scan := bsf
	if s.backwards {
		scan = bsr
	}
	s.op(scan, 8, matches, register(matches))
	s.arith(aluSub, 8, cursor, register(blockStart))
	s.arith(aluAdd, 8, cursor, register(matches))
	s.bytesToLanes(s.lane, cursor)
	s.leave()
}
