package unit

import (
	"ehlab/pipeline/ir"
)

// Passes is a set of the passes that have more than one turn. Such a pass sits out each turn at which
// nothing has woken it since the last.
type Passes uint16

// The passes that can be woken.
const (
	Devirtualize Passes = 1 << iota
	Inline
	Promote
	Fold
	Simplify
	SROA
	DCE
	EmptyFinally
	ThreadJumps
	GVN
	LICM
	PeelLoops

	Nobody  Passes = 0
	Tidying        = Fold | DCE | Simplify
	every          = ^Nobody
)

// Wake gives passes new work. It is the one way in which a pass makes another run again.
func (c *Context) Wake(passes Passes) { c.awake |= passes }

// Changed records that the running pass has changed the function, and wakes those that may gain by it.
func (c *Context) Changed(wakes Passes) {
	c.changed = true
	c.Wake(wakes)
}

// Achieved is Changed for n changes of one kind, which it counts. It does nothing if there were none.
func (c *Context) Achieved(what string, n int, wakes Passes) {
	if n > 0 {
		c.Count(what, n)
		c.Changed(wakes)
	}
}

// Turn runs a pass, unless it can be woken and has not been. It reports whether the pass ran.
func (c *Context) Turn(pass Passes, run func(*Context, *ir.Func)) (ran bool) {
	if pass != Nobody && c.awake&pass == 0 {
		return false
	}
	c.awake &^= pass
	c.changed = false
	c.applied = c.applied[:0]

	run(c, c.Func)
	if c.changed {
		c.PruneThrowEdges()
	}
	c.Literals.Flush()
	return true
}
