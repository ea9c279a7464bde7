package check

import "slices"

// node is a block's ID, or a number beyond those.
type node int32

// graph lists the successors of each node.
type graph [][]node

// tree is the dominator tree of a graph, by the method of Cooper, Harvey and Kennedy. Its slices
// are indexed by node.
type tree struct {
	order  []node // the reachable ones, in reverse postorder
	number []int  // position in order, from 1; 0 if unreachable
	idom   []node
	preds  graph
	// Each subtree is the range of size places from first, in a preorder.
	first, size []int
}

const unknown = node(-1)

func newTree(g graph, root node) *tree {
	t := &tree{number: make([]int, len(g)), idom: slices.Repeat([]node{unknown}, len(g)), preds: make(graph, len(g))}
	storage := make([]node, 2*len(g)) // most nodes have one or two predecessors
	for n := range t.preds {
		t.preds[n] = storage[2*n : 2*n : 2*n+2]
	}
	t.search(g, root)
	slices.Reverse(t.order)
	for i, n := range t.order {
		t.number[n] = i + 1
	}
	t.idom[root] = root
	for changed := true; changed; {
		changed = false
		for _, n := range t.order[1:] {
			idom := t.commonDominator(t.preds[n])
			changed = changed || idom != t.idom[n]
			t.idom[n] = idom
		}
	}
	t.numberSubtrees()
	return t
}

func (t *tree) search(g graph, n node) {
	t.number[n] = -1
	for _, succ := range g[n] {
		t.preds[succ] = append(t.preds[succ], n)
		if t.number[succ] == 0 {
			t.search(g, succ)
		}
	}
	t.order = append(t.order, n)
}

// commonDominator ignores the nodes that have no dominator yet.
func (t *tree) commonDominator(nodes []node) node {
	common := unknown
	for _, n := range slices.Backward(nodes) {
		if t.idom[n] == unknown {
			continue
		}
		for common != unknown && common != n {
			if t.number[n] > t.number[common] {
				n = t.idom[n]
			} else {
				common = t.idom[common]
			}
		}
		common = n
	}
	return common
}

func (t *tree) numberSubtrees() {
	t.first = make([]int, len(t.idom))
	t.size = make([]int, len(t.idom))
	for _, n := range slices.Backward(t.order) {
		t.size[n]++
		if n != t.order[0] {
			t.size[t.idom[n]] += t.size[n]
		}
	}
	used := make([]int, len(t.idom))
	for _, n := range t.order[1:] {
		parent := t.idom[n]
		t.first[n] = t.first[parent] + 1 + used[parent]
		used[parent] += t.size[n]
	}
}

// dominates counts an unreachable node as the root of a tree of its own.
func (t *tree) dominates(a, b node) bool {
	return a == b || t.number[b] != 0 && t.first[a] <= t.first[b] && t.first[b] < t.first[a]+t.size[a]
}

// loopOf is the set of nodes in header's natural loop, or nil if it heads none.
func (t *tree) loopOf(header node) []bool {
	var work []node
	for _, pred := range t.preds[header] {
		if t.dominates(header, pred) {
			work = append(work, pred)
		}
	}
	if work == nil {
		return nil
	}
	body := make([]bool, len(t.number))
	body[header] = true
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if !body[n] {
			body[n] = true
			work = append(work, t.preds[n]...)
		}
	}
	return body
}
