// Package cil turns .NET assemblies into neutral IR: a whole program from its entry point
// (Import), or single methods of a library (Corpus).
//
// Package meta reads the files and package types resolves what they name. Here a linker gives
// types, methods and fields their IR symbols, and a translator turns one body into one function.
// A program then follows the linker's symbols until nothing new is reached. What the core library
// and the importer expect of each other is written in corelib/src/Internal/Runtime.cs.
//
// A program that needs more than the core library is imported again with .NET's class library
// (libraries.go). What only libraries need and nothing has becomes a stub (stubs.go), and their code
// that cannot run is left out (constants.go, prune.go).
//
// Scalars travel as values. A struct is passed as the address of a copy that the callee may
// change, and returned through an address that follows the other arguments.
//
// The package knows no encoding, pass or machine.
package cil
