package flow

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Loop is a natural loop: a header, and the blocks that reach an edge back to it.
type Loop struct {
	Index  int // in Loops.All
	Header *ir.Block
	Parent *Loop // nil for an outermost loop

	depth       int   // 1 for an outermost loop
	first, size int   // the loop and those inside it, as a range of a preorder of the forest
	root        *Loop // while loops are being found: towards the outermost one so far
}

// encloses reports whether inner is l or lies inside it. inner may be nil.
func (l *Loop) encloses(inner *Loop) bool {
	return inner != nil && l.first <= inner.first && inner.first < l.first+l.size
}

// IsInnermost reports whether no loop lies inside l.
func (l *Loop) IsInnermost() bool { return l.size == 1 }

// Loops is the forest of a function's natural loops. A cycle with several entries is not among them.
type Loops struct {
	all       []*Loop
	innermost []*Loop // by block ID; empty if there are no loops

	resumes []*ir.Block // by scope index, for the finallys that no edge leaves
	work    []*ir.Block
}

// FindLoops analyses f. With a nil ledger it goes by the edges alone.
func FindLoops(f *ir.Func, ledger *eh.Ledger) *Loops {
	ls := new(Loops)
	ls.Compute(f, FindDominators(f), ledger)
	return ls
}

// All lists the loops, each before the one that holds it.
func (ls *Loops) All() []*Loop { return ls.all }

// Innermost is the innermost loop that holds b; nil if none does, or if b is newer than the analysis.
func (ls *Loops) Innermost(b *ir.Block) *Loop {
	if int(b.ID) >= len(ls.innermost) {
		return nil
	}
	return ls.innermost[b.ID]
}

// Contains reports whether b is in l, or in a loop inside it.
func (ls *Loops) Contains(l *Loop, b *ir.Block) bool { return l.encloses(ls.Innermost(b)) }

// Depth is the number of loops that hold b.
func (ls *Loops) Depth(b *ir.Block) int {
	if l := ls.Innermost(b); l != nil {
		return l.depth
	}
	return 0
}

// Header is the header of the innermost loop that holds b; nil if none does.
func (ls *Loops) Header(b *ir.Block) *ir.Block {
	if l := ls.Innermost(b); l != nil {
		return l.Header
	}
	return nil
}

// Compute analyses f, whose dominators are dom, reusing ls's storage.
func (ls *Loops) Compute(f *ir.Func, dom *Dominators, ledger *eh.Ledger) {
	ls.all, ls.innermost, ls.resumes = ls.all[:0], ls.innermost[:0], ls.resumes[:0]
	for _, header := range slices.Backward(dom.Preorder()) {
		for _, pred := range header.Preds {
			if dom.Dominates(header, pred) && !isFalseBackEdge(pred, header, ledger) {
				ls.work = append(ls.work, pred)
			}
		}
		if len(ls.work) == 0 {
			continue
		}
		if len(ls.all) == 0 {
			ls.innermost = slices.Grow(ls.innermost, f.NumBlocks())[:f.NumBlocks()]
			clear(ls.innermost)
		}
		ls.gather(header, dom, ledger)
	}
	ls.numberForest()
}

// analysisName is what the ledger calls the search for loops.
const analysisName = "find-loops"

func isFalseBackEdge(from, to *ir.Block, ledger *eh.Ledger) (isFalse bool) {
	if ledger != nil && to.IsGuard() && from.IsVirtualEdge(to) {
		ledger.AskAs(analysisName, eh.FalseLoops, func() { isFalse = true })
	}
	return isFalse
}

// gather walks back from the latches in ls.work, stepping over the loops already found.
func (ls *Loops) gather(header *ir.Block, dom *Dominators, ledger *eh.Ledger) {
	loop := &Loop{Index: len(ls.all), Header: header, size: 1}
	ls.all = append(ls.all, loop)
	ls.innermost[header.ID] = loop
	for len(ls.work) > 0 {
		b := ls.work[len(ls.work)-1]
		ls.work = ls.work[:len(ls.work)-1]
		if !dom.Dominates(header, b) {
			continue
		}
		inner := ls.innermost[b.ID]
		if inner == nil {
			ls.innermost[b.ID] = loop
			ls.work = append(ls.work, b.Preds...)
			if ledger != nil && b.PassesFinallyUnseen() && len(b.Continuation.Preds) == 1 {
				ls.followFinally(b.Scope.Region, ledger)
			}
			continue
		}
		inner = inner.outermost()
		if inner != loop {
			inner.Parent = loop
			inner.root = loop
			loop.size += inner.size
			ls.work = append(ls.work, inner.Header.Preds...)
		}
	}
}

// followFinally puts r's finally in the loop that leaves through it, unless an edge does.
func (ls *Loops) followFinally(r *ir.Region, ledger *eh.Ledger) {
	if len(r.Guard.Preds) > 1 {
		return
	}
	ledger.AskAs(analysisName, eh.HandlerLoops, func() {
		if len(ls.resumes) == 0 {
			ls.findResumes(r.Guard.Func)
		}
		if resume := ls.resumes[r.Handlers[0].ID]; resume != nil {
			ls.work = append(ls.work, resume)
		}
	})
}

func (ls *Loops) findResumes(f *ir.Func) {
	ls.resumes = slices.Grow(ls.resumes, f.NumScopes())[:f.NumScopes()]
	clear(ls.resumes)
	for _, b := range f.Blocks {
		if len(b.Succs) == 0 && b.Term().Op == ir.OpResume {
			ls.resumes[b.Scope.ID] = b
		}
	}
}

func (l *Loop) outermost() *Loop {
	for ; l.root != nil; l = l.root {
		if l.root.root != nil {
			l.root = l.root.root
		}
	}
	return l
}

func (ls *Loops) numberForest() {
	free := make([]int, len(ls.all)) // by loop: the next place in its range
	top := 0
	for _, l := range slices.Backward(ls.all) {
		next := &top
		l.depth = 1
		if l.Parent != nil {
			next = &free[l.Parent.Index]
			l.depth = l.Parent.depth + 1
		}
		l.first = *next
		free[l.Index] = l.first + 1
		*next += l.size
	}
}
