package pass

import (
	"slices"

	"ehlab/pipeline/ir"
)

// PostDominators is the dominator tree of the reversed graph. Its root is an imagined exit, which
// follows each block without successors, and one block of each cycle that has no way out.
type PostDominators struct {
	// order is a postorder of the reversed graph, so the exit's number is len(order).
	order   []*ir.Block
	number  []int // by block ID
	parent  []int // by number
	endless []bool
}

// Parent is b's immediate post-dominator; nil if that is the exit.
func (t *PostDominators) Parent(b *ir.Block) *ir.Block {
	if n := t.parent[t.number[b.ID]]; n < len(t.order) {
		return t.order[n]
	}
	return nil
}

// PostDominates reports whether every path from b to the exit passes a. A block post-dominates itself.
func (t *PostDominators) PostDominates(a, b *ir.Block) bool {
	return t.common(t.number[a.ID], t.number[b.ID]) == t.number[a.ID]
}

// Endless reports whether no path leads from b to a block without successors.
func (t *PostDominators) Endless(b *ir.Block) bool { return t.endless[b.ID] }

const unknown = -1

// findPostDominators iterates to a fixed point, as Cooper, Harvey and Kennedy do.
func findPostDominators(f *ir.Func) *PostDominators {
	t := &PostDominators{number: make([]int, f.NumBlocks()), endless: make([]bool, f.NumBlocks())}
	isRoot := t.search(f)
	exit := len(t.order)
	t.parent = append(slices.Repeat([]int{unknown}, exit), exit)
	for changed := true; changed; {
		changed = false
		for n, b := range slices.Backward(t.order) {
			parent := unknown
			if isRoot[b.ID] {
				parent = exit
			}
			for _, succ := range b.Succs {
				if s := t.number[succ.ID]; t.parent[s] != unknown {
					parent = t.common(parent, s)
				}
			}
			changed = changed || t.parent[n] != parent
			t.parent[n] = parent
		}
	}
	return t
}

// search numbers the blocks, and tells by ID which of them the exit follows.
func (t *PostDominators) search(f *ir.Func) (isRoot []bool) {
	isRoot = make([]bool, f.NumBlocks())
	seen := make([]bool, f.NumBlocks())
	var visit func(b *ir.Block, endless bool)
	visit = func(b *ir.Block, endless bool) {
		seen[b.ID] = true
		t.endless[b.ID] = endless
		for _, pred := range b.Preds {
			if !seen[pred.ID] {
				visit(pred, endless)
			}
		}
		t.number[b.ID] = len(t.order)
		t.order = append(t.order, b)
	}
	for _, b := range f.Blocks {
		if len(b.Succs) == 0 {
			isRoot[b.ID] = true
			visit(b, false)
		}
	}
	for _, b := range slices.Backward(f.ReversePostorder()) {
		if !seen[b.ID] {
			isRoot[b.ID] = true
			visit(b, true)
		}
	}
	return isRoot
}

// common is the nearest ancestor of two numbers, of which a may be unknown.
func (t *PostDominators) common(a, b int) int {
	for a != unknown && a != b {
		if a < b {
			a = t.parent[a]
		} else {
			b = t.parent[b]
		}
	}
	return b
}
