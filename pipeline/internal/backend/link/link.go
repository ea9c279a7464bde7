package link

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

const (
	pageSize = 4096
	// maxGap is how many units of alignment a shuffled layout may put before a function: up to four cache lines.
	maxGap = 16
	// slack follows the last datum, because a hoisted load may read past a static object of another class.
	slack = 1 << 20
)

// Options choose one of the executables that an image can become.
type Options struct {
	// Shuffle, if not zero, seeds the order of the functions and the gaps between them.
	Shuffle uint64
	// Measure makes the program report on itself as it exits.
	Measure bool
}

type linker struct {
	*Image
	classLayout
	address    map[ir.Symbol]int
	ownData    map[*amd64.Object]int
	order      []*amd64.Object
	text, data []byte
	dataBase   int
	end        int // of the zeroed data that follows
	stored     []placed
	symbols    []symbol
}

type placed struct {
	data *ir.Data
	at   int
}

// Link writes the executable. The same image and options always give the same bytes.
func (img *Image) Link(o Options) ([]byte, error) {
	l := &linker{Image: img, classLayout: img.layOutClasses(), address: map[ir.Symbol]int{}, ownData: map[*amd64.Object]int{}}
	l.placeCode(o.Shuffle)
	l.placeData()
	if l.end+slack > math.MaxInt32 {
		return nil, errors.New("the program's code and static data exceed the limit of 2 GiB")
	}
	for _, object := range l.order {
		l.relocate(object)
	}
	for _, p := range l.stored {
		for _, r := range p.data.Relocs {
			binary.LittleEndian.PutUint64(l.data[p.at-l.dataBase+r.Offset:], uint64(int64(l.addressOf(r.Sym))+r.Addend))
		}
	}
	settings := l.data[l.addressOf(runtime.Settings)-l.dataBase:]
	for i, on := range []bool{img.mainReturns, o.Measure} {
		if on {
			settings[i] = 1
		}
	}
	return l.writeELF(l.address[img.objects[0]]), nil
}

func (l *linker) addressOf(sym ir.Symbol) int { return l.address[l.meaning[sym]] }

func alignUp(n, to int) int { return (n + to - 1) &^ (to - 1) }

func (l *linker) placeCode(shuffle uint64) {
	l.order = slices.Clone(l.objects)
	random := rand.New(rand.NewPCG(shuffle, 0))
	if shuffle != 0 {
		random.Shuffle(len(l.order), func(i, j int) { l.order[i], l.order[j] = l.order[j], l.order[i] })
	}
	for _, o := range l.order {
		start := alignUp(len(l.text), amd64.FuncAlign)
		if shuffle != 0 {
			start += amd64.FuncAlign * random.IntN(maxGap)
		}
		const int3 = 0xCC
		l.text = append(append(l.text, bytes.Repeat([]byte{int3}, start-len(l.text))...), o.Code...)
		l.address[o] = amd64.TextBase + start
		l.symbols = append(l.symbols, symbol{o.Name, l.address[o], len(o.Code), textSection})
	}
	l.dataBase = alignUp(amd64.TextBase+len(l.text), pageSize)
}

// store adds size bytes that start with contents, and returns their address.
func (l *linker) store(contents []byte, size int) int {
	at := l.dataBase + len(l.data)
	l.data = append(append(l.data, contents...), make([]byte, alignUp(size, 8)-len(contents))...)
	return at
}

func (l *linker) storeData(d *ir.Data) int {
	at := l.store(d.Bytes, max(d.Size, 1))
	l.stored, l.symbols = append(l.stored, placed{d, at}), append(l.symbols, symbol{d.Name, at, d.Size, dataSection})
	return at
}

// placeData puts first what does not depend on the order of the code.
func (l *linker) placeData() {
	var zeroed []*ir.Data
	for _, d := range l.Image.data {
		if len(d.Bytes) > 0 || len(d.Relocs) > 0 || d == l.meaning[runtime.Settings] {
			l.address[d] = l.storeData(d)
		} else if d != runtime.SiteIndex && d != runtime.SiteRecords {
			zeroed = append(zeroed, d)
		}
	}
	for i, class := range l.classes {
		d, origin := l.describe(l.Image, i)
		l.address[class] = l.storeData(d) + origin
	}
	for _, o := range l.objects {
		l.ownData[o] = l.store(o.Data, len(o.Data))
	}
	l.placeSites()
	l.end = l.dataBase + len(l.data)
	for _, d := range zeroed {
		l.address[d], l.symbols = l.end, append(l.symbols, symbol{d.Name, l.end, d.Size, bssSection})
		l.end += alignUp(max(d.Size, 1), 8)
	}
}

// placeSites writes the two tables that the stub rt.find_record reads.
func (l *linker) placeSites() {
	bitmaps := make([]uint32, len(l.text)/32+1)
	before := make([]uint32, len(bitmaps)+1)
	var index, records []byte
	for _, o := range l.order {
		for _, site := range o.Sites {
			offset, record := l.address[o]-amd64.TextBase+int(site.Return), 0
			if site.Record != amd64.NoRecord {
				record = l.ownData[o] + int(site.Record)
			}
			bitmaps[offset/32] |= 1 << (offset % 32)
			before[offset/32+1]++
			records = binary.LittleEndian.AppendUint32(records, uint32(record))
		}
	}
	for i, bitmap := range bitmaps {
		before[i+1] += before[i]
		index = binary.LittleEndian.AppendUint64(index, uint64(before[i])<<32|uint64(bitmap))
	}
	l.address[runtime.SiteRecords], l.address[runtime.SiteIndex] = l.store(records, len(records)), l.store(index, len(index))
}

func (l *linker) relocate(o *amd64.Object) {
	for _, r := range o.Relocs {
		field, value := l.address[o]+int(r.Offset), int(r.Addend(o))
		switch r.Kind {
		case amd64.Address:
			value += l.addressOf(r.Sym)
		case amd64.Relative:
			value += l.addressOf(r.Sym) - (field + 4)
		case amd64.OwnCode:
			value += l.address[o]
		case amd64.OwnData:
			value += l.ownData[o]
		case amd64.Column:
			value += int(l.columns[r.Sym])
		case amd64.Slot:
			value += int(l.slots[r.Sym])
		}
		if r.InData {
			binary.LittleEndian.PutUint32(l.data[l.ownData[o]-l.dataBase+int(r.Offset):], uint32(value))
		} else {
			binary.LittleEndian.PutUint32(l.text[field-amd64.TextBase:], uint32(value))
		}
	}
}
