package link

import (
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// Were every member of every type to be had by reflection, each program that reflects would hold all of
// .NET. So only these types are reflected, which is to say that they have members and attributes that can be made:
//
//   - those of the program's own assemblies, and the types of their fields and properties;
//   - those that its own code names in a typeof, or as a type argument of a library's method;
//   - enums, primitives and string;
//   - the bases and the elements of all these.
//
// A library's method can be invoked if it is a public accessor or constructor, or if a literal of the program has its name.
type reflection struct {
	reflected   []*types.Type
	isReflected map[*types.Type]bool

	details    map[*types.Type]*ir.Data
	methods    map[*types.Method]*ir.Data
	fields     map[*types.Field]*ir.Data
	thunks     map[*types.Method]*ir.Data
	assemblies map[*types.Module]*ir.Data
	whole      *ir.Data
}

func newReflection() reflection {
	return reflection{
		isReflected: map[*types.Type]bool{}, details: map[*types.Type]*ir.Data{}, methods: map[*types.Method]*ir.Data{},
		fields: map[*types.Field]*ir.Data{}, thunks: map[*types.Method]*ir.Data{}, assemblies: map[*types.Module]*ir.Data{},
	}
}

// maxReflectedDepth ends the types that a generic type's own members would make ever deeper.
const maxReflectedDepth = 4

// heldRanks is the highest rank of the arrays of a reflected type that can be made although no code names them.
const heldRanks = 4

// Reflect makes t a reflected type.
func (p *program) Reflect(t *types.Type) {
	if t == nil || p.isReflected[t] || t.Depth() > maxReflectedDepth || t.IsOpen() || t.Kind == types.Opaque {
		return
	}
	p.isReflected[t] = true
	p.reflected = append(p.reflected, t)
	p.Reflect(t.Base())
	p.Reflect(t.Elem)
	for _, arg := range t.Args {
		p.Reflect(arg)
	}
}

func (p *program) isOwn(t *types.Type) bool { return t.Def != nil && p.finder.IsOwn(t.Def.Module) }

func (p *program) typeRecord(t *types.Type) *ir.Data {
	if p.isOwn(t) || t.Kind == types.Scalar || t.Code == types.String {
		p.Reflect(t)
	}
	p.details[t] = p.newRecord("TypeRecord", t.String(), func(w objectWriter, field string) { w.describeType(t, field) })
	return p.details[t]
}

func (w objectWriter) describeType(t *types.Type, field string) {
	root := t
	for root.Elem != nil {
		root = root.Elem
	}
	def := root.Def.Declaration()
	switch field {
	case "space":
		for def.Outer != nil {
			def = def.Outer
		}
		if def.Namespace != "" {
			w.setText(field, def.Namespace)
		}
	case "assembly":
		w.setData(field, w.Assembly(def.Module))
	case "flags":
		const publicSealedSerializable = 0x2101
		if t.IsArray() {
			w.setInt(field, publicSealedSerializable)
		} else if t == root {
			w.setInt(field, def.Flags())
		}
	case "arguments":
		w.setArray(field, each(t.Args, w.Record))
	case "interfaces":
		if !slices.ContainsFunc(t.Interfaces(), (*types.Type).IsOpen) {
			w.setArray(field, each(t.Interfaces(), w.Record))
		}
	case "attributes":
		if t == root && def.Module != nil {
			w.setAttributes(def.Module, def.Token, t)
		} else {
			w.setArray(field, nil)
		}
	case "nativeSize", "holdsReferences":
		if !t.IsOpen() && (t.Def == nil || !t.IsGenericDefinition()) {
			w.unlessUnloadable(func() { w.describeLayout(t, field) })
		}
	case "attributeVector":
		if isAttribute(t) && !t.IsOpen() && !t.IsGenericDefinition() {
			w.Instantiate(t.VectorOf())
			w.setType(field, t.VectorOf())
		}
	case "members", "vector", "matrices":
		if t == w.typeType { // once for the program, since a type may be reflected long after it is described
			w.describeReflected(field)
		}
	default:
		if t == root {
			w.describeDefinition(t, def, field)
		}
	}
}

func isAttribute(t *types.Type) bool {
	for ; t != nil && t.Kind == types.Class && !t.IsGenericDefinition(); t = t.Base() {
		if t.Def.Is("System", "Attribute") {
			return true
		}
	}
	return false
}

func (w objectWriter) describeLayout(t *types.Type, field string) {
	if field == "nativeSize" {
		w.setInt(field, t.NativeLayout().Size)
	} else {
		w.setFlag(field, t.ObjectsHoldReferences())
	}
}

func (w objectWriter) describeDefinition(t *types.Type, def *types.Def, field string) {
	switch {
	case field == "token":
		w.setInt(field, int(def.Token))
	case field == "declaring" && def.Outer != nil:
		w.setType(field, def.Outer.Of())
	case field == "definition" && (len(t.Args) > 0 || t.IsGenericDefinition()):
		w.setType(field, t.Def.Of())
	}
}

// describeReflected fills a field of the TypeRecord of each type that is or will be reflected, once it has one.
func (w objectWriter) describeReflected(field string) {
	p, done := w.program, map[*types.Type]bool{}
	p.followers = append(p.followers, func() (filled bool) {
		for _, t := range p.reflected {
			if p.details[t] != nil && !done[t] && !t.IsGenericDefinition() {
				done[t], filled = true, true
				p.unlessUnloadable(func() { objectWriter{p, w.layout, p.details[t]}.describeHeld(t, field) })
			}
		}
		return filled
	})
}

func (w objectWriter) describeHeld(t *types.Type, field string) {
	array := func(typ *types.Type) *ir.Data {
		w.Instantiate(typ)
		return w.Record(typ)
	}
	switch {
	case field == "members":
		w.setAddress(field, w.membersRecord(t))
	case t.Kind == types.Nothing || t.Kind == types.ByRef || t.IsByRefLike():
	case field == "vector":
		w.setAddress(field, array(t.VectorOf()))
	default:
		var matrices []*ir.Data
		for rank := 1; rank <= heldRanks; rank++ {
			matrices = append(matrices, array(t.ArrayOf(rank)))
		}
		w.setArray(field, matrices)
	}
}

func (p *program) membersRecord(t *types.Type) *ir.Data {
	if t.Def == nil { // an array, whose own Get, Set and constructors are left out
		return p.newRecord("MembersRecord", t.String(), func(w objectWriter, field string) {
			if !strings.HasPrefix(field, "create") {
				w.setArray(field, nil)
			}
		})
	}
	def := t.Def.Declaration()
	property := func(declared meta.Property) *ir.Data { return p.propertyRecord(t, declared) }
	return p.newRecord("MembersRecord", t.String(), func(w objectWriter, field string) {
		var members []*ir.Data
		switch field {
		case "create", "createIsPublic":
			w.describeCreation(t, field)
			return
		case "fields":
			for row, end := def.Module.Members(meta.TypeFields, def.Token.Row()); row < end; row++ {
				members = append(members, p.fieldRecord(t, meta.Field.Token(row)))
			}
		case "methods", "constructors":
			for row, end := def.Module.Members(meta.TypeMethods, def.Token.Row()); row < end; row++ {
				if name := def.Module.String(meta.MethodName, row); (name == ".ctor" || name == ".cctor") == (field == "constructors") {
					members = append(members, p.declaredMethod(t, meta.MethodDef.Token(row)))
				}
			}
		case "properties":
			members = each(def.Module.Properties(def.Token), property)
		case "events":
			members = each(def.Module.Events(def.Token), property)
		case "nested":
			members = each(def.Module.NestedIn(def.Token), func(inner meta.Token) *ir.Data { return p.Record(def.Module.Def(inner).Of()) })
		}
		w.setArray(field, members)
	})
}

func (w objectWriter) describeCreation(t *types.Type, field string) {
	w.allowBoxes(t)
	switch constructor := t.Method(".ctor", 0); {
	case constructor == nil || t.IsAbstract():
	case field == "create":
		w.setAddress(field, w.thunk(constructor))
	default:
		w.setFlag(field, constructor.IsPublic())
	}
}

// reflectMember makes the type of a field or a property reflected, if it is one of the program's own type.
func (p *program) reflectMember(owner, typ *types.Type) {
	if p.isOwn(owner) {
		p.Reflect(typ)
	}
}

func (p *program) fieldRecord(owner *types.Type, token meta.Token) *ir.Data {
	module, f := owner.Def.Declaration().Module, owner.FieldAt(token)
	if p.fields[f] != nil {
		return p.fields[f]
	}
	p.reflectMember(owner, f.Type())
	p.fields[f] = p.newRecord("FieldRecord", f.String(), func(w objectWriter, field string) {
		_, isLiteral := f.Literal()
		switch {
		case field == "name":
			w.setText(field, module.String(meta.FieldName, token.Row()))
		case field == "flags":
			w.setInt(field, module.Int(meta.FieldFlags, token.Row()))
		case field == "token":
			w.setInt(field, int(token))
		case field == "declaring":
			w.setType(field, owner)
		case field == "type":
			w.setType(field, f.Type())
		case field == "attributes":
			w.setAttributes(module, token, owner)
		case field == "constant":
			w.setData(field, p.constant(module, token, f.Type()))
		case f.IsOpaque() || isLiteral:
		case field == "locate" && f.IsStatic():
			p.allowBoxes(f.Type())
			w.setAddress(field, p.glueOrStub(f.String()+"$locate", nil, ir.Ptr, func(glue *ir.Func) { p.WriteLocator(f, glue) }))
		case field == "offset" && !f.IsStatic():
			p.allowBoxes(f.Type())
			p.unlessUnloadable(func() { w.setInt(field, f.OffsetInObject()) })
		case field == "nativeOffset":
			p.unlessUnloadable(func() { w.setInt(field, owner.NativeLayout().Offsets[f]) })
		}
	})
	return p.fields[f]
}

func (p *program) propertyRecord(owner *types.Type, declared meta.Property) *ir.Data {
	if declared.Getter != 0 {
		p.reflectMember(owner, owner.MethodAt(declared.Getter).Signature().Result)
	}
	return p.newRecord("PropertyRecord", owner.String()+"."+declared.Name, func(w objectWriter, field string) {
		switch {
		case field == "name":
			w.setText(field, declared.Name)
		case field == "flags":
			w.setInt(field, declared.Flags)
		case field == "token":
			w.setInt(field, int(declared.Token))
		case field == "attributes":
			w.setAttributes(owner.Def.Declaration().Module, declared.Token, owner)
		case field == "getter" && declared.Getter != 0:
			w.setAddress(field, p.declaredMethod(owner, declared.Getter))
		case field == "setter" && declared.Setter != 0:
			w.setAddress(field, p.declaredMethod(owner, declared.Setter))
		}
	})
}

// MethodRecord describes m, or its definition if it is generic.
func (p *program) MethodRecord(m *types.Method) *ir.Data {
	return p.declaredMethod(m.Owner, m.Declaration().Token)
}

func (p *program) declaredMethod(owner *types.Type, token meta.Token) *ir.Data {
	module, m := owner.Def.Declaration().Module, owner.MethodAt(token)
	if p.methods[m] != nil {
		return p.methods[m]
	}
	name := owner.String() + "." + m.Name
	parameter := func(number int, typ *types.Type) *ir.Data {
		return p.parameterRecord(name, owner, module.Parameter(token, number), typ)
	}
	p.methods[m] = p.newRecord("MethodRecord", name, func(w objectWriter, field string) {
		switch {
		case field == "name":
			w.setText(field, m.Name)
		case field == "flags":
			w.setInt(field, module.Int(meta.MethodFlags, token.Row()))
		case field == "implFlags":
			w.setInt(field, module.Int(meta.MethodImplFlags, token.Row()))
		case field == "token":
			w.setInt(field, int(token))
		case field == "arity":
			w.setInt(field, m.Arity())
		case field == "declaring":
			w.setType(field, owner)
		case field == "attributes":
			w.setAttributes(module, token, owner)
		case field == "slot" && m.IsVirtual():
			w.setAddress(field, p.MethodRecord(m.Slot()))
		case field == "slot":
			w.setAddress(field, w.data)
		case !m.HasClosedSignature():
		case field == "result":
			w.setAddress(field, parameter(0, m.Signature().Result))
		case field == "parameters":
			var parameters []*ir.Data
			for i, typ := range m.Signature().Params {
				parameters = append(parameters, parameter(1+i, typ))
			}
			w.setArray(field, parameters)
		case field == "invoke" && p.holds(m):
			w.setAddress(field, p.thunk(m))
		}
	})
	return p.methods[m]
}

// holds reports whether m can be invoked by reflection.
func (p *program) holds(m *types.Method) bool {
	if m.Arity() > 0 || m.Name == ".cctor" || m.Name == ".ctor" && m.Owner.IsAbstract() || !p.isReflected[m.Owner] {
		return false
	}
	isAccessor := strings.HasPrefix(m.Name, "get_") || strings.HasPrefix(m.Name, "set_")
	return p.isOwn(m.Owner) || m.IsPublic() && (isAccessor || m.Name == ".ctor") || p.finder.Main.Mentions(m.Name)
}

func (p *program) parameterRecord(method string, owner *types.Type, declared meta.Parameter, typ *types.Type) *ir.Data {
	module := owner.Def.Declaration().Module
	return p.newRecord("ParameterRecord", method+"."+declared.Name, func(w objectWriter, field string) {
		switch {
		case field == "name" && declared.Name != "":
			w.setText(field, declared.Name)
		case field == "flags":
			w.setInt(field, declared.Flags)
		case field == "type":
			w.setType(field, typ)
		case field == "constant":
			w.setData(field, p.constant(module, declared.Token, typ))
		case field == "attributes":
			w.setAttributes(module, declared.Token, owner)
		}
	})
}

// thunk describes a function that calls m on arguments in memory.
func (p *program) thunk(m *types.Method) *ir.Data {
	if p.thunks[m] != nil {
		return p.thunks[m]
	}
	params, result := m.Signature().Params, m.Signature().Result
	switch {
	case m.Name == ".ctor":
		result = m.Owner
	case m.Signature().HasThis:
		params = slices.Concat([]*types.Type{symbols.ThisType(m.Owner)}, params)
	}
	result = result.Referent()
	p.thunks[m] = p.newRecord("Thunk", m.String(), func(w objectWriter, field string) {
		switch field {
		case "parameters":
			w.setArray(field, each(params, p.Record))
		case "result":
			w.setType(field, result)
		case "code":
			for _, typ := range append(params[:len(params):len(params)], result) {
				p.allowBoxes(typ.Referent())
			}
			write := func(glue *ir.Func) { p.WriteThunk(m, params, result, glue) }
			w.setAddress(field, p.glueOrStub("Internal.invoke."+m.String(), []ir.Type{ir.Ptr, ir.Ptr}, ir.Void, write))
		}
	})
	return p.thunks[m]
}
