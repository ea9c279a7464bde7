// Package meta reads .NET assemblies (ECMA-335, partition II): tables, heaps, method bodies and
// instructions. It knows nothing of types or of the IR.
//
// Rows are decoded in place when they are asked for, so opening a large assembly costs little.
// Every accessor checks its bounds and reports damage through package bail.
package meta

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"ehlab/pipeline/internal/frontend/cil/bail"
)

// ErrNotManaged is the error for a file that holds no CLI metadata, such as a native library.
var ErrNotManaged = errors.New("not a .NET assembly")

// Assembly is one file. It never changes, and goroutines may share it.
type Assembly struct {
	File string
	// Name is the simple name by which other assemblies refer to it.
	Name string
	// EntryPoint is 0 in a library.
	EntryPoint Token

	image       []byte
	sections    []pe.SectionHeader32
	resources   uint32 // their address
	strings     string
	blobs       []byte
	userStrings []byte
	tables      [tableCount]table

	indexOnce sync.Once
	index     map[typeName]Token
}

const (
	metadataMagic    = 0x424A5342
	nativeEntryPoint = 0x10
)

// Open reads the headers of image, and keeps it. Errors name file.
func Open(file string, image []byte) (*Assembly, error) {
	a := &Assembly{File: file, image: image}
	if err := bail.Run(a.readHeaders); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return a, nil
}

func (a *Assembly) readHeaders() {
	header := a.At(a.readContainer())
	header.Skip(8)
	metadata, size, flags, entry := header.U32(), header.U32(), header.U32(), header.U32()
	a.resources = header.U32()
	if flags&nativeEntryPoint == 0 {
		a.EntryPoint = Token(entry)
	}
	a.readStreams(a.At(metadata).Bytes(int(size)))
	if a.Rows(assemblyDef) > 0 {
		a.Name = a.String(assemblyName, 1)
	}
}

func (a *Assembly) readStreams(metadata []byte) {
	r := &Reader{metadata, "metadata header"}
	if r.U32() != metadataMagic {
		bail.Out("damaged metadata: its signature is wrong")
	}
	r.Skip(8)
	r.Skip(int(r.U32()) + 2) // the version, and flags
	var tables []byte
	for range r.U16() {
		stream := &Reader{metadata, "metadata"}
		stream.Skip(int(r.U32()))
		data := stream.Bytes(int(r.U32()))
		name, _, _ := bytes.Cut(r.rest, []byte{0})
		r.Skip((len(name) + 4) &^ 3)
		switch string(name) {
		case "#~", "#-":
			tables = data
		case "#Strings":
			if a.strings == "" {
				a.strings = string(data)
			}
		case "#Blob":
			a.blobs = data
		case "#US":
			a.userStrings = data
		}
	}
	a.readTables(&Reader{tables, "table stream"})
}

// maxNameLength bounds the names of types and members, in bytes.
const maxNameLength = 4096

// String reads a column that points into the string heap.
func (a *Assembly) String(c Column, row int) string {
	at := a.Int(c, row)
	if at < len(a.strings) {
		rest := a.strings[at:min(at+maxNameLength+1, len(a.strings))]
		if n := strings.IndexByte(rest, 0); n >= 0 {
			return rest[:n]
		}
	}
	bail.Out("damaged metadata: the name at %#x is outside its heap or longer than %d bytes", at, maxNameLength)
	return ""
}

// StringIs reports whether String would give s, more quickly.
func (a *Assembly) StringIs(c Column, row int, s string) bool {
	return a.holdsString(a.Int(c, row), s)
}

func (a *Assembly) holdsString(at int, s string) bool {
	end := at + len(s)
	return end < len(a.strings) && a.strings[end] == 0 && a.strings[at:end] == s
}

// Search gives the first row from row up to end, which come from Members, for which StringIs holds; or else end.
func (a *Assembly) Search(c Column, row, end int, s string) int {
	if row >= end {
		return end
	}
	t := &a.tables[c>>8]
	start, wide := t.column(c)
	for cells := t.data[(row-1)*t.rowSize+start:]; ; cells = cells[t.rowSize:] {
		if a.holdsString(cell(cells, wide), s) {
			return row
		}
		if row++; row == end {
			return end
		}
	}
}

// Repeated lists, in rising order, the cells that several of the rows from first up to end hold. The rows
// come from Members. For names the same cell means the same name, if the compiler stores each once, as they do.
func (a *Assembly) Repeated(c Column, first, end int) []uint32 {
	t := &a.tables[c>>8]
	start, wide := t.column(c)
	cells := make([]uint32, end-first)
	for i := range cells {
		cells[i] = uint32(cell(t.data[(first-1+i)*t.rowSize+start:], wide))
	}
	slices.Sort(cells)
	repeated := cells[:0]
	for i := 1; i < len(cells); i++ {
		if cells[i] == cells[i-1] {
			repeated = append(repeated, cells[i])
		}
	}
	return repeated
}

// Blob reads a column that points into the blob heap.
func (a *Assembly) Blob(c Column, row int) Reader {
	return Reader{heapEntry(a.blobs, a.Int(c, row)), "signature"}
}

// UserString is the literal that an ldstr names, in little-endian UTF-16.
func (a *Assembly) UserString(t Token) []byte {
	if t.Table() != userString {
		bail.Out("token %v is not a string", t)
	}
	text := heapEntry(a.userStrings, t.Row())
	return text[:len(text)&^1]
}

func heapEntry(heap []byte, at int) []byte {
	r := Reader{heap, "heap"}
	r.Skip(at)
	return r.Bytes(r.Compressed())
}

// Reader consumes little-endian data.
type Reader struct {
	rest []byte
	what string
}

// Len is the number of bytes left.
func (r *Reader) Len() int { return len(r.rest) }

// Bytes consumes n bytes.
func (r *Reader) Bytes(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.overrun()
	}
	data := r.rest[:n]
	r.rest = r.rest[n:]
	return data
}

func (r *Reader) overrun() { bail.Out("damaged file: a %s ends too early", r.what) }

// Skip drops n bytes.
func (r *Reader) Skip(n int) { r.Bytes(n) }

// U8 consumes a byte.
func (r *Reader) U8() byte { return r.Bytes(1)[0] }

// U16 consumes two bytes.
func (r *Reader) U16() uint16 { return binary.LittleEndian.Uint16(r.Bytes(2)) }

// U32 consumes four bytes.
func (r *Reader) U32() uint32 { return binary.LittleEndian.Uint32(r.Bytes(4)) }

// U64 consumes eight bytes.
func (r *Reader) U64() uint64 { return binary.LittleEndian.Uint64(r.Bytes(8)) }

// Compressed consumes an unsigned integer of one, two or four bytes (II.23.2).
func (r *Reader) Compressed() int {
	first := int(r.U8())
	switch {
	case first < 0x80:
		return first
	case first < 0xC0:
		return first&0x3F<<8 | int(r.U8())
	}
	rest := r.Bytes(3)
	return first&0x1F<<24 | int(rest[0])<<16 | int(rest[1])<<8 | int(rest[2])
}

// Count consumes the number of items that follow, each of a byte or more.
func (r *Reader) Count() int {
	n := r.Compressed()
	if n > len(r.rest) {
		r.overrun()
	}
	return n
}

// TypeToken consumes a reference to a TypeDef, TypeRef or TypeSpec row.
func (r *Reader) TypeToken() Token { return decodeIndex(typeDefOrRef, r.Compressed()) }
