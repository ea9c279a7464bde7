package meta

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
)

type table struct {
	rows, rowSize int
	data          []byte
	// starts holds each column's offset in a row, and then the end of the last.
	starts [10]uint8
}

const hasExtraData = 0x40

func (a *Assembly) readTables(r *Reader) {
	r.Skip(6)
	wideHeaps := r.U8()
	r.Skip(1)
	present := r.U64()
	r.Skip(8)
	for t := range Table(64) {
		if present>>t&1 == 0 {
			continue
		}
		rows := int(r.U32())
		if t >= tableCount || rows > maxRow {
			bail.Out("damaged metadata: table %#x with %d rows", uint8(t), rows)
		}
		a.tables[t].rows = rows
	}
	if wideHeaps&hasExtraData != 0 {
		r.Skip(4)
	}
	if a.Rows(fieldPtr)+a.Rows(methodPtr) > 0 {
		bail.Out("edit-and-continue metadata is not supported")
	}
	for t, columns := range schema {
		table := &a.tables[t]
		for i, column := range columns {
			table.rowSize += a.width(column, wideHeaps)
			table.starts[i+1] = uint8(table.rowSize)
		}
		table.data = r.Bytes(table.rows * table.rowSize)
	}
}

func (a *Assembly) width(f *format, wideHeaps byte) int {
	if f.width != 0 {
		return f.width
	}
	wide := wideHeaps&f.heapBit != 0
	for _, t := range f.targets {
		wide = wide || t != unusedTag && a.Rows(t) >= 1<<(16-f.tagBits())
	}
	if wide {
		return 4
	}
	return 2
}

func (f *format) tagBits() int { return bits.Len(uint(len(f.targets) - 1)) }

func decodeIndex(f *format, coded int) Token {
	tag, row := coded&(1<<f.tagBits()-1), coded>>f.tagBits()
	if tag >= len(f.targets) || row > maxRow {
		bail.Out("damaged metadata: %#x is not an index", coded)
	}
	return f.targets[tag].Token(row)
}

// Rows is the length of a table.
func (a *Assembly) Rows(t Table) int { return a.tables[t].rows }

// Check returns the row of token, which must exist and be in table t.
func (a *Assembly) Check(token Token, t Table) int {
	if token.Table() != t || token.Row() == 0 || token.Row() > a.Rows(t) {
		bail.Out("damaged metadata: token %v names no row of table %#02x", token, uint8(t))
	}
	return token.Row()
}

// Int reads a column as a number.
func (a *Assembly) Int(c Column, row int) int {
	t := &a.tables[c>>8]
	if row < 1 || row > t.rows {
		bail.Out("damaged metadata: table %#02x has no row %d", uint8(c>>8), row)
	}
	start, wide := t.column(c)
	return cell(t.data[(row-1)*t.rowSize+start:], wide)
}

func (t *table) column(c Column) (start int, wide bool) {
	i := c & 0xFF
	return int(t.starts[i]), t.starts[i+1]-t.starts[i] == 4
}

func cell(data []byte, wide bool) int {
	if wide {
		return int(binary.LittleEndian.Uint32(data))
	}
	return int(binary.LittleEndian.Uint16(data))
}

// Ref reads a column that points at another row.
func (a *Assembly) Ref(c Column, row int) Token {
	return decodeIndex(schema[c>>8][c&0xFF], a.Int(c, row))
}

// Find gives the rows [first, end) in which c, the column that its table is sorted by, names key.
func (a *Assembly) Find(c Column, key Token) (first, end int) {
	f, rows := schema[c>>8][c&0xFF], a.tables[c>>8].rows
	coded := key.Row()<<f.tagBits() | slices.Index(f.targets, key.Table())
	first = 1 + a.countBelow(c, coded)
	for end = first; end <= rows && a.Int(c, end) == coded; {
		end++
	}
	return first, end
}

// countBelow is how many rows hold less than n in c, the column that its table is sorted by.
func (a *Assembly) countBelow(c Column, n int) int {
	t := &a.tables[c>>8]
	start, wide := t.column(c)
	low, high := 0, t.rows
	for low < high {
		if middle := (low + high) / 2; cell(t.data[middle*t.rowSize+start:], wide) < n {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// FindOne is the first row that Find gives, or 0.
func (a *Assembly) FindOne(c Column, key Token) int {
	if first, end := a.Find(c, key); first < end {
		return first
	}
	return 0
}

// Members gives the rows [first, end) of a list, such as a type's TypeFields or TypeMethods.
func (a *Assembly) Members(c Column, typeRow int) (first, end int) {
	limit := a.Rows(schema[c>>8][c&0xFF].targets[0]) + 1
	first, end = a.Int(c, typeRow), limit
	if typeRow < a.Rows(Table(c>>8)) {
		end = a.Int(c, typeRow+1)
	}
	if first < 1 || first > end || end > limit {
		bail.Out("damaged metadata: the members of type %d are out of order", typeRow)
	}
	return first, end
}

// Owner is the row of the type whose TypeFields or TypeMethods hold a member.
func (a *Assembly) Owner(c Column, memberRow int) int {
	owner := a.countBelow(c, memberRow+1)
	if first, end := a.Members(c, owner); memberRow < first || memberRow >= end {
		bail.Out("damaged metadata: member %d belongs to no type", memberRow)
	}
	return owner
}

// Attribute finds the custom attribute of parent whose class has the given simple name, and
// reads its arguments.
func (a *Assembly) Attribute(parent Token, name string) (arguments Reader, found bool) {
	for row, end := a.Find(attributeParent, parent); row < end; row++ {
		if a.constructs(a.Ref(attributeConstructor, row), name) {
			return a.Blob(attributeValue, row), true
		}
	}
	return Reader{}, false
}

func (a *Assembly) constructs(constructor Token, name string) bool {
	if constructor.Table() == MethodDef {
		return a.StringIs(TypeName, a.Owner(TypeMethods, constructor.Row()), name)
	}
	class := a.Ref(MemberParent, a.Check(constructor, MemberRef))
	return class.Table() == TypeRef && a.StringIs(TypeRefName, class.Row(), name)
}

// typeName is the name of a type within the row of its enclosing type, or 0.
type typeName struct {
	outer           int
	namespace, name string
}

// FindType gives the TypeDef or ExportedType of a name, or 0. outer is the row of the enclosing type.
func (a *Assembly) FindType(outer int, namespace, name string) Token {
	a.indexOnce.Do(func() {
		if bail.Run(a.buildIndex) != nil {
			a.index = nil
		}
	})
	if a.index == nil {
		bail.Out("%s: damaged metadata: its type names cannot be read", a.File)
	}
	return a.index[typeName{outer, namespace, name}]
}

func (a *Assembly) buildIndex() {
	a.index = make(map[typeName]Token, a.Rows(TypeDef)+a.Rows(ExportedType))
	for row := 1; row <= a.Rows(ExportedType); row++ {
		if a.Ref(ExportedScope, row).Table() == AssemblyRef {
			a.index[typeName{0, a.String(exportedNamespace, row), a.String(exportedName, row)}] = ExportedType.Token(row)
		}
	}
	outer := make([]int, a.Rows(TypeDef)+1)
	for row := 1; row <= a.Rows(nestedClass); row++ {
		outer[a.Check(a.Ref(NestedInner, row), TypeDef)] = a.Int(NestedOuter, row)
	}
	for row := 1; row <= a.Rows(TypeDef); row++ {
		a.index[typeName{outer[row], a.String(TypeNamespace, row), a.String(TypeName, row)}] = TypeDef.Token(row)
	}
}
