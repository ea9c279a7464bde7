package cil

import (
	"io/fs"
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
)

// Libraries says where a program's other assemblies come from.
type Libraries struct {
	// Folders are searched in order.
	Folders []fs.FS
	// ClassLibrary gives the folder that holds System.Private.CoreLib.dll, or nil if .NET is not installed.
	// It may itself be nil. Without a class library a program has only the core library.
	ClassLibrary func() fs.FS
}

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
				"RuntimeTypeHandle RuntimeFieldHandle RuntimeMethodHandle Activator AppDomain Buffer Console Environment GC " +
				"WeakReference WeakReference`1",
			"System.Collections.Generic":       "Comparer`1 EqualityComparer`1",
			"System.Diagnostics":               "Debug Debugger StackFrame StackTrace Stopwatch",
			"System.IO":                        "Directory File FileStream",
			"System.Numerics":                  "BitOperations",
			"System.Reflection":                "Assembly MemberInfo",
			"System.Resources":                 "ResourceManager",
			"System.Runtime.CompilerServices":  "RuntimeHelpers Unsafe",
			"System.Runtime.ExceptionServices": "ExceptionDispatchInfo",
			"System.Runtime.InteropServices":   "Marshal NativeMemory",
			"System.Threading":                 "Interlocked Lock Monitor Thread Volatile",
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

// finder resolves the names of assemblies for one import.
type finder struct {
	core, main *meta.Assembly
	folders    []*folder
	// classLibrary is nil if the core library stands in for it.
	classLibrary *folder
	absent       []string // the assemblies that were looked for in vain
}

// isFramework reports whether the core library can stand in for an assembly.
func isFramework(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(name), ".")
	return first == "system" || first == "mscorlib" || first == "netstandard" || strings.HasPrefix(name, "Microsoft.VisualBasic")
}

func (f *finder) find(name string) *meta.Assembly {
	folders := f.folders
	switch {
	case strings.EqualFold(name, f.main.Name):
		return f.main
	case f.classLibrary != nil:
		folders = append([]*folder{f.classLibrary}, folders...)
	case isFramework(name):
		return f.core
	}
	for _, folder := range folders {
		found, err := folder.assembly(name)
		if err != nil {
			bail.Out("%w", err)
		}
		if found != nil {
			return found
		}
	}
	if !slices.Contains(f.absent, name) {
		f.absent = append(f.absent, name)
	}
	return nil
}
