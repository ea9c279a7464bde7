package pipeline

import (
	"slices"
	"strings"
	"sync"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Shared lets the compilations of a function run only once the passes that come before their options differ:
//
//	inlining ─┬─ cloning, prepare ─┬─ implicit's optimizer ─┬─ backend
//	          │                    │                        └─ backend, with an unwinder that clobbers
//	          │                    └─ unwindedge's optimizer ─ backend
//	          └─ prepare ── ...
//
// The first to reach such a fork leaves a copy of its state there, and the others go on from that. They give the same
// code and counts as without it. Their times mean nothing. It holds the copies until it is dropped.
type Shared struct {
	sharing *Sharing
	mu      sync.Mutex
	forks   map[forkKey]*fork
}

// A Sharing knows where some options part from one another.
type Sharing struct {
	// travellers counts the options that pass each fork.
	travellers map[route]int
}

// NewSharing is for compiling functions under each of the planned options.
func NewSharing(planned ...Options) *Sharing {
	s := &Sharing{map[route]int{}}
	for _, o := range planned {
		for _, r := range o.routes() {
			s.travellers[r]++
		}
	}
	return s
}

// Fresh gives a Shared that holds nothing yet.
func (s *Sharing) Fresh() *Shared { return &Shared{sharing: s, forks: map[forkKey]*fork{}} }

// A route is all the options that matter to the steps up to one of the table's.
type route struct {
	lastStep         int
	skip, without    string
	recomputeRegions bool
	cloneLimit       int

	encoding              string
	blind                 bool
	handlerLocalsInMemory bool
}

type forkKey struct {
	route
	source *ir.Func
}

// A fork is a compilation just after a step, and before the added passes and the stages that follow that.
type fork struct {
	context   unit.Saved
	result    Func
	addressed []bool
	// The verifiers that have looked at it.
	check, checkResult, supervised bool
}

// routes lead to the places where o may part from other options, in the table's order. None is past an added pass.
func (o Options) routes() []route {
	last := stepIndex(ReencodePass)
	for _, p := range o.With {
		last = min(last, place(p))
	}
	var routes []route
	for _, step := range []int{stepIndex(cloningPass) - 1, stepIndex("prepare")} {
		if step < last {
			routes = append(routes, o.routeTo(step))
		}
	}
	return append(routes, o.routeTo(last))
}

const cloningPass = "clone-finally"

func (o Options) routeTo(step int) route {
	r := route{lastStep: step, recomputeRegions: o.RecomputeRegions}
	skip := o.Skip
	if step < stepIndex(cloningPass) {
		skip = slices.DeleteFunc(slices.Clone(skip), func(name string) bool { return name == cloningPass })
	} else {
		r.cloneLimit = o.CloneLimit
	}
	r.skip = strings.Join(skip, " ")
	for _, s := range o.Without {
		r.without += string(s) + " "
	}
	if step >= stepIndex("encode") {
		r.encoding, r.blind, r.handlerLocalsInMemory = o.Encoding.Name(), o.Blind, o.HandlerLocalsInMemory
	}
	return r
}

// planForks comes before the first pass. Whoever watches or times the passes wants them all to run.
func (c *compiler) planForks() {
	o := c.options
	c.routes, c.chargedEarlier = nil, nil
	if o.Shared != nil && o.Observe == nil && !o.Timed && !o.Allocations {
		c.routes = slices.DeleteFunc(o.routes(), func(r route) bool { return o.Shared.sharing.travellers[r] < 2 })
	}
}

// farthestFork gives the last that another compilation has left on this one's way, and the index of its step.
func (c *compiler) farthestFork() (*fork, int) {
	o := c.options
	for _, r := range slices.Backward(c.routes) {
		o.Shared.mu.Lock()
		f := o.Shared.forks[forkKey{r, c.source}]
		o.Shared.mu.Unlock()
		if f != nil && f.check == o.Check && f.checkResult == o.CheckResult && f.supervised == o.Supervised {
			return f, r.lastStep
		}
	}
	return nil, -1
}

// leaveFork follows the step at an index of the table. A function that never held a region has the same code under
// every encoding, so its callers share the whole result instead.
func (c *compiler) leaveFork(index int) {
	at := slices.IndexFunc(c.routes, func(r route) bool { return r.lastStep == index })
	if at < 0 || !c.result.HeldRegion && len(c.options.With) == 0 {
		return
	}
	o := c.options
	f := &fork{c.context.Save(), *c.result, slices.Clone(c.added.addressed), o.Check, o.CheckResult, o.Supervised}
	f.result.Passes = clonePasses(c.result.Passes[:passCount()])
	f.result.Charges = slices.Clone(c.charges())
	o.Shared.mu.Lock()
	defer o.Shared.mu.Unlock()
	o.Shared.forks[forkKey{c.routes[at], c.source}] = f
}

// resume makes the compiler's state what it would be after the step at an index.
func (c *compiler) resume(f *fork, index int) {
	c.context.Resume(f.context, &c.arena, c.settings)
	c.f = c.context.Func
	passes := c.result.Passes
	copy(passes, clonePasses(f.result.Passes))
	*c.result = f.result
	c.result.Passes, c.chargedEarlier = passes, f.result.Charges
	c.current = &passes[table()[index].index]
	c.added.addressed = slices.Clone(f.addressed)
	c.awaitsEncoding = index == stepIndex("prepare")
	for i, at := range c.stagePlaces {
		if at < index && c.context.HeldRegions {
			c.context.Ledger.Switch(c.context.Encoding, c.stages[i].Then)
			c.context.Encoding = c.stages[i].Then
		}
	}
	c.context.RecallLoops(f.context)
}

// charges lists those before and after a fork. One pass and safeguard may be in both.
func (c *compiler) charges() []eh.Charge {
	if len(c.chargedEarlier) == 0 {
		return c.context.Ledger.Charges()
	}
	return slices.Concat(c.chargedEarlier, c.context.Ledger.Charges())
}

func clonePasses(passes []PassStats) []PassStats {
	passes = slices.Clone(passes)
	for i := range passes {
		passes[i].Achieved = slices.Clone(passes[i].Achieved)
	}
	return passes
}
