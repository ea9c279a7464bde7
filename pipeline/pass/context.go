package pass

import (
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// Context serves one run of a pass on one function. An analysis of the graph is kept until a block
// or an edge changes; one that the pass already holds goes on describing the old graph.
type Context struct {
	pass Pass
	host Host
	f    *ir.Func
	// abandoned is set once the pass has overrun its limit.
	abandoned atomic.Bool

	version  int // of the graph that analyses describes
	analyses analyses
}

type analyses struct {
	dominators *flow.Dominators
}

// current drops the analyses of an older graph.
func (c *Context) current() *analyses {
	c.checkIn()
	if version := c.f.GraphVersion(); version != c.version {
		c.version = version
		c.analyses = analyses{}
	}
	return &c.analyses
}

// checkIn ends a pass that nobody waits for any more.
func (c *Context) checkIn() {
	if c.abandoned.Load() {
		runtime.Goexit()
	}
}

// Dominators is the dominator tree of the reachable blocks.
func (c *Context) Dominators() *flow.Dominators {
	a := c.current()
	if a.dominators == nil {
		a.dominators = flow.FindDominators(c.f)
	}
	return a.dominators
}

// Count records that the pass made n changes of one kind, for the reports.
func (c *Context) Count(what string, n int) {
	c.checkIn()
	if n > 0 {
		c.host.Count(what, n)
	}
}

// Ask answers a question through a safeguard, at the encoding's expense. The answer is false if
// the safeguard is off. It is one of the pass's own, or one that an encoding may declare.
func (c *Context) Ask(s eh.Safeguard, question func() bool) (yes bool) {
	c.checkIn()
	own := slices.ContainsFunc(c.pass.Safeguards, func(declared Safeguard) bool { return declared.Name == s })
	if !own && !slices.Contains(eh.Safeguards(), s) {
		panic(fmt.Sprintf("it asks the safeguard %q, which it does not declare", s))
	}
	c.host.Ledger.Ask(s, func() { yes = question() })
	return yes
}

// Refuse records that an answer from s stopped an optimization.
func (c *Context) Refuse(s eh.Safeguard) {
	c.checkIn()
	c.host.Ledger.Refuse(s)
}
