package link

import (
	"encoding/binary"

	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// recordFields are those of System.Type that the importer fills, and nothing changes.
var recordFields = map[string]bool{
	"name": true, "fullName": true, "baseType": true, "element": true, "interfaces": true, "enumNames": true,
	"enumValues": true, "leaves": true, "classPointer": true, "interfaceCount": true, "enumCount": true,
	"leafCount": true, "size": true, "rank": true, "traits": true, "code": true, "arrayType": true,
	"assembly": true, "definition": true, "arguments": true, "attributes": true, "memberAttributes": true,
}

// objectWriter fills an object in static data.
type objectWriter struct {
	*program
	layout *types.Type
	data   *ir.Data
}

// newObject makes data an object of a class, with all its fields zero.
func (p *program) newObject(class *types.Type, data *ir.Data) objectWriter {
	c := p.Instantiate(class)
	data.Size = c.Size
	data.Bytes = make([]byte, c.Size)
	data.Relocs = []ir.Reloc{{Sym: c}}
	return objectWriter{p, class, data}
}

// recordWriter fills the System.Type object of one type.
type recordWriter struct {
	objectWriter
	t *types.Type
}

func (p *program) recordWriter(t *types.Type) recordWriter {
	return recordWriter{objectWriter{p, p.typeType, p.Records[t]}, t}
}

func (w objectWriter) setInt(field string, n int) {
	binary.LittleEndian.PutUint32(w.data.Bytes[w.layout.Field(field).Offset():], uint32(n))
}

func (w objectWriter) setAddress(field string, sym ir.Symbol) {
	w.data.Relocs = append(w.data.Relocs, ir.Reloc{Offset: w.layout.Field(field).Offset(), Sym: sym})
}

// setList points field at a new array of addresses, and returns it. An empty one is nil.
func (w objectWriter) setList(field string, symbols []ir.Symbol) *ir.Data {
	if len(symbols) == 0 {
		return nil
	}
	list := w.NewData(w.data.Name+"."+field, 8*len(symbols))
	for i, sym := range symbols {
		list.Relocs = append(list.Relocs, ir.Reloc{Offset: 8 * i, Sym: sym})
	}
	w.setAddress(field, list)
	return list
}

func (w objectWriter) setBytes(field string, contents []byte) {
	if len(contents) > 0 {
		data := w.NewData(w.data.Name+"."+field, len(contents))
		data.Bytes = contents
		w.setAddress(field, data)
	}
}

func (p *program) fillRecord(t *types.Type) {
	p.workOn(t.String(), t.Def)
	w := recordWriter{p.newObject(p.typeType, p.Records[t]), t}
	w.setAddress("name", p.Text(t.ShortName()))
	w.setAddress("fullName", p.Text(t.FullName()))
	if t.IsGenericDefinition() {
		w.setInt("traits", traits(t))
		w.setInt("code", objectCode)
		return
	}
	if base := t.Base(); base != nil {
		w.setAddress("baseType", p.Record(base))
	}
	switch {
	case t.Elem != nil:
		w.setAddress("element", p.Record(t.Elem))
		w.setInt("rank", t.Rank)
	case t.IsEnum():
		w.setAddress("element", p.Record(t.Underlying()))
		w.setMembers()
	case t.IsNullable():
		w.setAddress("element", p.Record(t.Args[0]))
	}
	if t.IsValue() {
		leaves := w.appendLeaves(nil, t, 0)
		w.setBytes("leaves", leaves)
		w.setInt("leafCount", len(leaves)/leafSize)
	}
	if t.Def != nil {
		w.setInt("size", t.InstanceSize()-types.HeaderSize)
	}
	w.setInt("traits", traits(t))
	w.setInt("code", typeCode(t))
}

func (w recordWriter) setMembers() {
	var names []ir.Symbol
	var values []byte
	for _, f := range w.t.Fields() {
		if literal, isLiteral := f.Literal(); isLiteral {
			var word [8]byte
			copy(word[:], literal)
			value, spare := binary.LittleEndian.Uint64(word[:]), 64-8*w.t.Size()
			if code := w.t.Code; code == types.SByte || code == types.Int16 || code == types.Int32 {
				value = uint64(int64(value) << spare >> spare)
			}
			names, values = append(names, w.Text(f.Name)), binary.LittleEndian.AppendUint64(values, value)
		}
	}
	w.setList("enumNames", names)
	w.setBytes("enumValues", values)
	w.setInt("enumCount", len(names))
}

// leafSize is that of Internal.Leaf: an offset and a TypeCode.
const leafSize = 8

func (w recordWriter) appendLeaves(leaves []byte, t *types.Type, offset int) []byte {
	if w.Spend(1); t.Kind != types.Struct {
		code := typeCode(t)
		if t.IsReference() {
			code = objectCode
		} else if code == objectCode {
			code = typeCode(w.Types.Primitive(types.Int64))
		}
		return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(leaves, uint32(offset)), uint32(code))
	}
	for _, f := range t.Fields() {
		if !f.IsStatic() {
			leaves = w.appendLeaves(leaves, f.Type(), offset+f.Offset())
		}
	}
	return leaves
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
		t.IsValue(), t.IsInterface(), t.IsEnum(), t.IsEnum() && t.Def.HasAttribute("FlagsAttribute"),
		t.IsAbstract(), t.IsSealed(), len(t.Args) > 0 || t.IsGenericDefinition(), t.IsNullable(),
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
		if t.IsGenericDefinition() {
			continue
		}
		w := p.recordWriter(t)
		var reached []ir.Symbol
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
			if t.IsArray() && t == t.Elem.VectorOf() {
				p.recordWriter(t.Elem).setAddress("arrayType", p.Records[t])
			}
		}
	}
}
