// Package whole holds the analyses that need the whole program: which null checks can fail, which tail
// calls lie on cycles, whether allocations must throw, and which static constructors can run early.
package whole

import (
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
)

// Finish runs the steps that need every function's body. own is the program's own assembly.
func Finish(l *symbols.Linker, own *types.Module) {
	dropNullChecks(l)
	boundTailCalls(l)
	letAllocationsThrow(l, own)
}
