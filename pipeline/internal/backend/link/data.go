package link

import (
	"encoding/binary"
	"slices"

	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// placeData keeps the program's own data together, because the collector reads it all:
//
//	in the file  the runtime's data, classes, tables; from a new page, the program's data
//	zeroed       the program's data, the runtime's
//
// So the order of the code moves no datum within its page.
func (l *linker) placeData() {
	var programs, runtimes []*ir.Data
	l.data = make([]byte, 0, l.usualDataBytes())
	for _, d := range l.Image.data {
		switch {
		case d == runtime.SiteIndex || d == runtime.SiteRecords || d == runtime.FunctionNames:
		case slices.Contains(runtime.Native().Data, d):
			runtimes = append(runtimes, d)
		default:
			programs = append(programs, d)
		}
	}
	l.placeFilled(runtimes)
	l.placeClasses()
	for _, o := range l.objects {
		l.ownData[o] = l.store(o.Data, len(o.Data))
	}
	l.placeSites()
	if l.numbers[runtime.FunctionNames] != 0 {
		l.placeFunctionNames()
	}
	l.store(nil, alignUp(l.next(), pageSize)-l.next())

	l.roots.Start = l.next()
	l.placeFilled(programs)
	l.end = l.next()
	l.placeZeroed(programs)
	l.roots.End = l.end
	l.placeZeroed(runtimes)
}

// usualDataBytes is room for nearly all of the data, so that it is seldom moved while it grows.
func (l *linker) usualDataBytes() int {
	const runtimeBytes, bytesPerObject = 32 << 10, 256
	size := runtimeBytes + bytesPerObject*len(l.objects) + len(l.classes)*len(l.tested)
	for _, d := range l.Image.data {
		if !isZeroed(d) {
			size += alignUp(d.Size, 8)
		}
	}
	return size
}

// next is the address of what is stored next.
func (l *linker) next() int { return l.dataBase + len(l.data) }

// store adds size bytes that start with contents, and returns their address.
func (l *linker) store(contents []byte, size int) int {
	at := l.next()
	l.data = append(l.data, contents...)
	l.data = append(l.data, make([]byte, alignUp(size, 8)-len(contents))...)
	return at
}

func (l *linker) storeData(d *ir.Data) int {
	at := l.store(d.Bytes, max(d.Size, 1))
	l.stored = append(l.stored, placed{d, at})
	l.list(symbol{d.Name, at, d.Size, dataSection})
	return at
}

func isZeroed(d *ir.Data) bool { return len(d.Bytes) == 0 && len(d.Relocs) == 0 }

func (l *linker) placeFilled(data []*ir.Data) {
	for _, d := range data {
		if !isZeroed(d) {
			l.setAddress(d, l.storeData(d))
		}
	}
}

func (l *linker) placeZeroed(data []*ir.Data) {
	for _, d := range data {
		if isZeroed(d) {
			l.setAddress(d, l.end)
			l.list(symbol{d.Name, l.end, d.Size, bssSection})
			l.end += alignUp(max(d.Size, 1), 8)
		}
	}
}

// placeClasses puts first the arrays whose elements are too small to be references, so that the
// collector knows them by one comparison.
func (l *linker) placeClasses() {
	place := func(leaves bool) {
		for i, class := range l.classes {
			if isLeaf := class.ElemSize > 0 && class.ElemSize < ir.Ref.Size(); isLeaf == leaves {
				d, origin := l.describe(l.Image, i)
				l.setAddress(class, l.storeData(d)+origin)
			}
		}
	}
	l.leaves.Start = l.next()
	place(true)
	l.leaves.End = l.next()
	place(false)
}

// placeSites writes the two tables that the stub rt.find_record reads.
func (l *linker) placeSites() {
	bitmaps := make([]uint32, len(l.text)/32+1)
	before := make([]uint32, len(bitmaps)+1)
	var index, records []byte
	for _, o := range l.order {
		for _, site := range o.Sites {
			offset, record := l.addressOf(o)-amd64.TextBase+int(site.Return), 0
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
	l.setAddress(runtime.SiteRecords, l.store(records, len(records)))
	l.setAddress(runtime.SiteIndex, l.store(index, len(index)))
}

// placeFunctionNames writes the table that rt.frame_name reads.
func (l *linker) placeFunctionNames() {
	var table []byte
	for _, o := range l.order {
		name := l.store([]byte(o.Name), len(o.Name)+1)
		table = binary.LittleEndian.AppendUint32(table, uint32(l.addressOf(o)))
		table = binary.LittleEndian.AppendUint32(table, uint32(name))
	}
	l.setAddress(runtime.FunctionNames, l.store(table, len(table)))
}
