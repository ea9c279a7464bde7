// Package corelib holds the .NET core library that programs run on: a compiled assembly, and the C#
// under src/ that it is built from. A program's references to System.Runtime, mscorlib and the like
// resolve to it by name and signature. src/Internal/Runtime.cs is its contract with the importer; it
// knows nothing else of the pipeline. src/Patches adapts .NET's own class library, for the programs
// that need more.
package corelib

import _ "embed"

//go:generate go run ./generate

// Image is the assembly. It must not be modified.
//
//go:embed corelib.dll
var Image []byte
