package origin

import (
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/types"
)

// hopeless lists the starts of the names of .NET's classes that need its runtime or the network, but
// would reach much before they asked for it.
var hopeless = []string{
	"System.ComponentModel.ReflectTypeDescriptionProvider",
	"System.Linq.Expressions.Compiler.",
	"System.Linq.Expressions.Interpreter.",
	"System.Net.Http.HttpClientHandler",
	"System.Net.Http.SocketsHttpHandler",
	"System.Reflection.Runtime",
	"System.Runtime.CompilerServices.CallSite",
	"System.Runtime.Loader.",
	"System.RuntimeType",
	"System.Xml.Serialization.XmlSerializer.",
	"System.Xml.Serialization.XmlSerializerFactory.",
}

// IsHopeless reports whether m is one of .NET's methods that can only be a stub.
func (f *Finder) IsHopeless(m *types.Method) bool {
	if f.classLibrary == nil || m.Module == nil || m.Module.IsCore() || m.Module.Assembly == f.Main {
		return false
	}
	if !m.HasBody() {
		return !m.Owner.IsDelegate() && m.Owner.Code != types.String && (!m.IsAbstract() || m.Owner.IsSealed())
	}
	declarer := m.Declarer() + "."
	return slices.ContainsFunc(hopeless, func(start string) bool { return strings.HasPrefix(declarer, start) })
}
