package opt

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// Context is what the passes share. One serves many functions in turn, on one goroutine.
type Context struct {
	Encoding eh.Encoding
	Ledger   *eh.Ledger
	// Program is nil when the function is compiled without the rest of its program.
	Program *Facts
	// RecomputeRegions makes passes derive each block's scope from the graph, instead of
	// trusting the one stored on it. The code is the same either way.
	RecomputeRegions bool
	// HandlerLocalsInMemory keeps each local that a handler touches out of SSA form altogether.
	HandlerLocalsInMemory bool
	// InexactPaths makes promotion believe the paths through a finally that cannot run.
	InexactPaths bool
	// CloneLimit is the size of the largest finally that is cloned: zero for the default, or CloneAll.
	CloneLimit int
	// Count is told what the running pass achieved. It is never nil.
	Count func(what string, n int)
	// Idle tells that the last pass had no new work, and so did not look at the function.
	Idle bool

	progress
	literals literalPool
	dom      flow.Dominators
	forest   flow.Loops
	storage
}

// progress is the state of one function's trip through the pipeline.
type progress struct {
	f       *ir.Func
	changed bool // the running pass has changed something

	// hadThrowEdges tells that the encoding removed the guards, and regions how many were left at the last count.
	hadThrowEdges bool
	regions       int

	// The graph versions for which the cached analyses hold.
	domVersion, loopsVersion, scopesVersion int

	// callees is Program, or without one what can be learned from the callees' bodies.
	callees *Facts
	// callsAllReturn holds from when simplify finds no call that is known never to return, until a
	// pass gives the function a new callee.
	callsAllReturn bool

	// flagged is, by local ID, what stays in memory when late-exposure is off.
	flagged []bool
	// refused is, by local ID, what a safeguard has been charged for keeping in memory.
	refused []bool
}

// storage is what the passes reuse from one function to the next.
type storage struct {
	settled []bool         // by the ID of a pass: it has no new work
	woken   []string       // the passes that the running one has given work, beyond those in the table
	applied []eh.Safeguard // the rules that the running pass has been charged with

	promoter   promoter
	sweeper    sweeper
	deadStores deadStores
	copier     copier
	splitter   splitter
	numberer   numberer
	ranger     ranger
	effects    effects
	nonNull    nonNullFacts
	openFacts  Facts

	// Tables by ID that any pass may take, and must clear first.
	valueTable []*ir.Value
	localTable []*ir.Local
	marks      []int32
	ranks      []int
	list       []*ir.Value
}

func (c *Context) begin(f *ir.Func) {
	c.progress = progress{f: f, domVersion: -1, loopsVersion: -1, scopesVersion: -1}
	c.literals.reset(f)
	clear(c.settled)
	c.callees = c.Program
	if c.callees == nil {
		c.openFacts = Facts{funcs: emptied(c.openFacts.funcs), open: true}
		c.callees = &c.openFacts
	}
}

// achieved records that the running pass made n changes of one kind.
func (c *Context) achieved(what string, n int) {
	if n > 0 {
		c.changed = true
		c.Count(what, n)
	}
}

// wake gives other passes new work.
func (c *Context) wake(names ...string) { c.woken = append(c.woken, names...) }

// apply charges the encoding with a rule, once for each run of a pass.
func (c *Context) apply(rule eh.Safeguard) {
	if !slices.Contains(c.applied, rule) {
		c.applied = append(c.applied, rule)
		c.Ledger.Apply(rule)
	}
}

// ask answers a question through a safeguard. The answer is false if the safeguard is off.
func (c *Context) ask(s eh.Safeguard, question func() bool) (yes bool) {
	c.Ledger.Ask(s, func() { yes = question() })
	return yes
}

// forbids reports whether s is on, and if so charges it with the optimization that it stops.
func (c *Context) forbids(s eh.Safeguard) (yes bool) {
	c.Ledger.Ask(s, func() { yes = true })
	if yes {
		c.Ledger.Refuse(s)
	}
	return yes
}

func (c *Context) dominators() *flow.Dominators {
	if v := c.f.GraphVersion(); c.domVersion != v {
		c.dom.Compute(c.f)
		c.domVersion = v
	}
	return &c.dom
}

// Loops is cached until the graph changes. It goes by the edges alone in the neutral form, which is the same for every encoding.
func (c *Context) Loops() *flow.Loops {
	if v := c.f.GraphVersion(); c.loopsVersion != v {
		ledger := c.Ledger
		if !c.f.Encoded {
			ledger = nil
		}
		c.needScopes()
		c.forest.Compute(c.f, c.dominators(), ledger)
		c.loopsVersion = v
	}
	return &c.forest
}

// needScopes comes before any reading of Block.Scope or Region.Outer.
func (c *Context) needScopes() {
	if v := c.f.GraphVersion(); c.RecomputeRegions && c.scopesVersion != v && len(c.f.Regions) > 0 {
		c.f.RecomputeScopes()
		c.scopesVersion = v
	}
}

// regionsOutsideIn lists the regions, each before those inside it.
func (c *Context) regionsOutsideIn() []*ir.Region {
	regions := slices.Clone(c.f.Regions)
	if len(regions) < 2 {
		return regions // ranks would take the dominators
	}
	rank := c.regionRanks()
	slices.SortStableFunc(regions, func(a, b *ir.Region) int { return rank[a.ID] - rank[b.ID] })
	return regions
}

// endsOutsideIn lists the ends of the regions in the same order.
func (c *Context) endsOutsideIn() []eh.Ends {
	ends := eh.FindEnds(c.f)
	if len(ends) < 2 {
		return ends
	}
	rank := c.regionRanks()
	slices.SortStableFunc(ends, func(a, b eh.Ends) int { return rank[a.Region.ID] - rank[b.Region.ID] })
	return ends
}

// regionRanks gives each region, by ID, a number above those of the regions around it: its guard's
// place among the dominators, or else its depth.
func (c *Context) regionRanks() []int {
	rank := zeroed(&c.ranks, c.f.NumRegions())
	var depth func(s *ir.Scope) int
	depth = func(s *ir.Scope) int {
		if s == nil {
			return 0
		}
		if rank[s.Region.ID] == 0 {
			rank[s.Region.ID] = 1 + depth(s.Parent())
		}
		return rank[s.Region.ID]
	}
	for _, r := range c.f.Regions {
		if r.Guard != nil {
			rank[r.ID] = c.dominators().Index(r.Guard)
		} else {
			depth(r.Try)
		}
	}
	return rank
}

// zeroed makes *s a table of n zero values, in its old storage if that is large enough.
func zeroed[T any](s *[]T, n int) []T {
	*s = slices.Grow((*s)[:0], n)[:n]
	clear(*s)
	return *s
}

// pop takes the last element off a stack.
func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// isGoing reports whether the next sweep will drop v.
func isGoing(v *ir.Value) bool { return v.Op == ir.OpDeleted || v.Op == ir.OpForward }

// resolveArgs makes v see through the values that have been forwarded since the last sweep.
func resolveArgs(v *ir.Value) {
	for i, arg := range v.Args {
		if arg.Op == ir.OpForward {
			v.Args[i] = arg.Resolve()
		}
	}
}
