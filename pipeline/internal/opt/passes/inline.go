package passes

import (
	"cmp"
	"slices"

	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// The largest callee that is inlined in each situation, in the units of facts.SizeOf.
const (
	ordinaryCallee  = 36
	splittingCallee = 90  // it is passed a local's address or a new object, which may then be split
	loopCallee      = 140 // the call is in a loop
	onlyLoopCallee  = 400 // and is the callee's only one

	// maxCaller is the size beyond which a function takes in only tiny callees.
	maxCaller = 2500
	// roomyCaller is the size up to which a function takes in a large callee that has a loop. The
	// calls in that loop would be inlined if it stayed apart, so the budget must last for them too.
	roomyCaller = maxCaller / 4

	// After growingRounds only tiny callees are taken in, however deep the wrappers go.
	growingRounds = 6
	maxRounds     = 64
)

// unlikelyShare is the share below which a call outside loops is unlikely: a call under two nested
// conditions is still likely, and one under three is not.
const unlikelyShare = 0.2

// unlikelyShareInLoop is the same for a call in a loop, as a share of the loop's turns.
const unlikelyShareInLoop = 0.1

// callSite is a call, with what says how often it runs.
type callSite struct {
	call  *ir.Value
	depth int     // of loops
	share float64 // see estimateShares
	// doomed marks a call on a path that must throw.
	doomed bool
}

// Inliner is the pass inline.
type Inliner struct{ copier edit.Copier }

// Run replaces calls by their callees: top-down inlining, under a budget of size.
//
//	%y = call @twice(%x)    =>    %y = add %x, %x
//
// Each round considers the calls that the round before brought in. Their shares fall with each
// condition around them, so inlining follows a callee's main path further than its side paths.
// It decides from the neutral form alone, so every encoding is given the same function.
func (in *Inliner) Run(c *unit.Context, f *ir.Func) {
	firstNewID := int32(0)
	for round := range maxRounds {
		mayGrow := round < growingRounds
		calls := chooseCalls(c, f, firstNewID, mayGrow)
		if len(calls) == 0 || !mayGrow && len(calls) > maxCaller {
			return // even empty callees can multiply without end
		}
		firstNewID = int32(f.NumValues())
		// From the back, so that splitting a block moves each instruction once.
		for _, call := range slices.Backward(calls) {
			in.inlineCall(call)
		}
		f.Sweep()
		f.RemoveUnreachable() // after a callee that loops forever
		c.Achieved("calls inlined", len(calls), unit.Devirtualize)
	}
}

// chooseCalls picks among the calls whose IDs are at least from, and lists them in the order of
// their blocks. The budget goes to the calls that run most often.
func chooseCalls(c *unit.Context, f *ir.Func, from int32, mayGrow bool) []*ir.Value {
	calls, size := inlinableCalls(c, f, from)
	if len(calls) == 0 {
		return nil
	}
	sites := hottestFirst(c, calls)
	origins := findOrigins(c, f)
	chosen := container.Zeroed(&c.Marks, f.NumValues())
	for _, site := range sites {
		callee := c.Callees.Callee(site.call)
		withinBudget := callee.Size <= facts.TinyCallee || mayGrow && size+callee.Size <= maxCaller
		if withinBudget && callee.Size <= sizeLimit(site, callee, size, origins) {
			chosen[site.call.ID] = 1
			size += callee.Size
		}
	}
	return slices.DeleteFunc(calls, func(call *ir.Value) bool { return chosen[call.ID] == 0 })
}

// hottestFirst orders calls by their depth in loops, and then by their share.
func hottestFirst(c *unit.Context, calls []*ir.Value) []callSite {
	forest := c.Loops()
	alwaysThrows := c.Callees.ThrowPaths(c.Func, c.Dominators().Preorder())
	shares := estimateShares(c, alwaysThrows)
	sites := make([]callSite, 0, len(calls))
	for _, call := range calls {
		b := call.Block
		sites = append(sites, callSite{call: call, depth: forest.Depth(b), share: shares[b.ID], doomed: alwaysThrows[b.ID]})
	}
	slices.SortStableFunc(sites, func(a, b callSite) int {
		return cmp.Or(cmp.Compare(b.depth, a.depth), cmp.Compare(b.share, a.share))
	})
	return sites
}

// inlinableCalls lists the calls whose IDs are at least from and whose callees allow inlining.
// It measures f on the way.
func inlinableCalls(c *unit.Context, f *ir.Func, from int32) (calls []*ir.Value, size int) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			size += facts.SizeOf(v)
			callee := c.Callees.Callee(v)
			if callee != nil && v.ID >= from && facts.AlwaysInlined(v.Sym.(*ir.Func), callee) != facts.NeverInlined {
				calls = append(calls, v)
			}
		}
	}
	return calls, size
}

