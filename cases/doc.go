// Package cases tests whole .NET programs against what .NET prints for them. It holds no code of the
// lab, and knows the pipeline only by its front door.
//
// A case is FOLDER/NAME.cs or NAME.il. Beside it, go generate keeps NAME.dll, NAME.out and, when the
// exit status is not 0, NAME.status. NAME.lib.cs is a second assembly that the case refers to.
//
//	core      every kind of handler, on integers, arrays and classes
//	bugs      the shapes of miscompiles reported against production compilers
//	semantics corners of ECMA-335, which only .NET can judge
//	memory    the collector, finalizers, weak references, and allocations that fail
//	threads   threads that have their own state and can block, locks, the pool and timers
//	unwind    values that reach a handler, in the shapes that break allocation along unwind edges
//	probes    programs that a pass which trusts the edges miscompiles
//	everyday  foreach, using, lock, iterators and generics
//	language  what the C# compiler makes of each feature, and classic benchmarks
//	library   the core library, member by member
//	programs  reflection, files and the rest of what programs do today
//	il        IL that C# cannot express, assembled by ilasm
//	mcs       C# compiled by Mono's compiler against mscorlib
//
// testdata/programs holds those that need source generators or a project, and are built when they are tested.
// The package also compares generated programs with .NET; internal/random writes them.
//
// The folder hazards holds no case, but the text IR of the examples in docs/question.md, and of other hazards.
package cases

//go:generate go run ./internal/generate
