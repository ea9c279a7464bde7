// Package workloads embeds the programs that the lab runs by default, so that it works without the
// .NET SDK. It knows nothing of how they are compiled or measured.
//
// A workload is CLASS/NAME.cs with the assembly NAME.dll, or CLASS/NAME.ehir; NAME.out is its expected
// output. The source's first line is a comment that sums it up, and a line "eh-lab: throwing" in its
// opening comment marks a program that spends much of its time throwing.
// A program of the class libraries drives a library of the SDK, so it alone needs one to run. A line
// "// eh-lab: needs PATH" names an assembly that is not in the class library.
// `go generate` rebuilds the assemblies and takes their output from .NET.
package workloads

//go:generate go run ./internal/generate

import "embed"

// Files holds a folder for each class of workload.
//
//go:embed realistic stress control libraries
var Files embed.FS
