package link

import (
	"encoding/binary"
	"maps"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// This file fills each type's System.Type object, whose fields corelib/src/Internal/Runtime.cs describes.

func (p *program) recordWriter(t *types.Type) objectWriter {
	return objectWriter{p, p.typeType, p.Records[t]}
}

func (p *program) fillRecord(t *types.Type) {
	p.workOn(t.String(), t.Def)
	w := p.newObject(p.finder.TypeClass(), p.Records[t])
	lazy := p.lazyClass(p.typeType)
	lazy.records = append(lazy.records, lazyRecord{w, func(w objectWriter, field string) { w.fillLazily(t, field) }})
	w.setText("name", t.ShortName())
	w.setText("fullName", t.FullName())
	w.setInt("traits", traits(t))
	w.setInt("code", typeCode(t))
	if base := t.Base(); base != nil && !base.IsOpen() {
		w.setType("baseType", base)
	}
	switch {
	case t.IsGenericDefinition():
		return
	case t.Elem != nil:
		w.setType("element", t.Elem)
		w.setInt("rank", t.Rank)
	case t.IsEnum():
		w.setType("element", t.Underlying())
		w.setEnumMembers(t)
	case t.IsNullable():
		w.setType("element", t.Args[0])
	}
	if t.Def != nil {
		p.unlessUnloadable(func() { w.setInt("size", t.InstanceSize()-types.HeaderSize) })
	}
}

func (w objectWriter) fillLazily(t *types.Type, field string) {
	switch {
	case field == "details":
		w.setAddress(field, w.typeRecord(t))
	case field == "leaves" && t == w.typeType: // once for the program
		follow(w.program, &w.Instances, w.setLeaves)
	}
}

func (w objectWriter) setEnumMembers(t *types.Type) {
	var names []*ir.Data
	var values []byte
	for _, f := range t.Fields() {
		if literal, isLiteral := f.Literal(); isLiteral {
			var word [8]byte
			copy(word[:], literal)
			names = append(names, w.Text(f.Name))
			values = append(values, word[:]...)
		}
	}
	w.setList("enumNames", names)
	w.setBytes("enumValues", values)
	w.setInt("enumCount", len(names))
}

// leafSize is that of Internal.Leaf: an offset, a TypeCode and a type.
const leafSize = 16

// setLeaves describes a boxed struct for ValueType's Equals and GetHashCode, unless it overrides both.
func (p *program) setLeaves(c *symbols.Class) {
	if t := c.Typ; t.Kind == types.Struct && (!p.overrides(t, "Equals", 1) || !p.overrides(t, "GetHashCode", 0)) {
		leaves := p.NewData(t.String()+"$leaves", 0)
		p.appendLeaves(leaves, t, 0)
		if w := p.recordWriter(t); leaves.Size > 0 {
			w.setAddress("leaves", leaves)
			w.setInt("leafCount", leaves.Size/leafSize)
		}
	}
}

func (p *program) overrides(t *types.Type, method string, params int) bool {
	found := t.Resolve(p.Types.Primitive(types.Object).Method(method, params))
	return found != nil && found.Owner == t
}

// appendLeaves goes into the structs in t, except those that say themselves what is equal.
func (p *program) appendLeaves(leaves *ir.Data, t *types.Type, base int) {
	for _, f := range t.InstanceFields() {
		p.Spend(1)
		typ, offset := f.Type(), base+f.Offset()
		code := typeCode(typ)
		switch {
		case typ.Kind == types.Struct && !p.overrides(typ, "Equals", 1):
			p.appendLeaves(leaves, typ, offset)
			continue
		case typ.Kind == types.Struct:
			p.Instantiate(typ.Boxed())
			leaves.Relocs = append(leaves.Relocs, ir.Reloc{Offset: leaves.Size + 8, Sym: p.Record(typ)})
		case typ.IsReference():
			code = objectCode
		case code == objectCode:
			code = typeCode(p.Types.Primitive(types.Int64))
		}
		leaves.Bytes = binary.LittleEndian.AppendUint32(leaves.Bytes, uint32(offset))
		leaves.Bytes = binary.LittleEndian.AppendUint32(leaves.Bytes, uint32(code))
		leaves.Bytes = binary.LittleEndian.AppendUint64(leaves.Bytes, 0)
		leaves.Size += leafSize
	}
}

// The values of System.TypeCode that do not follow from the codes in signatures.
const objectCode, stringCode = 1, 18

func typeCode(t *types.Type) int {
	switch {
	case t.Code >= types.Boolean && t.Code <= types.Double:
		return int(t.Code) + 1
	case t.Code == types.String:
		return stringCode
	}
	return objectCode
}

// traits is an Internal.TypeTraits.
func traits(t *types.Type) (bits int) {
	for i, has := range []bool{
		t.IsValue() || t.Kind == types.Nothing, t.IsInterface(), t.IsEnum(), t.IsEnum() && t.Def.HasAttribute("FlagsAttribute"),
		t.IsAbstract(), t.IsSealed(), len(t.Args) > 0 || t.IsGenericDefinition(), t.IsNullable(),
		t.Kind == types.Vector, t.Kind == types.Pointer, t.Kind == types.ByRef, t.IsGenericDefinition(), t.IsByRefLike(),
	} {
		if has {
			bits |= 1 << i
		}
	}
	return bits
}

// relateRecords fills the fields that depend on the whole program. Only types with a record can be asked about.
func (p *program) relateRecords() {
	targets := map[*types.Def][]*types.Type{} // arrays have no definition, so they are under nil
	for _, t := range p.Described {
		if t.IsInterface() || t.IsArray() || len(t.Args) > 0 && t.IsDelegate() {
			targets[t.Def] = append(targets[t.Def], t)
		}
	}
	for _, t := range p.Described {
		w := p.recordWriter(t)
		var reached []*ir.Data
		for _, def := range t.Ancestry() {
			p.Spend(len(targets[def]) / symbols.PairsPerValue)
			for _, target := range targets[def] {
				if t != target && t.IsA(target) {
					reached = append(reached, p.Records[target])
				}
			}
		}
		w.setList("interfaces", reached)
		w.setInt("interfaceCount", len(reached))
		if c := p.Classes[t]; c != nil && c.Instantiated {
			w.setAddress("classPointer", &c.Class)
			if t.Kind == types.Vector {
				p.recordWriter(t.Elem).setAddress("arrayType", p.Records[t])
			}
		}
	}
}

// instantiateBoxedByLibrary makes boxes possible for the elements of arrays and for enums, if the
// program reaches the library code that boxes values whose type it learns at run time.
func (p *program) instantiateBoxedByLibrary() (added bool) {
	if p.Funcs[p.Types.Named("Internal", "Raw").Of().Method("Box", 2)] == nil {
		return false
	}
	known := len(p.Instances)
	for _, t := range p.Described {
		if t.IsEnum() && !t.IsGenericDefinition() {
			p.allowBoxes(t)
			p.allowBoxes(t.Underlying())
		} else if t.IsArray() {
			p.allowBoxes(t.Elem)
		}
	}
	return len(p.Instances) > known
}

// allowBoxes lets the library box values of type t.
func (p *program) allowBoxes(t *types.Type) {
	if t.IsValue() && !t.IsByRefLike() {
		p.unlessUnloadable(func() { p.Instantiate(t.Boxed()) })
	}
}

// LiteralList is what String.Intern starts from: all literals, and then a null.
func (p *program) LiteralList() *ir.Data {
	if p.interned == nil {
		p.interned = p.NewData("str.all", 0)
		p.late = append(p.late, func() {
			literals := each(slices.Sorted(maps.Keys(p.Literals)), func(text string) *ir.Data { return p.Literals[text] })
			appendAddresses(p.interned, append(literals, nil))
		})
	}
	return p.interned
}
