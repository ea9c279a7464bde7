// Package reduce shrinks a program in neutral text IR while it keeps some property. It tries many
// small edits, none of which need preserve the program's meaning, and keeps those that parse, make
// the text simpler and still have the property.
//
// It knows nothing of the compiler, or of what the property is.
package reduce

import (
	"context"
	"slices"
	"strings"

	"ehlab/pipeline/ir"
)

// Oracle is what the reducer needs to know about programs.
type Oracle interface {
	// Parse reads and verifies a candidate.
	Parse(text string) (*ir.Module, error)
	// Interesting reports whether m has the property.
	Interesting(m *ir.Module) bool
	// Observe runs m, and gives the first and the last result of each scalar instruction that ran.
	Observe(m *ir.Module) map[*ir.Value][2]int64
}

// edit changes a module in one place. Edits of one kind may be applied together, in order.
type edit func()

// finder offers the edits of one kind that m allows.
type finder func(m *module, offer func(edit))

func (find finder) edits(m *module) (edits []edit) {
	find(m, func(e edit) { edits = append(edits, e) })
	return edits
}

// finders has those that remove the most first.
var finders = []finder{
	dropCalls, forbidInlining, callDirectly, foldBranches(0), foldBranches(1), promoteToMain, dropRegions,
	dropLifetimes, dropEffects, useObserved(0), useObserved(1),
	joinBlocks, endEarly, dropHandlers, keepOnlyHandler, useOperand(0), useOperand(1), useOperand(2), useConstant(0),
	useConstant(1), dropParams, dropResults, forwardSets, inlineCalls, throwByCheck, callToBuiltin, printInstead,
	useEarlier, mergeLocals, widenLocals, useBaseClass, dropPromises, shrinkConstants,
}

// Reduce returns the simplest text that it finds, starting from an interesting one. When ctx ends
// it returns the best so far.
func Reduce(ctx context.Context, text string, oracle Oracle) string {
	r := &reducer{ctx: ctx, oracle: oracle, text: text, tried: map[string]bool{}}
	m := r.load()
	if m == nil {
		return text
	}
	r.cost = m.cost(text)
	for before := ""; r.text != before && ctx.Err() == nil; {
		before = r.text
		r.choosePruning()
		for _, find := range finders {
			r.sweep(find)
		}
	}
	return r.text
}

type reducer struct {
	ctx    context.Context
	oracle Oracle
	text   string
	cost   cost
	prune  bool // whether each candidate loses its unused values
	tried  map[string]bool
}

// module is a private copy of the best program so far.
type module struct {
	*ir.Module
	oracle Oracle
	// inlined is set after one inlining. A second could copy a function that is half edited.
	inlined bool
}

func (r *reducer) load() *module {
	m, err := r.oracle.Parse(r.text)
	if err != nil {
		return nil
	}
	return &module{Module: m, oracle: r.oracle}
}

// choosePruning turns pruning on, unless the property needs the dead code that there is now.
func (r *reducer) choosePruning() {
	m := r.load()
	r.prune = true
	r.prune = r.try(m, nil) || m.String() == r.text
}

// sweep tries the edits of one kind in ever smaller groups, from the end, since uses follow definitions.
func (r *reducer) sweep(find finder) {
	count := len(find.edits(r.load()))
	for size := count; size > 0; size /= 3 {
		if size == 2 {
			size = 1
		}
		for end := count; end > 0 && r.ctx.Err() == nil; end -= size {
			m := r.load()
			edits := find.edits(m)
			count, end = len(edits), min(end, len(edits))
			r.try(m, edits[max(0, end-size):end])
		}
	}
}

// edited is the text of m after some edits. They may break it so badly that it cannot even be tidied
// or printed, as when a block with phis gains an edge; ok is then false.
func (r *reducer) edited(m *module, edits []edit) (text string, ok bool) {
	defer func() { ok = recover() == nil }()
	for _, apply := range edits {
		apply()
	}
	m.tidy(r.prune)
	return m.String(), true
}

func (r *reducer) try(m *module, edits []edit) bool {
	text, ok := r.edited(m, edits)
	if !ok || r.tried[text] {
		return false
	}
	r.tried[text] = true
	cost := m.cost(text)
	if slices.Compare(cost[:], r.cost[:]) >= 0 {
		return false
	}
	candidate, err := r.oracle.Parse(text)
	if err != nil || !r.oracle.Interesting(candidate) {
		return false
	}
	r.text, r.cost = text, cost
	return true
}

// cost orders programs: by lines, then by how much refers to what, then by length.
type cost [3]int

func (m *module) cost(text string) cost {
	links := 0
	for _, f := range m.Funcs {
		links += one(mayBeInlined(f))
	}
	for _, v := range m.values() {
		links += len(v.Block.Succs) * one(v.Op.IsTerminator())
		links += one(v.Op == ir.OpParam) + one(v.Sym != nil && !m.isInherited(v.Sym))
		for _, arg := range v.Args {
			links += one(arg.Op != ir.OpConst)
		}
	}
	return cost{strings.Count(text, "\n"), links, len(text)}
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
