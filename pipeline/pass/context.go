package pass

import (
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/frontiers"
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
	dominators     *flow.Dominators
	frontiers      *frontiers.Lists
	postDominators *PostDominators
	loops          *flow.Loops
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

// Frontier is b's dominance frontier: the joins that b leads to but does not strictly dominate.
func (c *Context) Frontier(b *ir.Block) []*ir.Block {
	a := c.current()
	if a.frontiers == nil {
		a.frontiers = new(frontiers.Lists)
		a.frontiers.Compute(c.Dominators(), func(*ir.Block) bool { return true })
	}
	return a.frontiers.Append(nil, b)
}

// PostDominators is the post-dominator tree.
func (c *Context) PostDominators() *PostDominators {
	a := c.current()
	if a.postDominators == nil {
		a.postDominators = findPostDominators(c.f)
	}
	return a.postDominators
}

// Loops is the forest of natural loops.
func (c *Context) Loops() *flow.Loops {
	a := c.current()
	if a.loops == nil {
		a.loops = new(flow.Loops)
		a.loops.Compute(c.f, c.Dominators(), nil)
	}
	return a.loops
}

// Body lists the blocks of one of the present Loops, from its header on, each after its dominators.
func (c *Context) Body(l *flow.Loop) []*ir.Block {
	loops := c.Loops()
	var body []*ir.Block
	for _, b := range c.Dominators().Preorder() {
		if loops.Contains(l, b) {
			body = append(body, b)
		}
	}
	return body
}

// Count records that the pass made n changes of one kind, for the reports.
func (c *Context) Count(what string, n int) {
	c.checkIn()
	if n > 0 {
		c.host.Count(what, n)
	}
}

// Permitted asks leave for one change that stands alone, and is true unless the pass has a Permit that refuses.
// So a change that a verifier rejects can be told from the others.
func (c *Context) Permitted() bool { return c.pass.Permit == nil || c.pass.Permit() }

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
