// Package naive holds the unsound shortcuts that the pipeline's own safeguards rule out. Each runs only
// when its safeguard is switched off, to show the bug.
package naive

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Apply runs those whose safeguard is off.
func Apply(c *unit.Context, f *ir.Func) {
	if !c.Ledger.On(eh.FirstPassFilters) {
		lowerFilters(f)
	}
	if !c.Ledger.On(eh.LateExposure) {
		c.Flagged = flagCrossingLocals(f)
	}
}

// flagCrossingLocals decides once, as an importer would, which locals stay in memory: those named
// in more than one scope. Promotion then trusts the flags, although scalar replacement goes on to
// make locals that have none, and the removal of regions leaves some flagged for nothing.
func flagCrossingLocals(f *ir.Func) []bool {
	flagged := make([]bool, f.NumLocals())
	// Where each local was last named. All start outside every region, where they are zeroed.
	lastScope := make([]*ir.Scope, f.NumLocals())
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Local != nil && lastScope[v.Local.ID] != b.Scope {
				flagged[v.Local.ID] = true
				lastScope[v.Local.ID] = b.Scope
			}
		}
	}
	return flagged
}

// lowerFilters turns each region with a filter into one that catches everything, tries its
// clauses in turn, and throws again if none applies. The filters then run in the second pass,
// after the finallys below them.
//
//	try { A } catch when (F) { B }    =>    try { A } catch { if (F) B else throw }
func lowerFilters(f *ir.Func) {
	for _, ends := range eh.FindEnds(f) {
		// A resume ends either a cleanup or a filter.
		hasFilter := len(ends.Resumes) > 0 && !ends.Region.Handlers[0].IsCleanup()
		if hasFilter {
			catchAndRethrow(f, ends.Region, ends.Resumes)
		}
	}
}

// catchAndRethrow replaces r's clauses with one catch, which is a chain of tests.
func catchAndRethrow(f *ir.Func, r *ir.Region, resumes []*ir.Block) {
	clauses := r.Handlers
	for range clauses {
		r.Guard.RemoveEdge(1)
	}
	r.Handlers = nil
	all := f.AddHandler(r, ir.ScopeCatch, nil)
	r.Guard.AddVirtualEdge(all.Entry)
	thrown := all.Entry.Add(ir.OpException, ir.Ref)
	test := all.Entry     // the block that tests the next clause
	var verdict *ir.Value // of the filter just before that clause, if it has one
	for _, clause := range clauses {
		entry := clause.Entry
		for _, v := range entry.Values {
			if v.Op == ir.OpException {
				v.Forward(thrown)
			}
		}
		if clause.Kind == ir.ScopeFilter {
			test, verdict = runFilterInline(test, clause, resumes)
			continue
		}
		if verdict == nil {
			verdict = testClass(test, thrown, clause.Class)
		}
		next := f.NewBlock(all)
		test.End(ir.OpBranch, verdict, entry, next)
		moveScope(f, clause, all)
		test = next
		verdict = nil
	}
	test.End(ir.OpThrow, thrown)
}

// testClass adds to b the test of whether a catch of class takes thrown. A nil class takes everything.
func testClass(b *ir.Block, thrown *ir.Value, class *ir.Class) *ir.Value {
	if class == nil {
		return b.Const(ir.I32, 1)
	}
	test := b.Add(ir.OpIsInst, ir.I32, thrown)
	test.Sym = class
	return test
}

// runFilterInline ends b with the filter's code, in a try that drops whatever escapes it:
//
//	verdict = 0; try { verdict = filter } catch { }
func runFilterInline(b *ir.Block, filter *ir.Scope, resumes []*ir.Block) (after *ir.Block, verdict *ir.Value) {
	f := b.Func
	result := edit.NewTemp(f, "verdict", ir.I32)
	shield := f.NewRegion(b.Scope)
	after = f.NewBlock(b.Scope)
	verdict = edit.NewGet(f, result)
	after.Append(verdict)
	b.Append(edit.NewSet(f, result, b.Const(ir.I32, 0)))
	swallow := f.AddHandler(shield, ir.ScopeCatch, nil)
	swallow.Entry.End(ir.OpLeave, nil, after)
	b.EndGuard(shield, filter.Entry)
	for _, resume := range resumes {
		if resume.Scope == filter {
			resume.Append(edit.NewSet(f, result, resume.Term().Args[0]))
			resume.Reopen()
			resume.End(ir.OpLeave, nil, after)
		}
	}
	moveScope(f, filter, shield.Try)
	return after, verdict
}

// moveScope puts the blocks and regions that lie directly in from into to.
func moveScope(f *ir.Func, from, to *ir.Scope) {
	for _, b := range f.Blocks {
		if b.Scope == from {
			b.Scope = to
			if b.IsGuard() {
				b.Region.Outer = to
			}
		}
	}
}
