package link

import (
	"encoding/binary"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// A program pays only for what it asks about itself. Each record starts as zeros, and a field of all the
// records of a class is filled once some code reads it. That may make more records, and reach more code.
type lazyRecords struct {
	classes []*lazyClass
	classOf map[*types.Type]*lazyClass
	// followers keep something in step with a list that still grows. Each reports whether it did anything.
	followers []func() bool
	// late holds what waits until nothing more is reached, and itself reaches nothing.
	late []func()
}

type lazyClass struct {
	records []lazyRecord
	fields  []demandedField
}

type demandedField struct {
	name   string
	filled int // the number of records that have it
}

type lazyRecord struct {
	objectWriter
	fill filler
}

// filler writes one field of one record.
type filler func(w objectWriter, field string)

// recordsNamespace holds the adapter's classes of records, in Records.cs.
const recordsNamespace = "Internal.Records"

func (p *program) lazyClass(t *types.Type) *lazyClass {
	if p.classOf[t] == nil {
		p.classOf[t] = &lazyClass{}
		p.classes = append(p.classes, p.classOf[t])
	}
	return p.classOf[t]
}

// newRecord makes an object of one of the adapter's classes of records.
func (p *program) newRecord(class, name string, fill filler) *ir.Data {
	p.Spend(1)
	typ := p.Types.Named(recordsNamespace, class).Of()
	w := p.newObject(typ, p.NewData(name+"$"+class, 0))
	c := p.lazyClass(typ)
	c.records = append(c.records, lazyRecord{w, fill})
	return w.data
}

func (p *program) Fills(f *types.Field) bool {
	isRecords := f.Owner == p.typeType && f.Name != "cache" || f.Owner.Def.Namespace == recordsNamespace && f.IsReadOnly()
	if !isRecords {
		return false
	}
	c := p.lazyClass(f.Owner)
	if !slices.ContainsFunc(c.fields, func(d demandedField) bool { return d.name == f.Name }) {
		c.fields = append(c.fields, demandedField{name: f.Name})
	}
	return true
}

// fillOnDemand reports whether it filled anything.
func (p *program) fillOnDemand() (filled bool) {
	p.workOn("the program's records", nil)
	for _, c := range p.classes {
		for i := range c.fields {
			field := c.fields[i]
			c.fields[i].filled = len(c.records)
			for _, r := range c.records[field.filled:] {
				r.fill(r.objectWriter, field.name)
				filled = true
			}
		}
	}
	// A follower may write to any type's record, so none runs before the new types have theirs.
	return filled || slices.ContainsFunc(p.followers, func(follow func() bool) bool { return follow() })
}

// follow calls visit for each item that list has or will have.
func follow[T any](p *program, list *[]T, visit func(T)) {
	done := 0
	p.followers = append(p.followers, func() bool {
		pending := (*list)[done:]
		done = len(*list)
		for _, item := range pending {
			visit(item)
		}
		return len(pending) > 0
	})
}

// objectWriter fills an object in static data.
type objectWriter struct {
	*program
	layout *types.Type
	data   *ir.Data
}

// newObject makes data an object of a class, or a box, with all its fields zero.
func (p *program) newObject(class *types.Type, data *ir.Data) objectWriter {
	c := p.Instantiate(class)
	data.Size = c.Size
	data.Bytes = make([]byte, c.Size)
	data.Relocs = []ir.Reloc{{Sym: c}}
	return objectWriter{p, class, data}
}

func (w objectWriter) setInt(field string, n int) {
	f := w.layout.Field(field)
	copy(w.data.Bytes[f.Offset():], binary.LittleEndian.AppendUint64(nil, uint64(n))[:f.Type().Size()])
}

func (w objectWriter) setFlag(field string, flag bool) {
	if flag {
		w.setInt(field, 1)
	}
}

// setData leaves the field null if data is nil.
func (w objectWriter) setData(field string, data *ir.Data) {
	if data != nil {
		w.setAddress(field, data)
	}
}

func (w objectWriter) setAddress(field string, sym ir.Symbol) {
	w.data.Relocs = append(w.data.Relocs, ir.Reloc{Offset: w.layout.Field(field).Offset(), Sym: sym})
}

func (w objectWriter) setText(field, text string) { w.setAddress(field, w.Text(text)) }

// setType leaves the field null if t is nil.
func (w objectWriter) setType(field string, t *types.Type) {
	if t != nil {
		w.setAddress(field, w.Record(t))
	}
}

// setList points a field of a pointer type at the addresses of items, unless there are none.
func (w objectWriter) setList(field string, items []*ir.Data) {
	if len(items) > 0 {
		list := w.NewData(w.data.Name+"."+field, 0)
		appendAddresses(list, items)
		w.setAddress(field, list)
	}
}

func (w objectWriter) setBytes(field string, contents []byte) {
	if len(contents) > 0 {
		data := w.NewData(w.data.Name+"."+field, len(contents))
		data.Bytes = contents
		w.setAddress(field, data)
	}
}

// setArray gives a field of an array type a new array of items.
func (w objectWriter) setArray(field string, items []*ir.Data) *ir.Data {
	array := w.newArray(w.layout.Field(field).Type(), w.data.Name+"."+field)
	appendElements(array, items)
	w.setAddress(field, array)
	return array
}

// newArray is empty.
func (p *program) newArray(typ *types.Type, name string) *ir.Data {
	return p.newObject(typ, p.NewData(name, 0)).data
}

// appendElements lengthens an array of references. An item may be nil.
func appendElements(array *ir.Data, items []*ir.Data) {
	appendAddresses(array, items)
	binary.LittleEndian.PutUint32(array.Bytes[ir.LengthOffset:], uint32((array.Size-ir.ElementsOffset)/ir.Ptr.Size()))
}

func appendAddresses(list *ir.Data, items []*ir.Data) {
	for _, item := range items {
		if item != nil {
			list.Relocs = append(list.Relocs, ir.Reloc{Offset: list.Size, Sym: item})
		}
		list.Size += ir.Ptr.Size()
	}
}

// each is the record of each item.
func each[T any](items []T, record func(T) *ir.Data) []*ir.Data {
	records := make([]*ir.Data, len(items))
	for i, item := range items {
		records[i] = record(item)
	}
	return records
}
