// Package corelib holds the C# that programs run on, and the two assemblies built from it.
//
// The core library, in src/, is the bottom of every program: objects, arrays, strings, threads and the helpers that
// imported code calls. src/Internal/Runtime.cs is its contract with the importer. It also has just enough of .NET's
// other types for the embedded programs, which so need no .NET.
//
// The adapter, in adapter/, is compiled against .NET's class library, and gives that what it expects of its runtime
// and of the system: files, reflection, the console.
package corelib

import _ "embed"

//go:generate go run ./generate

// Image is the assembly built from src/. It must not be modified.
//
//go:embed corelib.dll
var Image []byte

// Adapter is the assembly built from adapter/. It must not be modified.
//
//go:embed adapter.dll
var Adapter []byte
