package runtime

import (
	"encoding/binary"
	"slices"

	"ehlab/pipeline/ir"
)

// The heap is a row of pages of 4 KiB. A span is a run of pages: eight that hold cells of one size,
// as many as one large object needs, or a hole. Nothing is kept in the heap but objects.
//
// The page table has 32 bytes for each page, so that any address leads to its cell:
//
//	+0   the start of the span's first cell, which lies in its first page
//	+8   the size of its cells, in 32 bits; zero in a hole
//	+12  2^32 divided by that size and rounded up; zero for a large object
//	+16  the number of pages, on a span's first page only
//	+24  the entry of the next span in a list, likewise
//
// The marks are one bit for each 16 bytes, and a cell's is that of its first byte.
//
// Each size class has a record of six words:
//
//	+0   the next free cell, and at +8 the end of the run of free cells that it starts
//	+16  the size of a cell
//	+24  a list of spans that have free cells
//	+32  where the search for the next run goes on, and at +40 the end of that span
const (
	// CursorOffset and LimitOffset are the words of a record that an inline allocation uses.
	CursorOffset = 0
	LimitOffset  = 8

	cellSizeOffset = 16
	recordBytes    = 48

	// MaxCell is the size of the largest class. A larger object has a span to itself.
	MaxCell = 8192
)

// The limits of a program's memory, natively and interpreted.
const (
	StackBytes       = 8 << 20
	DefaultHeapLimit = 2 << 30
	MinHeapLimit     = 4 << 20
	MaxHeapLimit     = 256 << 30
	// HeapReserve lies beyond the heap's limit, for the allocations that cannot throw.
	HeapReserve = 16 << 20
	// MaxArrayBytes bounds the elements of one array, and MaxArrayLength their number.
	MaxArrayBytes  = 1<<31 - 1
	MaxArrayLength = 0x7fffffc7
)

// CellSizes are the size classes: every multiple of 8 from 16 to 128, and then four to each doubling.
var CellSizes = cellSizes()

func cellSizes() (sizes []int) {
	for size := 16; size < 128; size += 8 {
		sizes = append(sizes, size)
	}
	for power := 128; power < MaxCell; power *= 2 {
		sizes = append(sizes, power, power*5/4, power*6/4, power*7/4)
	}
	return append(sizes, MaxCell)
}

// SizeClass is the least class that holds size bytes: the size of its cells, and the offset of its record in SizeClasses.
func SizeClass(size int) (cell int, record int32) {
	index, _ := slices.BinarySearch(CellSizes, size)
	return CellSizes[index], int32(index * recordBytes)
}

// SizeClasses holds the records.
var SizeClasses = sizeClassRecords()

func sizeClassRecords() *ir.Data {
	records := make([]byte, len(CellSizes)*recordBytes)
	for i, size := range CellSizes {
		binary.LittleEndian.PutUint64(records[i*recordBytes+cellSizeOffset:], uint64(size))
	}
	return &ir.Data{Name: "rt.size_classes", Size: len(records), Bytes: records}
}

// classOfSize tabulates the offsets that SizeClass gives, in 16 bits for each multiple of 8.
func classOfSize() *ir.Data {
	var table []byte
	for size := 0; size <= MaxCell; size += 8 {
		_, record := SizeClass(size)
		table = binary.LittleEndian.AppendUint16(table, uint16(record))
	}
	return &ir.Data{Name: "rt.class_of_size", Size: len(table), Bytes: table}
}
