package translate

import (
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// writeCaller starts glue that uses the stack, as a method of the core library might.
func (l *Unit) writeCaller(f *ir.Func) *translator {
	t := l.writeGlue(f)
	t.method, t.scope = l.RuntimeMethod("Missing", 1), &scope{}
	return t
}

// WriteThunk gives f(arguments, result) a body that calls m. It finds each of params through a list of addresses,
// and a byref in that list itself.
func (l *Unit) WriteThunk(m *types.Method, params []*types.Type, result *types.Type, f *ir.Func) {
	t := l.writeCaller(f)
	args := t.Params()
	for i, typ := range params {
		address := t.Load(ir.Ptr, emit.Place{Base: args[0], Offset: int32(i * ir.Ptr.Size())})
		if typ.Kind == types.ByRef {
			t.pushAddress(emit.Place{Base: address})
		} else {
			t.push(t.read(emit.Place{Base: address}, typ))
		}
	}
	switch {
	case m.Name == ".ctor":
		t.construct(m)
	case m.Signature().HasThis && !m.Owner.IsValue():
		t.callVirtual(m)
	default:
		t.call(m)
	}
	if m.Signature().Result.Kind == types.ByRef {
		t.push(t.read(t.dereference(t.pop()), result))
	}
	if result.Kind != types.Nothing {
		t.write(emit.Place{Base: args[1]}, result, t.pop())
	}
	t.Finish(nil)
}

// WriteLocator gives f a body that initializes a static field, and returns its address.
func (l *Unit) WriteLocator(field *types.Field, f *ir.Func) {
	t := l.writeCaller(f)
	t.checkInitializer(field.Owner)
	t.Finish(t.Global(l.Static(field)))
}

// expandReflection replaces what .NET finds out by walking the stack or by making types, and reports whether m is such.
func (t *translator) expandReflection(m *types.Method) bool {
	adapter := func(class, method string, args ...*types.Type) *types.Method {
		return t.l.Types.Named("Internal", class).Of(args...).Method(method, 1-len(args))
	}
	switch class := m.Class; {
	case m.Name == "GetExecutingAssembly" && class.Is("System.Reflection", "Assembly") && len(m.Signature().Params) == 0:
		t.pushValue(t.Global(t.l.program.Assembly(t.method.Class.Home())))
		t.call(adapter("ProgramAssembly", "Of"))
	case m.Name == "GetCurrentMethod" && class.Is("System.Reflection", "MethodBase"):
		t.pushValue(t.Global(t.l.program.MethodRecord(t.method)))
		t.call(adapter("Methods", "Wrap"))
	case m.Name == "get_Default" && class.Is(generics, "EqualityComparer`1"):
		t.call(adapter("Shared`1", "Get", t.defaultComparer(m.Owner.Args[0], "IEquatable`1", "EqualityComparer")))
	case m.Name == "get_Default" && class.Is(generics, "Comparer`1"):
		t.call(adapter("Shared`1", "Get", t.defaultComparer(m.Owner.Args[0], "IComparable`1", "Comparer")))
	default:
		return false
	}
	return true
}

const generics = "System.Collections.Generic"

// defaultComparer chooses a class as .NET's ComparerHelpers does.
func (t *translator) defaultComparer(typ *types.Type, contract, kind string) *types.Type {
	class := func(name string, args ...*types.Type) *types.Type {
		return t.l.Types.Lent(generics + "." + name).Of(args...)
	}
	switch {
	case typ.Code == types.String && kind == "EqualityComparer":
		return class("String" + kind)
	case typ.IsA(t.l.Types.Lent("System." + contract).Of(typ)):
		return class("Generic"+kind+"`1", typ)
	case typ.IsNullable():
		return class("Nullable"+kind+"`1", typ.Args[0])
	case typ.IsEnum():
		return class("Enum"+kind+"`1", typ)
	}
	return class("Object"+kind+"`1", typ)
}

// reflect tells the program of the types that its own code hands to a library.
func (t *translator) reflect(named ...*types.Type) {
	if t.l.program != nil && t.l.program.IsOwn(t.method.Module) {
		for _, typ := range named {
			t.l.program.Reflect(typ)
		}
	}
}