// sizeLimit is the largest callee that is worth inlining at site. known is of the callee, and
// callerSize is what the caller has grown to.
func sizeLimit(site callSite, known *facts.Func, callerSize int, origins origins) int {
	caller := site.call.Block.Func
	callee := site.call.Sym.(*ir.Func)
	limit := facts.AlwaysInlined(callee, known)
	switch {
	case caller.Runtime && !callee.Runtime:
		return facts.NeverInlined // a program's own code stays where it is measured
	case callee.Name == caller.Name:
		return facts.NeverInlined // recursion
	case site.doomed:
		return min(limit, facts.SizeOf(site.call)-1) // only what shrinks the code
	case limit > facts.TinyCallee || isExceptional(site.call.Block.Scope):
		return limit // a hint holds anywhere, and cold code earns no more
	case site.depth > 0 && site.share >= unlikelyShareInLoop:
		return limitInLoop(site.call, known, callerSize, origins)
	case site.share < unlikelyShare:
		return limitIfUnlikely(site.call, known, origins)
	case !known.HasLoop && passesSplittable(site.call, origins):
		return splittingCallee * worth(known) / leafWorth
	}
	return ordinaryCallee * worth(known) / leafWorth
}

// A callee that makes calls of its own gains less, since its caller must still save registers around them.
const leafWorth, callerWorth = 3, 2

func worth(callee *facts.Func) int {
	if callee.MakesCalls {
		return callerWorth
	}
	return leafWorth
}

func limitInLoop(call *ir.Value, callee *facts.Func, callerSize int, origins origins) int {
	switch {
	case callee.HasLoop && callerSize+callee.Size > roomyCaller:
		return ordinaryCallee
	case !callee.HasLoop && len(callee.Callers) == 1:
		return onlyLoopCallee
	}
	return loopCallee
}

// limitIfUnlikely lets an unlikely call grow only where that helps the likely paths too. The
// caller may then need to save no registers, or may split what the call would have let escape.
func limitIfUnlikely(call *ir.Value, callee *facts.Func, origins origins) int {
	if !callee.HasLoop && (!callee.MakesCalls || passesSplittable(call, origins)) {
		return ordinaryCallee
	}
	return facts.TinyCallee
}

// passesSplittable reports whether call is passed a local's address or a new object.
func passesSplittable(call *ir.Value, origins origins) bool {
	return slices.ContainsFunc(call.Args, func(arg *ir.Value) bool {
		base, _ := match.SplitAddress(arg)
		return base.Op == ir.OpAddr || origins.of(base).Op == ir.OpNew
	})
}

// isExceptional reports whether s runs only after something has been thrown. It looks a bounded way out.
func isExceptional(s *ir.Scope) bool {
	const maxLevels = 8
	for level := 0; level < maxLevels && s != nil; level++ {
		if s.Kind != ir.ScopeTry && s.Kind != ir.ScopeFinally {
			return true
		}
		s = s.Parent()
	}
	return false
}
