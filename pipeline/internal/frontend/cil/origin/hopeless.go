package origin

import (
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

const (
	newCode        = "creating code at run time"
	deepReflection = "this kind of reflection"
)

// hopeless lists the starts of the names of .NET's classes that need its runtime or the network, but
// would reach much before they asked for it. Each has the kind of thing that it stands for.
var hopeless = []struct{ start, kind string }{
	{"System.Linq.Expressions.Compiler.", newCode},
	{"System.Linq.Expressions.Interpreter.", newCode},
	{"System.Net.Http.HttpClientHandler", "the network"},
	{"System.Net.Http.SocketsHttpHandler", "the network"},
	{"System.Reflection.Emit.Runtime", "creating types at run time"},
	{"System.Reflection.Emit.AssemblyBuilder.", "creating types at run time"},
	{"System.Reflection.Emit.Dynamic", newCode},
	{"System.Reflection.RuntimeAssembly", "loading assemblies at run time"},
	{"System.Reflection.RuntimeConstructorInfo", deepReflection},
	{"System.Reflection.RuntimeCustomAttributeData", deepReflection},
	{"System.Reflection.RuntimeEventInfo", deepReflection},
	{"System.Reflection.RuntimeFieldInfo", deepReflection},
	{"System.Reflection.RuntimeMethod", deepReflection},
	{"System.Reflection.RuntimeModule", deepReflection},
	{"System.Reflection.RuntimeParameterInfo", deepReflection},
	{"System.Reflection.RuntimePropertyInfo", deepReflection},
	{"System.Runtime.CompilerServices.CallSite", newCode},
	{"System.Runtime.CompilerServices.MethodTable", deepReflection},
	{"System.Runtime.Loader.", "loading assemblies at run time"},
	{"System.RuntimeType.", deepReflection},
	{"System.RuntimeType+", deepReflection},
	{"System.Xml.Serialization.XmlSerializer.", newCode},
	{"System.Xml.Serialization.XmlSerializerFactory.", newCode},
}

// borrowable lists the methods of .NET's RuntimeType that use nothing but its other members.
var borrowable = []string{
	".cctor", "GetEnumName", "GetEnumNames", "GetEnumUnderlyingType", "GetEnumValues", "GetEnumValuesAsUnderlyingType",
	"IsAssignableFrom", "IsEnumDefined", "IsSubclassOf", "ThrowMustBeEnum",
}

// IsHopeless reports whether m is one of .NET's methods that can only be a stub.
func (f *Finder) IsHopeless(m *types.Method) bool {
	if !f.Borrows() || m.Module == nil || m.Module.IsCore() || m.Module.Assembly == f.Main {
		return false
	}
	if !m.HasBody() {
		return !m.Owner.IsDelegate() && m.Owner.Code != types.String && (!m.IsAbstract() || m.Owner.IsSealed()) && f.Native(m) == nil
	}
	return hopelessKind(m) != ""
}

func hopelessKind(m *types.Method) string {
	declarer := m.Declarer() + "."
	if declarer == "System.RuntimeType." && slices.Contains(borrowable, m.Name) {
		return ""
	}
	for _, class := range hopeless {
		if strings.HasPrefix(declarer, class.start) {
			return class.kind
		}
	}
	return ""
}

// nativeClasses gives the adapter's class for each of .NET's native libraries, and what their functions' names start with.
var nativeClasses = map[string]struct{ class, prefix string }{
	"libSystem.Native": {"Native", "SystemNative_"},
	"libSystem.Security.Cryptography.Native.OpenSsl": {"Crypto", "CryptoNative_"},
}

// Native is the adapter's method for a P/Invoke of one of those, or nil.
func (f *Finder) Native(m *types.Method) *types.Method {
	library, function := m.Module.NativeImport(m.Token)
	ours, known := nativeClasses[library]
	if !known || !f.Borrows() {
		return nil
	}
	params, result := symbols.Lower(m.Signature(), nil)
	for _, found := range f.Types.Named("Internal", ours.class).Of().Methods() {
		if !found.IsPublic() || ours.prefix+found.Name != function {
			continue
		}
		ourParams, ourResult := symbols.Lower(found.Signature(), nil)
		if slices.EqualFunc(ourParams, params, ir.Type.Accepts) && result.Accepts(ourResult) {
			return found
		}
	}
	return nil
}

// WhyUnsupported gives the kind of thing that m is or needs, and then its name.
func (f *Finder) WhyUnsupported(m *types.Method) string {
	if m.Module == nil {
		if m.Class != nil && m.Class.Absent != "" && f.Borrows() {
			return "an assembly that is not in the program's folder (" + m.Class.Absent + ", for " + m.String() + ")"
		}
		return "a missing method (" + m.String() + ")"
	}
	switch library, function := m.Module.NativeImport(m.Token); {
	case hopelessKind(m) != "":
		return hopelessKind(m) + " (" + m.String() + ")"
	case library != "" && library != "QCall":
		return "native code (" + function + " in " + library + ")"
	case m.IsAbstract():
		return "a method that its class does not implement (" + m.String() + ")"
	case !f.Borrows():
		return m.String()
	}
	return "this service of .NET's own runtime (" + m.String() + ")"
}
