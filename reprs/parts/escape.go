package parts

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// This file says which locals escape: as few as keep SSA construction and the sharing of slots right.

// accesses is where a local is used.
type accesses struct {
	// exposed holds the blocks that read it before they write it, and touches all that name it.
	exposed, writes, touches []*ir.Block
}

func findAccesses(f *ir.Func) []accesses {
	all := make([]accesses, f.NumLocals())
	endsWith := func(blocks []*ir.Block, b *ir.Block) bool { return len(blocks) > 0 && blocks[len(blocks)-1] == b }
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op != ir.OpGet && v.Op != ir.OpSet {
				continue
			}
			a := &all[v.Local.ID]
			if !endsWith(a.touches, b) {
				a.touches = append(a.touches, b)
				if v.Op == ir.OpGet {
					a.exposed = append(a.exposed, b)
				}
			}
			if v.Op == ir.OpSet && !endsWith(a.writes, b) {
				a.writes = append(a.writes, b)
			}
		}
	}
	return all
}

// escaping lists the locals that a filter touches, and those for which crosses holds. A filter runs in the
// middle of other code, as if it were a function of its own. LLVM makes it one, and uses localescape.
func escaping(f *ir.Func, crosses func(l *ir.Local, a accesses) bool) (locals []*ir.Local) {
	inFilter := func(b *ir.Block) bool { return b.Scope.Filter() != nil }
	all := findAccesses(f)
	for _, l := range f.Locals {
		if a := all[l.ID]; slices.ContainsFunc(a.touches, inFilter) || crosses(l, a) {
			locals = append(locals, l)
		}
	}
	return locals
}

// EscapingLocals implements Start. With an unwind edge from each throw, a handler's locals are like any others.
func (EachThrow) EscapingLocals(f *ir.Func) []*ir.Local {
	if !eh.HasFilter(f) {
		return nil
	}
	return escaping(f, func(*ir.Local, accesses) bool { return false })
}

// EscapingLocals implements Start. It adds the locals that reach a landing with more than one value, or from
// the middle of a block.
func (EachBlock) EscapingLocals(f *ir.Func) []*ir.Local {
	w := newWalker(f)
	varying := varyingAtLandings(f, w)
	return escaping(f, func(l *ir.Local, a accesses) (varies bool) {
		w.walk(a.exposed, a.writes, func(b *ir.Block) []*ir.Block {
			varies = varies || varying[b][l]
			if varies {
				return nil
			}
			return b.Preds
		})
		return varies
	})
}

// varyingAtLandings gives, for each landing, the locals that are set on some way to it, from the first
// throw of its immediate dominator on.
func varyingAtLandings(f *ir.Func, w *walker) map[*ir.Block]map[*ir.Local]bool {
	dom := flow.FindDominators(f)
	varying := map[*ir.Block]map[*ir.Local]bool{}
	for _, landing := range f.Blocks {
		if !eh.IsLanding(landing) {
			continue
		}
		idom := dom.Idom(landing)
		set := map[*ir.Local]bool{}
		noteSets := func(values []*ir.Value) {
			for _, v := range values {
				if v.Op == ir.OpSet {
					set[v.Local] = true
				}
			}
		}
		w.walk(landing.Preds, nil, func(b *ir.Block) []*ir.Block {
			if b == idom {
				noteSets(b.Values[b.FirstThrow():])
				return nil
			}
			noteSets(b.Values)
			return b.Preds
		})
		varying[landing] = set
	}
	return varying
}

// EscapingLocals implements Start. It adds the locals that are live into a handler, since by the edges they
// are dead in the try. Where leaves step over a finally, it adds those that the graph misleads about there.
func (Guard) EscapingLocals(f *ir.Func) []*ir.Local {
	w := newWalker(f)
	hidden := hiddenFinallys(f)
	inHiddenFinally := func(b *ir.Block) bool { return hidden.around(b.Scope) != nil }
	return escaping(f, func(_ *ir.Local, a accesses) (crosses bool) {
		crosses = slices.ContainsFunc(a.touches, inHiddenFinally)
		w.walk(a.exposed, a.writes, func(b *ir.Block) []*ir.Block {
			crosses = crosses || isNeededAtPad(b, a.touches) || isStaleAfterFinally(b, a.writes)
			if crosses || b.IsPad() {
				return nil
			}
			return entries(b)
		})
		return crosses
	})
}

// isNeededAtPad reports whether b is a pad from which a variable that is live there can really be read.
// One that only passes through a finally cannot: an exception does not go on to a continuation.
func isNeededAtPad(b *ir.Block, uses []*ir.Block) bool {
	return b.IsPad() && (!b.Scope.IsCleanup() || anyIn(b.Scope, uses))
}

// isStaleAfterFinally reports whether b is a continuation with two edges, after a try that holds one of
// writes. The machine takes the edge from the finally, along which that write does not arrive.
func isStaleAfterFinally(b *ir.Block, writes []*ir.Block) bool {
	if len(b.Preds) != 2 {
		return false
	}
	leave := leaveOver(b)
	return leave != nil && anyIn(leave.Scope, writes)
}

// finallys is a set of them, by their scopes.
type finallys map[*ir.Scope]bool

// hiddenFinallys finds those that run between a leave and a continuation which has no edge from them.
func hiddenFinallys(f *ir.Func) finallys {
	return finallysWhere(f, func(leave *ir.Block) bool { return len(leave.Continuation.Preds) == 1 })
}

// finallysWhere finds those that a leave steps over, for which holds.
func finallysWhere(f *ir.Func, holds func(leave *ir.Block) bool) finallys {
	found := finallys{}
	for _, b := range f.Blocks {
		if b.PassesFinallyUnseen() && holds(b) {
			found[b.Scope.Region.Handlers[0]] = true
		}
	}
	return found
}

// around is the innermost of the set that is or holds scope; nil if there is none.
func (set finallys) around(scope *ir.Scope) *ir.Scope {
	for len(set) > 0 && scope != nil {
		if set[scope] {
			return scope
		}
		scope = scope.Parent()
	}
	return nil
}
