package link

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"

	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

const (
	pageSize = 4096
	// shuffledSpan is the bytes within which a shuffled layout chooses where a function starts: four cache lines.
	shuffledSpan = 256
	// slack follows the last datum, because a hoisted load may read past a static object of another class.
	slack = 1 << 20
)

// Options choose one of the executables that an image can become.
type Options struct {
	// Shuffle, if not zero, seeds the order of the functions and the padding between them.
	Shuffle uint64
	// Measure makes the program write a Measurement to file descriptor 3 as it exits.
	Measure bool
	// HeapLimit is the most bytes that the heap may take; to Build.Link, zero is DefaultHeapLimit.
	HeapLimit int64
	// StressCollector makes the program collect very often, and poison what it frees.
	StressCollector bool
	// SharesCore is for a program that takes turns with others on one core. It starts when file
	// descriptor 4 ends, and its Measurement has processor time instead of the wall clock's.
	SharesCore bool
	// Live gives a .NET program its environment and true random numbers, and lets it change files.
	// Otherwise its changes stay in its own memory, and every run is the same.
	Live bool
	// Steady gives the program clocks that only count its readings, and a collector that it cannot observe.
	Steady bool
	// OnlySSE2 makes the routines that move and search memory run as on a processor without AVX2.
	OnlySSE2 bool
}

type linker struct {
	*Image
	addresses  []int // by number
	ownData    map[*amd64.Object]int
	order      []*amd64.Object
	text, data []byte
	frames     []byte // .eh_frame, which follows the text
	framesBase int
	dataBase   int
	end        int // of the zeroed data that follows
	stored     []placed
	symbols    []symbol // empty in a measured program, which nobody reads
	measured   bool
	// roots and leaves are as in runtime.Settings.
	roots, leaves runtime.Range
}

type placed struct {
	data *ir.Data
	at   int
}

// Link writes the executable. The same image and options always give the same bytes.
func (img *Image) Link(o Options) ([]byte, error) {
	l := &linker{Image: img, measured: o.Measure, addresses: make([]int, img.definitions+1), ownData: map[*amd64.Object]int{}}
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
	l.writeSettings(o)
	return l.writeELF(l.addressOf(img.objects[0])), nil
}

func (l *linker) addressOf(sym ir.Symbol) int { return l.addresses[l.numbers[sym]] }

func (l *linker) setAddress(sym ir.Symbol, address int) { l.addresses[l.numbers[sym]] = address }

func (l *linker) list(s symbol) {
	if !l.measured {
		l.symbols = append(l.symbols, s)
	}
}

func alignUp(n, to int) int { return (n + to - 1) &^ (to - 1) }

// A drawn is a function, and the number from which a shuffled layout takes its rank and its offset.
type drawn struct {
	object *amd64.Object
	draw   uint64
}

// shuffled draws from each function's name. So under one seed two builds of a program lie as alike as they can,
// and what the layout does to their times cancels in the ratio.
func shuffled(objects []*amd64.Object, seed uint64) []drawn {
	order := make([]drawn, len(objects))
	for i, o := range objects {
		order[i].object = o
		if seed != 0 {
			order[i].draw = rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(o.Name)))).Uint64()
		}
	}
	slices.SortStableFunc(order, func(a, b drawn) int { return cmp.Compare(a.draw, b.draw) })
	return order
}

func (l *linker) placeCode(shuffle uint64) {
	room := 0
	for _, o := range l.objects {
		room += shuffledSpan + len(o.Code)
	}
	l.text = make([]byte, 0, room)
	for _, d := range shuffled(l.objects, shuffle) {
		o := d.object
		l.order = append(l.order, o)
		start := alignUp(len(l.text), amd64.FuncAlign)
		if shuffle != 0 {
			offset := int(d.draw%shuffledSpan) &^ (amd64.FuncAlign - 1)
			start += (offset - start) & (shuffledSpan - 1)
		}
		const int3 = 0xCC
		l.text = append(append(l.text, bytes.Repeat([]byte{int3}, start-len(l.text))...), o.Code...)
		l.setAddress(o, amd64.TextBase+start)
		l.list(symbol{o.Name, l.addressOf(o), len(o.Code), textSection})
	}
	if !l.measured {
		l.frames = l.ehFrame()
	}
	l.framesBase = alignUp(amd64.TextBase+len(l.text), 8)
	l.dataBase = alignUp(l.framesBase+len(l.frames), pageSize)
}

func (l *linker) writeSettings(o Options) {
	settings := runtime.Settings{
		MainReturns: l.mainReturns, Measure: o.Measure, SharesCore: o.SharesCore, Stress: o.StressCollector, Traces: l.needsTraces,
		Live: o.Live, Steady: o.Steady, OnlySSE2: o.OnlySSE2,
		HeapLimit: o.HeapLimit, Functions: len(l.order), Roots: l.roots, Leaves: l.leaves,
	}
	for _, object := range l.objects {
		settings.LargestFrame = max(settings.LargestFrame, object.FrameBytes)
	}
	words := settings.Words()
	for _, d := range runtime.Native().Data {
		word, isSetting := words[d.Name]
		if isSetting && l.numbers[d] != 0 {
			binary.LittleEndian.PutUint64(l.data[l.addressOf(d)-l.dataBase:], uint64(word))
		}
	}
}

func (l *linker) relocate(o *amd64.Object) {
	for _, r := range o.Relocs {
		field, value := l.addressOf(o)+int(r.Offset), int(r.Addend(o))
		switch r.Kind {
		case amd64.Address:
			value += l.addressOf(r.Sym)
		case amd64.Relative:
			value += l.addressOf(r.Sym) - (field + 4)
		case amd64.OwnCode:
			value += l.addressOf(o)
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
