package ir

import "slices"

func (c *verifier) dominance() {
	tree := newDominatorTree(c.f)
	firstThrow := make([]int32, c.f.NumBlocks())
	for _, b := range c.f.Blocks {
		firstThrow[b.ID] = int32(b.FirstThrow())
	}
	// pointOf is the half of its block in which v's result comes to be.
	pointOf := func(v *Value) point {
		if c.position[v.ID] > firstThrow[v.Block.ID] {
			return bottomOf(v.Block)
		}
		return topOf(v.Block)
	}
	for _, b := range c.f.Blocks {
		for _, v := range b.Values {
			for i, arg := range v.Args {
				if c.isPresent(arg) {
					c.available(tree, v, i, pointOf(arg))
				} else {
					c.fail(v, "operand %d was removed, or is in an unreachable block", i+1)
				}
			}
		}
	}
}

func (c *verifier) isPresent(v *Value) bool {
	return c.isListed(v.Block) && c.position[v.ID] != 0 && v.Block.Values[c.position[v.ID]-1] == v
}

// available checks that v's operand i, which is defined at home, is defined on every path to v.
func (c *verifier) available(tree dominatorTree, v *Value, i int, home point) {
	arg := v.Args[i]
	at := v.Block
	var defined bool
	switch {
	case v.Op == OpPhi:
		at = at.Preds[i]
		defined = tree.dominates(home, startOf(v.Block.In(i)))
	case arg.Block == at:
		defined = c.position[arg.ID] < c.position[v.ID]
	default:
		defined = tree.dominates(home, topOf(at))
	}
	if !defined {
		c.fail(v, "operand %d is not defined on every path to it", i+1)
	} else if !c.f.Encoded && !arg.Block.Scope.Encloses(at.Scope) {
		c.fail(v, "operand %d is defined inside a region that has ended; pass it through a local", i+1)
	}
}

// A point is a block, or half of one that has a throw edge. That edge starts at the top half, and
// the others at the bottom half.
type point int32

func topOf(b *Block) point { return point(2 * b.ID) }

func bottomOf(b *Block) point {
	if b.Landing() == nil {
		return topOf(b)
	}
	return topOf(b) + 1
}

func startOf(e Edge) point {
	if e.IsThrow() {
		return topOf(e.From)
	}
	return bottomOf(e.From)
}

// dominatorTree is the verifier's own, so that it cannot share a fault with the optimizer's.
// Points are numbered in reverse postorder, and each subtree is a range of a preorder.
type dominatorTree struct {
	number      []int32 // by point
	first, size []int32 // by number
}

func newDominatorTree(f *Func) dominatorTree {
	order := f.ReversePostorder()
	t := dominatorTree{number: make([]int32, 2*f.NumBlocks())}
	count := int32(0)
	for _, b := range order {
		for p := topOf(b); p <= bottomOf(b); p++ {
			t.number[p] = count
			count++
		}
	}
	parent := t.parents(order, count)
	t.size = make([]int32, count)
	for i := count - 1; i > 0; i-- {
		t.size[i]++
		t.size[parent[i]] += t.size[i]
	}
	t.size[0]++
	t.first = make([]int32, count)
	used := make([]int32, count)
	for i := int32(1); i < count; i++ {
		p := parent[i]
		t.first[i] = t.first[p] + 1 + used[p]
		used[p] += t.size[i]
	}
	return t
}

const unknownParent = -1

// parents iterates to a fixed point, as Cooper, Harvey and Kennedy do.
func (t dominatorTree) parents(order []*Block, count int32) []int32 {
	parent := make([]int32, count)
	for i := int32(1); i < count; i++ {
		parent[i] = unknownParent
	}
	for changed := true; changed; {
		changed = false
		for _, b := range order {
			top := t.number[topOf(b)]
			if top > 0 {
				common := t.commonDominator(b, parent)
				changed = changed || parent[top] != common
				parent[top] = common
			}
			if b.Landing() != nil {
				parent[top+1] = top
			}
		}
	}
	return parent
}

// commonDominator is the nearest point above all of b's predecessors that have a parent so far. It
// takes the latest first: then each step of a long line of them is climbed only once.
func (t dominatorTree) commonDominator(b *Block, parent []int32) int32 {
	starts := make([]int32, 0, 8)
	for j := range b.Preds {
		if p := t.number[startOf(b.In(j))]; parent[p] != unknownParent {
			starts = append(starts, p)
		}
	}
	if len(starts) == 0 {
		return unknownParent
	}
	slices.Sort(starts)
	common := starts[len(starts)-1]
	for _, p := range slices.Backward(starts) {
		for p != common {
			if p > common {
				p = parent[p]
			} else {
				common = parent[common]
			}
		}
	}
	return common
}

func (t dominatorTree) dominates(a, b point) bool {
	i, j := t.number[a], t.number[b]
	return t.first[i] <= t.first[j] && t.first[j] < t.first[i]+t.size[i]
}
