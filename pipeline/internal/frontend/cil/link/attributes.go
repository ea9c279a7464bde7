package link

import (
	"encoding/binary"
	"math"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// setAttributes lists those of parent, which may be 0. It belongs to the type owner, or to none if it is an assembly.
func (w objectWriter) setAttributes(module *types.Module, parent meta.Token, owner *types.Type) {
	var records []*ir.Data
	if parent != 0 {
		for _, attribute := range module.Attributes(parent) {
			// One whose assembly is absent is left out, as a trimmed program's would be.
			if constructor := module.Method(attribute.Constructor, types.Context{}); constructor.Module != nil {
				records = append(records, w.attributeRecord(attributeReader{w.program, module, attribute.Arguments}, constructor, owner))
			}
		}
	}
	w.setArray("attributes", records)
}

func (p *program) attributeRecord(r attributeReader, constructor *types.Method, owner *types.Type) *ir.Data {
	class := constructor.Owner
	var arguments, named []*ir.Data
	var tried, readable bool
	read := func() bool {
		if !tried && (owner == nil || p.isReflected[owner] || p.isOwn(owner) || class.Def.Is("System", "AttributeUsageAttribute")) {
			tried = true
			readable = bail.Run(func() { arguments, named = r.all(constructor) }) == nil
		}
		return readable
	}
	return p.newRecord("AttributeRecord", class.String(), func(w objectWriter, field string) {
		switch {
		case field == "type":
			w.setType(field, class)
		case !read():
		case field == "construct":
			w.setAddress(field, p.thunk(constructor))
		case field == "constructor":
			p.Reflect(class)
			w.setAddress(field, p.MethodRecord(constructor))
		case field == "arguments":
			w.setArray(field, arguments)
		case field == "named":
			w.setArray(field, named)
		}
	})
}

// constant is the literal or the default of a variable of type typ, as an object. It is nil for null, and if there is none.
func (p *program) constant(module *types.Module, parent meta.Token, typ *types.Type) *ir.Data {
	code, value := module.Constant(parent)
	switch typ = typ.Referent().Boxed(); {
	case types.Element(code) == types.String:
		return p.Literal(value)
	case types.Element(code) < types.Boolean || types.Element(code) > types.Double:
		return nil
	case typ.IsEnum():
		return p.box(typ, value)
	}
	return p.box(p.Types.Primitive(types.Element(code)), value)
}

func (p *program) box(typ *types.Type, value []byte) *ir.Data {
	data := p.newObject(typ, p.NewData(typ.String()+"$box", 0)).data
	copy(data.Bytes[types.HeaderSize:], value)
	return data
}

// attributeReader turns the arguments of a custom attribute into objects in static data (II.23.3).
type attributeReader struct {
	p      *program
	module *types.Module
	meta.Reader
}

// The codes that only attributes have.
const codeVector, codeType, codeBoxed, codeField, codeEnum, nullText = 0x1D, 0x50, 0x51, 0x53, 0x55, 0xFF

func (r *attributeReader) all(constructor *types.Method) (arguments, named []*ir.Data) {
	if r.Len() == 0 {
		return nil, nil
	}
	r.Skip(2)
	for _, typ := range constructor.Signature().Params {
		arguments = append(arguments, r.value(typ, 0))
	}
	for range r.U16() {
		named = append(named, r.named(constructor.Owner))
	}
	return arguments, named
}

func (r *attributeReader) named(class *types.Type) *ir.Data {
	isField := r.U8() == codeField
	typ := r.encodedType(0)
	name, _ := r.text()
	value := r.value(typ, 0)
	var setter *types.Method
	for base := class; base != nil && setter == nil && !isField; base = base.Base() {
		setter = base.Method("set_"+name, 1)
	}
	f := class.Field(name)
	if setter == nil && (f == nil || !isField) {
		bail.Out("%v has no %s", class, name)
	}
	return r.p.newRecord("NamedRecord", class.String()+"."+name, func(w objectWriter, field string) {
		switch {
		case field == "name":
			w.setText(field, name)
		case field == "value":
			w.setData(field, value)
		case field == "setter" && !isField:
			w.setAddress(field, w.thunk(setter))
		case field == "field" && isField:
			w.setAddress(field, w.fieldRecord(f.Owner, f.Token()))
		}
	})
}

func (r *attributeReader) text() (text string, isNull bool) {
	if ahead := r.Reader; ahead.U8() == nullText {
		r.Skip(1)
		return "", true
	}
	return string(r.Bytes(r.Compressed())), false
}

// maxValueDepth bounds the arrays and boxes within one another.
const maxValueDepth = 16

func (r *attributeReader) value(typ *types.Type, depth int) *ir.Data {
	switch {
	case depth > maxValueDepth:
		bail.Out("an attribute's argument is nested too deeply")
	case typ.Kind == types.Scalar:
		return r.p.box(typ, r.Bytes(typ.Size()))
	case typ.Kind == types.Vector:
		return r.array(typ, depth)
	case typ.Code == types.Object:
		return r.value(r.encodedType(depth), depth+1)
	case typ.Code != types.String && typ != r.p.typeType:
		bail.Out("an attribute cannot take a %v", typ)
	}
	text, isNull := r.text()
	switch {
	case isNull:
		return nil
	case typ.Code == types.String:
		return r.p.Text(text)
	}
	named := r.typeNamed(text)
	if r.p.finder.IsOwn(r.module) {
		r.p.Reflect(named)
	}
	return r.p.Record(named)
}

func (r *attributeReader) array(typ *types.Type, depth int) *ir.Data {
	count := r.U32()
	if count == math.MaxUint32 {
		return nil
	}
	array := r.p.newArray(typ, typ.String()+"$argument")
	if typ.Elem.Kind == types.Scalar {
		array.Bytes = append(array.Bytes, r.Bytes(int(count)*typ.Elem.Size())...)
		array.Size = len(array.Bytes)
		binary.LittleEndian.PutUint32(array.Bytes[ir.LengthOffset:], count)
		return array
	}
	for range count {
		appendElements(array, []*ir.Data{r.value(typ.Elem, depth+1)})
	}
	return array
}

func (r *attributeReader) encodedType(depth int) *types.Type {
	switch code := r.U8(); {
	case code == codeVector && depth < maxValueDepth:
		return r.encodedType(depth + 1).VectorOf()
	case code == codeType:
		return r.p.typeType
	case code == codeBoxed:
		return r.p.Types.Primitive(types.Object)
	case code == codeEnum:
		name, _ := r.text()
		return r.typeNamed(name)
	case types.Element(code) >= types.Boolean && types.Element(code) <= types.String:
		return r.p.Types.Primitive(types.Element(code))
	}
	bail.Out("damaged metadata: an attribute's argument has no type")
	return nil
}

// typeNamed reads a name such as A.B+C`1[[System.Int32, mscorlib]][], Library, Version=1.0.
func (r *attributeReader) typeNamed(text string) *types.Type {
	parts := splitOutsideBrackets(text)
	assembly := ""
	if len(parts) > 1 {
		assembly = strings.TrimSpace(parts[1])
	}
	name, suffix := parts[0], ""
	if at := strings.IndexAny(name, "[*"); at >= 0 {
		name, suffix = name[:at], name[at:]
	}
	t := r.module.DefNamed(assembly, strings.TrimSpace(name)).Of()
	for suffix != "" && t.Kind != types.Opaque {
		t, suffix = r.applySuffix(t, suffix)
	}
	if t.Kind == types.Opaque {
		bail.Out("there is no type %s", text)
	}
	return t
}

// applySuffix uses the first *, rank or list of arguments.
func (r *attributeReader) applySuffix(t *types.Type, suffix string) (_ *types.Type, rest string) {
	if suffix[0] == '*' {
		return t.PointerTo(), suffix[1:]
	}
	end, depth := 0, 0
	for ; end == 0 || depth > 0 && end < len(suffix); end++ {
		depth += bracket(suffix[end])
	}
	inside := strings.TrimSuffix(suffix[1:end], "]")
	switch {
	case inside == "":
		return t.VectorOf(), suffix[end:]
	case strings.Trim(inside, ",*") == "":
		return t.ArrayOf(1 + strings.Count(inside, ",")), suffix[end:]
	}
	var args []*types.Type
	for _, arg := range splitOutsideBrackets(inside) {
		if strings.HasPrefix(arg, "[") {
			arg = strings.TrimSuffix(arg[1:], "]")
		}
		args = append(args, r.typeNamed(arg))
	}
	if t.Def == nil {
		bail.Out("damaged metadata: %v takes no type arguments", t)
	}
	return t.Def.Of(args...), suffix[end:]
}

func bracket(c byte) int { return map[byte]int{'[': 1, ']': -1}[c] }

func splitOutsideBrackets(text string) (parts []string) {
	start, depth := 0, 0
	for i := range len(text) {
		if depth += bracket(text[i]); text[i] == ',' && depth == 0 {
			parts = append(parts, text[start:i])
			start = i + 1
		}
	}
	return append(parts, text[start:])
}
