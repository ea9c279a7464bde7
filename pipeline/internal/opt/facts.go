package opt

import (
	"slices"

	"ehlab/pipeline/ir"
)

// Facts is what holds of a whole program. It is read-only, so goroutines may share it.
type Facts struct {
	funcs map[*ir.Func]*funcFacts
	// sole holds a selector's function if every class that has one has the same; else nil.
	sole map[*ir.Selector]*ir.Func
	// filterWrites is what the program's filters may write, between a throw and any finally.
	filterWrites memorySet
	// open marks the facts of one compilation without a program. They cover the callees that have
	// bodies, each studied when it is first asked about, and say nothing of memory.
	open bool
}

type funcFacts struct {
	callers []*funcFacts // one for each call
	// size estimates the machine code, with the callees that are always inlined.
	size int
	// writes is what a call may change.
	writes       memorySet
	neverReturns bool
	hasLoop      bool
	// makesCalls marks a function that is no leaf once it has taken in the callees that are always
	// inlined. Rare calls do not count, nor do those on the way to a throw.
	makesCalls bool
	// pinned marks a function that cannot be inlined: it has an alloca or a dialect, or closes a cycle of calls.
	pinned bool

	// The state of measure's depth-first search: on its stack, or finished.
	measuring, measured bool
	// barriers counts the functions marked noinline on that stack, up to and including this one.
	barriers int
}

// NewFacts studies m and its bases, as a closed world.
func NewFacts(m *ir.Module) *Facts {
	m = m.Flatten()
	p := &Facts{funcs: map[*ir.Func]*funcFacts{}, sole: map[*ir.Selector]*ir.Func{}}
	p.findSoleMethods(m.Classes)
	bodies := slices.DeleteFunc(slices.Clone(m.Funcs), (*ir.Func).IsExternal)
	for _, f := range bodies {
		p.funcs[f] = new(funcFacts)
	}
	for _, f := range bodies {
		p.measure(f, 0)
	}
	p.findWrites(bodies)
	return p
}

// findSoleMethods is class hierarchy analysis.
func (p *Facts) findSoleMethods(classes []*ir.Class) {
	for _, class := range classes {
		for _, method := range class.Methods {
			other, seen := p.sole[method.Selector]
			if seen && other != method.Func {
				p.sole[method.Selector] = nil
			} else {
				p.sole[method.Selector] = method.Func
			}
		}
	}
}

// callee is what is known of the function that v calls; nil if nothing is. p may be nil.
func (p *Facts) callee(v *ir.Value) *funcFacts {
	if p == nil || v.Op != ir.OpCall {
		return nil
	}
	f := v.Sym.(*ir.Func)
	if f.IsExternal() {
		return nil
	}
	facts := p.funcs[f]
	if facts == nil && p.open {
		facts = &funcFacts{writes: allMemory}
		p.funcs[f] = facts
		p.measure(f, 0)
	}
	return facts
}

func (p *Facts) neverReturns(v *ir.Value) bool {
	callee := p.callee(v)
	return callee != nil && callee.neverReturns
}

// measure fills in what the inliner needs to know of f, by a depth-first search of the call graph
// that finishes the callees first. barriers counts the functions marked noinline on the way to f.
func (p *Facts) measure(f *ir.Func, barriers int) {
	facts := p.funcs[f]
	if facts.measured {
		return
	}
	if facts.measuring {
		// A cycle of calls. Inlining would go round it forever, unless it has a barrier already.
		if facts.barriers == barriers {
			facts.pinned = true
		}
		return
	}
	if f.Inline == ir.InlineNever {
		barriers++
	}
	facts.measuring = true
	facts.barriers = barriers
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpAlloca || f.Dialects {
				facts.pinned = true
			}
			callee := p.callee(v)
			if callee == nil {
				continue
			}
			if !p.open {
				callee.callers = append(callee.callers, facts)
			}
			p.measure(v.Sym.(*ir.Func), barriers)
		}
	}
	p.measureBody(f, facts)
	facts.measuring = false
	facts.measured = true
}

// measureBody finds f's size, and whether it loops, calls and returns, once its callees are measured.
func (p *Facts) measureBody(f *ir.Func, facts *funcFacts) {
	const coldDiscount = 4 // code on the way to a throw counts for a quarter
	order := f.ReversePostorder()
	alwaysThrows := p.throwPaths(f, order)
	facts.neverReturns = alwaysThrows[f.Entry().ID]
	seen := make([]bool, f.NumBlocks())
	for _, b := range order {
		seen[b.ID] = true
		for _, succ := range b.Succs {
			if seen[succ.ID] { // a back edge
				facts.hasLoop = true
			}
		}
		size := p.inlinedSize(b)
		if alwaysThrows[b.ID] {
			size /= coldDiscount
		} else if slices.ContainsFunc(b.Values, p.leavesCall) {
			facts.makesCalls = true
		}
		facts.size += size
	}
}

// throwPaths marks by ID the blocks from which every path throws. order lists f's blocks, each
// before its successors.
func (p *Facts) throwPaths(f *ir.Func, order []*ir.Block) []bool {
	alwaysThrows := make([]bool, f.NumBlocks())
	mayNotThrow := func(b *ir.Block) bool { return !alwaysThrows[b.ID] }
	for _, b := range slices.Backward(order) {
		end := b.Term().Op
		throwsHere := end == ir.OpThrow || end == ir.OpUnreachable || slices.ContainsFunc(b.Values, p.neverReturns)
		throwsLater := len(b.Succs) > 0 && !slices.ContainsFunc(b.Succs, mayNotThrow)
		alwaysThrows[b.ID] = throwsHere || throwsLater
	}
	return alwaysThrows
}

// inlinedSize is the size of b once it has taken in the callees that are always inlined.
func (p *Facts) inlinedSize(b *ir.Block) (size int) {
	for _, v := range b.Values {
		if callee := p.absorbed(v); callee != nil {
			size += callee.size
		} else {
			size += sizeOf(v)
		}
	}
	return size
}

// leavesCall reports whether v, once the callees that are always inlined are, still makes a call that is not rare.
func (p *Facts) leavesCall(v *ir.Value) bool {
	if callee := p.absorbed(v); callee != nil {
		return callee.makesCalls
	}
	return v.Op == ir.OpCallIndirect || v.Op == ir.OpCall && !v.Sym.(*ir.Func).Rare
}

// absorbed is what is known of the function that v calls, if that is always inlined; else nil.
func (p *Facts) absorbed(v *ir.Value) *funcFacts {
	callee := p.callee(v)
	if callee != nil && callee.measured && callee.size <= alwaysInlined(v.Sym.(*ir.Func), callee) {
		return callee
	}
	return nil
}

// sizeOf estimates the machine instructions that v becomes.
func sizeOf(v *ir.Value) int {
	switch v.Op {
	case ir.OpConst, ir.OpGlobal, ir.OpAddr, ir.OpParam, ir.OpPhi, ir.OpGet, ir.OpSet, ir.OpZExt, ir.OpTrunc,
		ir.OpJump, ir.OpLeave, ir.OpReturn, ir.OpDeleted, ir.OpForward:
		return 0
	case ir.OpCall, ir.OpCallIndirect, ir.OpNew, ir.OpNewArray:
		return 2 + len(v.Args)
	case ir.OpSwitch, ir.OpGuard:
		return 2 + len(v.Block.Succs)
	}
	return 1
}
