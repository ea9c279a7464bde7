package interp

import (
	"bytes"
	"encoding/binary"
	"slices"

	"ehlab/pipeline/ir"
)

// An address is a segment's number in the high half and an offset in the low half. Only the heap,
// which starts with the static data, and the stacks hold bytes.
const (
	heapSegment = 1 + iota
	codeSegment
	selectorSegment
	firstStackSegment // each thread has a segment, from here on

	segmentShift = 32
	wordSize     = 8
	junkByte     = 0xa5
)

// memory holds the segments. A slice's length is the part in use, so that a pointer into a frame
// that has returned is wild.
type memory struct {
	segments [][]byte
	junk     []byte
}

func address(segment, offset int) int64 { return int64(segment)<<segmentShift + int64(offset) }

func roundToWord(n int64) int64 { return (n + wordSize - 1) &^ (wordSize - 1) }

func (m *memory) setPadding(words int) { m.junk = bytes.Repeat([]byte{junkByte}, words*wordSize) }

// bytes is the n bytes at addr.
func (m *memory) bytes(addr, n int64) []byte {
	segment, offset := uint64(addr)>>segmentShift, int64(uint32(addr))
	if segment >= uint64(len(m.segments)) || n < 0 || n > int64(len(m.segments[segment]))-offset {
		trap("access to %d bytes at %#x, outside the program's memory", n, uint64(addr))
	}
	return m.segments[segment][offset : offset+n]
}

func (m *memory) read(t ir.Type, addr int64) int64 {
	switch t {
	case ir.I8:
		return int64(int8(m.bytes(addr, 1)[0]))
	case ir.U8:
		return int64(m.bytes(addr, 1)[0])
	case ir.I16:
		return int64(int16(binary.LittleEndian.Uint16(m.bytes(addr, 2))))
	case ir.U16:
		return int64(binary.LittleEndian.Uint16(m.bytes(addr, 2)))
	case ir.I32, ir.F32:
		return int64(int32(binary.LittleEndian.Uint32(m.bytes(addr, 4))))
	}
	return int64(binary.LittleEndian.Uint64(m.bytes(addr, 8)))
}

func (m *memory) write(t ir.Type, addr, x int64) {
	switch t {
	case ir.I8, ir.U8:
		m.bytes(addr, 1)[0] = byte(x)
	case ir.I16, ir.U16:
		binary.LittleEndian.PutUint16(m.bytes(addr, 2), uint16(x))
	case ir.I32, ir.F32:
		binary.LittleEndian.PutUint32(m.bytes(addr, 4), uint32(x))
	default:
		binary.LittleEndian.PutUint64(m.bytes(addr, 8), uint64(x))
	}
}

func (m *memory) move(to, from, n int64) {
	if n != 0 {
		copy(m.bytes(to, n), m.bytes(from, n))
	}
}

// grow adds n zero bytes to a segment, and returns their offset.
func (m *memory) grow(segment int, n int64) int64 {
	start := len(m.segments[segment])
	s := slices.Grow(m.segments[segment], int(n))[:start+int(n)]
	clear(s[start:])
	m.segments[segment] = s
	return int64(start)
}
