package ir

// Lend has f, which has no body yet, build one in a's storage. Like Clone, it destroys the function
// that the arena held before.
func (a *Arena) Lend(f *Func) {
	a.reclaim()
	f.arena = a
}
