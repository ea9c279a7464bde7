// Package unit holds what the passes share while they work on one function. It knows no pass but by name.
package unit

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// Settings say how to optimize a function.
type Settings struct {
	Encoding eh.Encoding
	Ledger   *eh.Ledger
	// Program is nil when the function is compiled without the rest of its program.
	Program *facts.Program
	// RecomputeRegions makes passes derive each block's scope from the graph, instead of
	// trusting the one stored on it. The code is the same either way.
	RecomputeRegions bool
	// HandlerLocalsInMemory keeps each local that a handler touches out of SSA form altogether.
	HandlerLocalsInMemory bool
	// InexactPaths makes promotion believe the paths through a finally that cannot run.
	InexactPaths bool
	// CloneLimit is the size of the largest finally that is cloned: zero for the default, or -1 for no limit.
	CloneLimit int
	// Blind makes the passes obey the encoding's defences. The ledger then has no safeguard on.
	Blind bool
	// Supervise, if set, is handed each call of the encoding, and each graph that it makes is checked.
	Supervise func(method string, run func())
	// Count is told what the running pass achieved. It is never nil.
	Count func(what string, n int)
}

// Context is what the passes share. One serves many functions in turn, on one goroutine.
type Context struct {
	Settings
	progress
	Literals LiteralPool

	// Tables by ID that any pass may take, and must clear first.
	ValueTable []*ir.Value
	LocalTable []*ir.Local
	Marks      []int32
	List       []*ir.Value

	dom       flow.Dominators
	forest    flow.Loops
	ranks     []int
	openFacts facts.Program
	applied   []eh.Safeguard // the rules that the running pass has been charged with
}

// progress is the state of one function's trip through the pipeline.
type progress struct {
	Func *ir.Func
	// Callees is Program, or without one what can be learned from the callees' bodies.
	Callees *facts.Program
	// CallsAllReturn holds from when simplify finds no call that is known never to return, until a
	// pass gives the function a new callee.
	CallsAllReturn bool
	// Flagged is, by local ID, what stays in memory when late-exposure is off.
	Flagged []bool

	// FirstPromotable is the least ID of a local that may still be promoted. Were an older one promoted after
	// the last defence, its values would cross edges undefended.
	FirstPromotable int
	// HeldRegions tells that the function had a region for the encoding.
	HeldRegions bool

	awake   Passes
	changed bool // the running pass has changed something

	// hadThrowEdges tells that the encoding removed the guards, and regions how many were left at the last count.
	hadThrowEdges bool
	regions       int

	// The graph versions for which the cached analyses hold.
	domVersion, loopsVersion, scopesVersion int

	// refused is, by local ID, what a safeguard has been charged for keeping in memory.
	refused []bool
}

// Begin turns to another function.
func (c *Context) Begin(f *ir.Func, settings Settings) {
	c.Settings = settings
	c.progress = progress{Func: f, Callees: settings.Program}
	c.Forget()
	c.Literals.Reset(f)
	if c.Callees == nil {
		c.openFacts.Open()
		c.Callees = &c.openFacts
	}
}

// Forget drops all that is known of the function, and wakes every pass.
func (c *Context) Forget() {
	c.Wake(every)
	c.CallsAllReturn = false
	c.domVersion, c.loopsVersion, c.scopesVersion = -1, -1, -1
}

// RefusePromotion charges s with l, once however often promotion runs.
func (c *Context) RefusePromotion(l *ir.Local, s eh.Safeguard) {
	c.refused = container.Extended(c.refused, c.Func.NumLocals())
	if !c.refused[l.ID] {
		c.refused[l.ID] = true
		c.Ledger.Refuse(s)
	}
}

// Apply charges the encoding with a rule, once for each run of a pass.
func (c *Context) Apply(rule eh.Safeguard) {
	if !slices.Contains(c.applied, rule) {
		c.applied = append(c.applied, rule)
		c.Ledger.Apply(rule)
	}
}

// Ask answers a question through a safeguard. The answer is false if the safeguard is off.
func (c *Context) Ask(s eh.Safeguard, question func() bool) (yes bool) {
	c.Ledger.Ask(s, func() { yes = question() })
	return yes
}

// Heeds reports whether s is on, at the encoding's expense.
func (c *Context) Heeds(s eh.Safeguard) (yes bool) {
	c.Ledger.Ask(s, func() { yes = true })
	return yes
}

// Forbids reports whether s is on, and if so charges it with the optimization that it stops.
func (c *Context) Forbids(s eh.Safeguard) bool {
	if !c.Heeds(s) {
		return false
	}
	c.Ledger.Refuse(s)
	return true
}

func (c *Context) Dominators() *flow.Dominators {
	if v := c.Func.GraphVersion(); c.domVersion != v {
		c.dom.Compute(c.Func)
		c.domVersion = v
	}
	return &c.dom
}

// Loops is cached until the graph changes. It goes by the edges alone in the neutral form, which is the same for every encoding.
func (c *Context) Loops() *flow.Loops {
	if v := c.Func.GraphVersion(); c.loopsVersion != v {
		ledger := c.Ledger
		if !c.Func.Encoded {
			ledger = nil
		}
		c.NeedScopes()
		c.forest.Compute(c.Func, c.Dominators(), ledger)
		c.loopsVersion = v
	}
	return &c.forest
}
