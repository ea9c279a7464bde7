// Package cil turns .NET assemblies into neutral IR: a whole program from its entry point
// (Import), or single methods of a library (Corpus). Its packages, each of which uses only those above it:
//
//	meta       reads the files
//	types      resolves what they name
//	origin     chooses where a type comes from: the core library, .NET's class library or the program's folder
//	symbols    gives types, methods and fields their symbols
//	translate  turns one body into one function
//	whole      analyses the whole program
//	link       follows the symbols until nothing new is reached
//
// What the core library and the importer expect of each other is written in corelib/src/Internal/Runtime.cs.
// None of this knows an encoding, a pass or the machine.
package cil
