package opt

import (
	"slices"

	"ehlab/pipeline/ir"
)

// The largest callee that is inlined in each situation, in the units of sizeOf.
const (
	tinyCallee      = 8 // about as large as the call
	ordinaryCallee  = 36
	splittingCallee = 90  // it is passed a local's address or a new object, which may then be split
	loopCallee      = 140 // the call is in a loop
	onlyLoopCallee  = 400 // and is the callee's only one
	hintedCallee    = 600 // the callee asks to be inlined
	neverInlined    = -1  // no callee is this small

	// maxCaller is the size beyond which a function takes in only tiny callees.
	maxCaller       = 1500
	maxInlineRounds = 6
)

// inline replaces calls by their callees: top-down inlining, under a budget of size.
//
//	%y = call @twice(%x)    =>    %y = add %x, %x
//
// Each round considers the calls that the round before brought in. It decides from the neutral
// form alone, so every encoding is given the same function.
func inline(c *Context, f *ir.Func) {
	firstNewID := int32(0)
	for range maxInlineRounds {
		calls := chooseCalls(c, f, firstNewID)
		if len(calls) == 0 {
			return
		}
		firstNewID = int32(f.NumValues())
		// From the back, so that splitting a block moves each instruction once.
		for _, call := range slices.Backward(calls) {
			inlineCall(c, call)
		}
		f.Sweep()
		f.RemoveUnreachable() // after a callee that loops forever
		c.achieved("calls inlined", len(calls))
	}
}

// alwaysInlined is the size up to which a function is inlined wherever it is called, or neverInlined.
func alwaysInlined(f *ir.Func, facts *funcFacts) int {
	switch {
	case f.Inline == ir.InlineNever || facts.pinned || facts.neverReturns:
		return neverInlined
	case f.Runtime && len(f.Regions) > 0:
		return neverInlined
	case f.Inline == ir.InlineAlways:
		return hintedCallee
	}
	return tinyCallee
}

// chooseCalls picks among the calls whose IDs are at least from, and lists them in the order of
// their blocks. The budget goes to the deepest loops first.
func chooseCalls(c *Context, f *ir.Func, from int32) []*ir.Value {
	calls, size := inlinableCalls(c, f, from)
	if len(calls) == 0 {
		return nil
	}
	forest := c.Loops()
	alwaysThrows := c.callees.throwPaths(f, c.dominators().Preorder())
	origins := findOrigins(c, f)
	deepestFirst := slices.Clone(calls)
	slices.SortStableFunc(deepestFirst, func(a, b *ir.Value) int { return forest.Depth(b.Block) - forest.Depth(a.Block) })

	chosen := zeroed(&c.marks, f.NumValues())
	for _, call := range deepestFirst {
		callee := c.callees.callee(call)
		withinBudget := callee.size <= tinyCallee || size+callee.size <= maxCaller
		if !withinBudget || alwaysThrows[call.Block.ID] {
			continue
		}
		inLoop := forest.Depth(call.Block) > 0
		if callee.size <= sizeLimit(call, callee, inLoop, origins) {
			chosen[call.ID] = 1
			size += callee.size
		}
	}
	return slices.DeleteFunc(calls, func(call *ir.Value) bool { return chosen[call.ID] == 0 })
}

// inlinableCalls lists the calls whose IDs are at least from and whose callees allow inlining.
// It measures f on the way.
func inlinableCalls(c *Context, f *ir.Func, from int32) (calls []*ir.Value, size int) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			size += sizeOf(v)
			callee := c.callees.callee(v)
			if callee != nil && v.ID >= from && alwaysInlined(v.Sym.(*ir.Func), callee) != neverInlined {
				calls = append(calls, v)
			}
		}
	}
	return calls, size
}

// sizeLimit is the largest callee that is worth inlining at call. facts are the callee's.
func sizeLimit(call *ir.Value, facts *funcFacts, inLoop bool, origins origins) int {
	caller := call.Block.Func
	callee := call.Sym.(*ir.Func)
	limit := alwaysInlined(callee, facts)
	maySplit := func(arg *ir.Value) bool {
		base, _ := splitAddress(arg)
		return base.Op == ir.OpAddr || origins.of(base).Op == ir.OpNew
	}
	switch {
	case caller.Runtime && !callee.Runtime:
		return neverInlined // a program's own code stays where it is measured
	case callee.Name == caller.Name:
		return neverInlined // recursion
	case limit > tinyCallee || isExceptional(call.Block.Scope):
		return limit // a hint holds anywhere, and cold code earns no more
	case inLoop && !facts.hasLoop && len(facts.callers) == 1:
		return onlyLoopCallee
	case inLoop && !facts.hasLoop:
		return loopCallee
	case !facts.hasLoop && slices.ContainsFunc(call.Args, maySplit):
		return splittingCallee
	}
	return ordinaryCallee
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
