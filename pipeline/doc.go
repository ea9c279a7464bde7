// Package pipeline is the front door of the compiler that all encodings share. Its files follow what a caller does:
//
//	load.go, corpus.go   load a program, or the methods of an assembly
//	compile.go           compile it under an encoding: options.go says how, and result.go what that cost
//	link.go              make a linux/amd64 executable
//	run.go               interpret the program, or read what the executable measured
//
// compiler.go is the loop that runs the table in passes.go. It shows each step to observe.go, and
// takes added passes from with.go. controls.go makes the builds that test the measurements themselves.
//
// Nothing in or below this package imports an encoding or tests its name.
package pipeline
