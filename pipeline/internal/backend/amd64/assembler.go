package amd64

import (
	"encoding/binary"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// assembler collects code as pieces: runs that are entered only at the top and left only at the
// bottom, even by a throw. Jumps between them get their size last, and because a piece always
// runs whole, counting pieces counts instructions exactly.
type assembler struct {
	raw     []byte
	pieces  []piece // the last one is open
	labels  []int32 // the index of the piece that each starts
	relocs  []Reloc // offsets into raw, in order
	sites   []Site  // Return is a label
	rows    []pendingRow
	data    []byte
	inData  []Reloc // for OwnCode the field holds a label
	coldest int     // the index of the first cold piece, if not zero
	counted bool    // it writes a stub for code that counts its instructions
}

type label int32

type piece struct {
	start, end int32 // in raw
	offset     int32 // in the finished code
	counts     [3]int32
	padding    int32 // only in a piece that aligns what follows
	aligns     bool
	// The jump that ends it, if jumpSize is not zero.
	jumpSize int8
	cond     mir.Cond
	target   label
}

// The counters, in the order of the runtime's.
const (
	instructions = iota
	frameLoads
	frameStores
)

const always mir.Cond = 255

func (a *assembler) reset(labels int) {
	*a = assembler{
		raw: a.raw[:0], pieces: append(a.pieces[:0], piece{}), labels: slices.Grow(a.labels[:0], labels)[:labels],
		relocs: a.relocs[:0], sites: a.sites[:0], data: a.data[:0], inData: a.inData[:0], rows: a.rows[:0],
	}
}

func (a *assembler) open() *piece { return &a.pieces[len(a.pieces)-1] }

func (a *assembler) bytes(code ...byte) { a.raw = append(a.raw, code...) }

func (a *assembler) field(kind RelocKind, sym ir.Symbol, addend int32) {
	if kind != noReloc {
		a.relocs = append(a.relocs, Reloc{Kind: kind, Offset: int32(len(a.raw)), Sym: sym})
	}
	a.raw = binary.LittleEndian.AppendUint32(a.raw, uint32(addend))
}

// word adds four bytes to the data, and returns their offset.
func (a *assembler) word(kind RelocKind, sym ir.Symbol, addend int32) int32 {
	offset := int32(len(a.data))
	if kind != noReloc {
		a.inData = append(a.inData, Reloc{Kind: kind, InData: true, Offset: offset, Sym: sym})
	}
	a.data = binary.LittleEndian.AppendUint32(a.data, uint32(addend))
	return offset
}

func (a *assembler) count(access opcodeFlags, inFrame bool) {
	counts := &a.open().counts
	counts[instructions]++
	if inFrame && access&reads != 0 {
		counts[frameLoads]++
	}
	if inFrame && access&writes != 0 {
		counts[frameStores]++
	}
}

// cut starts a new piece, unless the open one is empty.
func (a *assembler) cut() {
	if p := a.open(); p.counts[instructions] > 0 || p.aligns {
		p.end = int32(len(a.raw))
		a.pieces = append(a.pieces, piece{})
		a.open().start = p.end
	}
}

func (a *assembler) newLabel() label {
	a.labels = append(a.labels, 0)
	return label(len(a.labels) - 1)
}

func (a *assembler) bind(l label) {
	a.cut()
	a.labels[l] = int32(len(a.pieces) - 1)
}

func (a *assembler) align() {
	a.cut()
	a.open().aligns = true
	a.cut()
}

func (a *assembler) jump(cond mir.Cond, target label) {
	switch cond {
	case mir.FloatNotEqual:
		a.jump(mir.NotEqual, target)
		a.jump(mir.Parity, target)
	case mir.FloatEqual:
		unordered := a.newLabel()
		a.jump(mir.Parity, unordered)
		a.jump(mir.Equal, target)
		a.bind(unordered)
	default:
		a.count(0, false)
		p := a.open()
		p.jumpSize, p.cond, p.target = 2, cond, target
		a.cut()
	}
}

// site records that the call just written unwinds by record.
func (a *assembler) site(record int32) {
	after := a.newLabel()
	a.bind(after)
	a.sites = append(a.sites, Site{Return: int32(after), Record: record})
}

func (a *assembler) offsetOf(l label) int32 { return a.pieces[a.labels[l]].offset }

// layOut makes each jump as short as it can be, with extra bytes before the code of each piece.
// Jumps only grow, so it ends.
func (a *assembler) layOut(extra func(*piece) int32) (size int32) {
	for grew := true; grew; {
		size, grew = 0, false
		for i := range a.pieces {
			p := &a.pieces[i]
			if p.offset = size; p.aligns {
				p.padding = -size & (FuncAlign - 1)
			}
			size += extra(p) + p.padding + p.end - p.start + int32(p.jumpSize)
		}
		for i := range a.pieces {
			if p := &a.pieces[i]; p.jumpSize == 2 && !fitsByte(int64(a.offsetOf(p.target)-a.pieces[i+1].offset)) {
				if p.jumpSize, grew = 6, true; p.cond == always {
					p.jumpSize = 5
				}
			}
		}
	}
	return size
}

// finish makes the object. With counted set, each piece first adds to the runtime's counters
// what it would have executed without them; the sizes reported stay those of the plain code.
func (a *assembler) finish(name string, counted bool) *Object {
	a.open().end = int32(len(a.raw))
	size := a.layOut(func(*piece) int32 { return 0 })
	o := &Object{Name: name, Data: slices.Clone(a.data), Relocs: make([]Reloc, 0, len(a.relocs)+len(a.inData))}
	for i := range a.pieces {
		p := &a.pieces[i]
		if bytes := int(p.end-p.start) + int(p.jumpSize); a.coldest == 0 || i < a.coldest {
			o.HotBytes += bytes
		} else {
			o.ColdBytes += bytes
		}
		if counted && p.aligns {
			p.counts[instructions] = (p.padding + maxNop - 1) / maxNop
			p.aligns, p.padding = false, 0
		}
	}
	if counted {
		size = a.layOut(func(p *piece) int32 { return int32(len(countingCode(p).raw)) })
	}
	a.writeCode(o, size, counted)
	o.Frame = a.placeRows(counted)
	for _, r := range a.inData {
		if field := o.Data[r.Offset:]; r.Kind == OwnCode {
			binary.LittleEndian.PutUint32(field, uint32(a.offsetOf(label(binary.LittleEndian.Uint32(field)))))
		}
	}
	o.Relocs, o.Sites = append(o.Relocs, a.inData...), slices.Clone(a.sites)
	for i := range o.Sites {
		o.Sites[i].Return = a.offsetOf(label(o.Sites[i].Return)) - o.Sites[i].back
	}
	return o
}

func (a *assembler) writeCode(o *Object, size int32, counted bool) {
	o.Code = make([]byte, 0, size)
	relocs := a.relocs
	for i := range a.pieces {
		p := &a.pieces[i]
		if counted {
			counting := countingCode(p)
			o.appendCode(counting.raw, 0, counting.relocs)
		}
		for left := p.padding; left > 0; left -= maxNop {
			o.Code = append(o.Code, nops[min(left, maxNop)]...)
		}
		relocs = o.appendCode(a.raw[:p.end], p.start, relocs)
		if p.jumpSize != 0 {
			o.Code = appendJump(o.Code, p, a.offsetOf(p.target)-a.pieces[i+1].offset)
		}
	}
}

// appendCode adds code[start:] with its relocations, and returns those that lie beyond it.
func (o *Object) appendCode(code []byte, start int32, relocs []Reloc) []Reloc {
	for ; len(relocs) > 0 && int(relocs[0].Offset) < len(code); relocs = relocs[1:] {
		r := relocs[0]
		r.Offset += int32(len(o.Code)) - start
		o.Relocs = append(o.Relocs, r)
	}
	o.Code = append(o.Code, code[start:]...)
	return relocs
}

func appendJump(code []byte, p *piece, distance int32) []byte {
	switch {
	case p.jumpSize == 2 && p.cond == always:
		return append(code, 0xEB, byte(distance))
	case p.jumpSize == 2:
		return append(code, 0x70|byte(p.cond), byte(distance))
	case p.cond == always:
		code = append(code, jumpRel)
	default:
		code = append(code, 0x0F, 0x80|byte(p.cond))
	}
	return binary.LittleEndian.AppendUint32(code, uint32(distance))
}

// countingCode changes neither a register nor the flags.
func countingCode(p *piece) *assembler {
	a := &assembler{pieces: make([]piece, 1)}
	if p.counts[instructions] == 0 {
		return a
	}
	spare := global(runtime.Counters, int32(8*len(p.counts)))
	a.store(8, spare, mir.RAX)
	for i, n := range p.counts {
		if counter := global(runtime.Counters, int32(8*i)); n > 0 {
			a.load(8, mir.RAX, counter)
			a.op(lea, 8, mir.RAX, at(mir.RAX, n))
			a.store(8, counter, mir.RAX)
		}
	}
	a.load(8, mir.RAX, spare)
	return a
}

const maxNop = 9

// nops are the single instructions of each length that the processor manuals recommend.
var nops = [maxNop + 1]string{
	"", "\x90", "\x66\x90", "\x0F\x1F\x00", "\x0F\x1F\x40\x00", "\x0F\x1F\x44\x00\x00", "\x66\x0F\x1F\x44\x00\x00",
	"\x0F\x1F\x80\x00\x00\x00\x00", "\x0F\x1F\x84\x00\x00\x00\x00\x00", "\x66\x0F\x1F\x84\x00\x00\x00\x00\x00",
}
