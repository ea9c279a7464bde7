package ir

// Lend has f, which has no body yet, build one in a's storage. Like Clone, it destroys the function
// that the arena held before.
func (a *Arena) Lend(f *Func) {
	a.reclaim()
	f.arena = a
	const usualBlocks, usualLocals = 64, 16
	f.Blocks = make([]*Block, 0, usualBlocks)
	f.Locals = make([]*Local, 0, usualLocals)
}
