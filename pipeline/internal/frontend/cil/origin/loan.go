package origin

import (
	"strings"

	"ehlab/pipeline/internal/frontend/cil/types"
)

// loan lists the types at the bottom, which the core library keeps when a program borrows .NET's. They
// are those whose layout the importer knows, and those that .NET builds on its own runtime or on the system.
var loan = types.Loan{
	Facades: []string{"System.Private.CoreLib", "System.Runtime", "netstandard", "System.Collections", "System.Console"},
	Keeps: keeping(map[types.Keep]map[string]string{
		types.KeepLayout: {
			"System": "Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 IntPtr UIntPtr Single Double String Void " +
				"Array Type",
		},
		types.KeepAll: {
			"System": "Object ValueType Delegate MulticastDelegate Span`1 ReadOnlySpan`1 " +
				"RuntimeFieldHandle RuntimeMethodHandle",
			"System.Runtime.CompilerServices": "RuntimeHelpers Unsafe",
			"System.Threading":                "Monitor",
		},
	}),
	Fields: map[string]string{"_reference": "pointer", "_value": "m_value", "trace": "_stackTrace", "type": "m_type"},
}

// keeping spells out lists of names by namespace.
func keeping(lists map[types.Keep]map[string]string) map[string]types.Keep {
	keeps := map[string]types.Keep{}
	for keep, namespaces := range lists {
		for namespace, names := range namespaces {
			for name := range strings.FieldsSeq(names) {
				keeps[namespace+"."+name] = keep
			}
		}
	}
	return keeps
}
