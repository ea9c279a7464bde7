// Package facts studies a whole program in the neutral form: the size of each function, whether it
// returns, and what it writes. So it finds the same under every encoding.
package facts

import (
	"maps"
	"slices"

	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// Program is what holds of a whole program. It is read-only, so goroutines may share it.
type Program struct {
	funcs map[*ir.Func]*Func
	// Sole holds a selector's function if every class that has one has the same; else nil.
	Sole map[*ir.Selector]*ir.Func
	// FilterWrites is what the program's filters may write, between a throw and any finally.
	FilterWrites alias.Set
	// open marks the facts of one compilation without a program. They cover the callees that have
	// bodies, each studied when it is first asked about, and say nothing of memory.
	open bool
}

type Func struct {
	Callers []*Func // one for each call
	// Size estimates the machine code, with the callees that are always inlined.
	Size int
	// writes is what a call may change.
	writes       alias.Set
	neverReturns bool
	HasLoop      bool
	// MakesCalls marks a function that is no leaf once it has taken in the callees that are always
	// inlined. Rare calls do not count, nor do those on the way to a throw.
	MakesCalls bool
	// pinned marks a function that cannot be inlined: it has an alloca or a dialect, or closes a cycle of calls.
	pinned bool

	// The state of measure's depth-first search: on its stack, or finished.
	measuring, measured bool
	// barriers counts the functions marked noinline on that stack, up to and including this one.
	barriers int
}

// Study studies m and its bases, as a closed world.
func Study(m *ir.Module) *Program {
	m = m.Flatten()
	p := &Program{funcs: map[*ir.Func]*Func{}, Sole: map[*ir.Selector]*ir.Func{}}
	p.findSoleMethods(m.Classes)
	bodies := slices.DeleteFunc(slices.Clone(m.Funcs), (*ir.Func).IsExternal)
	for _, f := range bodies {
		p.funcs[f] = new(Func)
	}
	for _, f := range bodies {
		p.measure(f, 0)
	}
	p.findWrites(bodies)
	return p
}

// findSoleMethods is class hierarchy analysis.
func (p *Program) findSoleMethods(classes []*ir.Class) {
	for _, class := range classes {
		for _, method := range class.Methods {
			other, seen := p.Sole[method.Selector]
			if seen && other != method.Func {
				p.Sole[method.Selector] = nil
			} else {
				p.Sole[method.Selector] = method.Func
			}
		}
	}
}

// Callee is what is known of the function that v calls; nil if nothing is. p may be nil.
func (p *Program) Callee(v *ir.Value) *Func {
	if p == nil || v.Op != ir.OpCall {
		return nil
	}
	f := v.Sym.(*ir.Func)
	if f.IsExternal() {
		return nil
	}
	known := p.funcs[f]
	if known == nil && p.open {
		known = &Func{writes: alias.All}
		p.funcs[f] = known
		p.measure(f, 0)
	}
	return known
}

func (p *Program) NeverReturns(v *ir.Value) bool {
	callee := p.Callee(v)
	return callee != nil && callee.neverReturns
}

// measure fills in what the inliner needs to know of f, by a depth-first search of the call graph
// that finishes the callees first. barriers counts the functions marked noinline on the way to f.
func (p *Program) measure(f *ir.Func, barriers int) {
	known := p.funcs[f]
	if known.measured {
		return
	}
	if known.measuring {
		// A cycle of calls. Inlining would go round it forever, unless it has a barrier already.
		if known.barriers == barriers {
			known.pinned = true
		}
		return
	}
	if f.Inline == ir.InlineNever {
		barriers++
	}
	known.measuring = true
	known.barriers = barriers
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpAlloca || f.Dialects {
				known.pinned = true
			}
			callee := p.Callee(v)
			if callee == nil {
				continue
			}
			if !p.open {
				callee.Callers = append(callee.Callers, known)
			}
			p.measure(v.Sym.(*ir.Func), barriers)
		}
	}
	p.measureBody(f, known)
	known.measuring = false
	known.measured = true
}

// measureBody finds f's size, and whether it loops, calls and returns, once its callees are measured.
func (p *Program) measureBody(f *ir.Func, known *Func) {
	const coldDiscount = 4 // code on the way to a throw counts for a quarter
	order := f.ReversePostorder()
	alwaysThrows := p.ThrowPaths(f, order)
	known.neverReturns = alwaysThrows[f.Entry().ID]
	seen := make([]bool, f.NumBlocks())
	for _, b := range order {
		seen[b.ID] = true
		for _, succ := range b.Succs {
			if seen[succ.ID] { // a back edge
				known.HasLoop = true
			}
		}
		size := p.inlinedSize(b)
		if alwaysThrows[b.ID] {
			size /= coldDiscount
		} else if slices.ContainsFunc(b.Values, p.leavesCall) {
			known.MakesCalls = true
		}
		known.Size += size
	}
}

// ThrowPaths marks by ID the blocks from which every path throws. order lists f's blocks, each
// before its successors.
func (p *Program) ThrowPaths(f *ir.Func, order []*ir.Block) []bool {
	alwaysThrows := make([]bool, f.NumBlocks())
	mayNotThrow := func(b *ir.Block) bool { return !alwaysThrows[b.ID] }
	for _, b := range slices.Backward(order) {
		end := b.Term().Op
		throwsHere := end == ir.OpThrow || end == ir.OpUnreachable || slices.ContainsFunc(b.Values, p.NeverReturns)
		throwsLater := len(b.Succs) > 0 && !slices.ContainsFunc(b.Succs, mayNotThrow)
		alwaysThrows[b.ID] = throwsHere || throwsLater
	}
	return alwaysThrows
}

// inlinedSize is the size of b once it has taken in the callees that are always inlined.
func (p *Program) inlinedSize(b *ir.Block) (size int) {
	for _, v := range b.Values {
		if callee := p.absorbed(v); callee != nil {
			size += callee.Size
		} else {
			size += SizeOf(v)
		}
	}
	return size
}

// leavesCall reports whether v, once the callees that are always inlined are, still makes a call that is not rare.
func (p *Program) leavesCall(v *ir.Value) bool {
	if callee := p.absorbed(v); callee != nil {
		return callee.MakesCalls
	}
	return v.Op == ir.OpCallIndirect || v.Op == ir.OpCall && !v.Sym.(*ir.Func).Rare
}

// absorbed is what is known of the function that v calls, if that is always inlined; else nil.
func (p *Program) absorbed(v *ir.Value) *Func {
	callee := p.Callee(v)
	if callee != nil && callee.measured && callee.Size <= AlwaysInlined(v.Sym.(*ir.Func), callee) {
		return callee
	}
	return nil
}

// Open makes p the facts of a compilation without a program.
func (p *Program) Open() { *p = Program{funcs: container.Emptied(p.funcs), open: true} }

// Reopen makes p what the open facts of another compilation are now. In a cycle of calls they depend on who was asked about first.
func (p *Program) Reopen(other *Program) {
	p.Open()
	maps.Copy(p.funcs, other.funcs)
}
