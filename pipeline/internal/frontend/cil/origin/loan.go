package origin

import (
	"strings"

	"ehlab/pipeline/internal/frontend/cil/types"
)

// loan lists the types at the bottom, which the core library keeps when a program borrows .NET's. They
// are those whose layout the importer knows, and those that .NET builds on its own runtime or on the system.
var loan = types.Loan{
	Facades: []string{"System.Private.CoreLib", "System.Runtime", "netstandard", "System.Collections"},
	Keeps: keeping(map[types.Keep]map[string]string{
		types.KeepLayout: {
			"System": "Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 IntPtr UIntPtr Single Double String Void",
		},
		types.KeepAll: {
			"System": "Object ValueType Enum Array Delegate MulticastDelegate Exception Type Nullable Nullable`1 Span`1 ReadOnlySpan`1 " +
				"RuntimeTypeHandle RuntimeFieldHandle RuntimeMethodHandle Activator AppDomain Buffer Console Environment",
			"System.Collections.Generic":       "Comparer`1 EqualityComparer`1",
			"System.Diagnostics":               "Debug Debugger StackFrame StackTrace Stopwatch",
			"System.IO":                        "Directory File FileStream",
			"System.Numerics":                  "BitOperations",
			"System.Reflection":                "Assembly MemberInfo",
			"System.Resources":                 "ResourceManager",
			"System.Runtime.CompilerServices":  "RuntimeHelpers Unsafe",
			"System.Runtime.ExceptionServices": "ExceptionDispatchInfo",
			"System.Runtime.InteropServices":   "Marshal NativeMemory",
			"System.Threading":                 "Monitor",
		},
	}),
	Absorbs: map[string][]string{
		"System.Type":                {"System.Reflection.TypeInfo", "System.RuntimeType"},
		"System.Reflection.Assembly": {"System.Reflection.RuntimeAssembly"},
	},
	Fields: map[string]string{"_reference": "pointer", "_innerException": "inner", "_HResult": "<HResult>k__BackingField", "_value": "m_value"},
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
