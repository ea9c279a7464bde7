package ir

import "slices"

// RemoveUnreachable drops the blocks that the entry does not reach, the continuations of the
// leaves among them, and the regions that can no longer handle anything. It reports whether any
// block went.
func (f *Func) RemoveUnreachable() bool {
	reached, count := f.reachable()
	if count == len(f.Blocks) {
		return false
	}
	for f.isolateOrphans(reached) {
		reached, _ = f.reachable()
	}
	f.removeDeadRegions(reached)
	for _, b := range f.Blocks {
		if reached[b.ID] {
			if b.Continuation != nil && !reached[b.Continuation.ID] {
				b.Continuation = nil
			}
			continue
		}
		for i, succ := range b.Succs {
			if reached[succ.ID] {
				b.Out(i).detach()
			}
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *Block) bool { return !reached[b.ID] })
	f.graphVersion++
	return true
}

// removeDeadRegions drops each region whose guard is not reached or, if it has no guard, whose
// handlers are not. A finally that only leaves still enter just loses its pad.
func (f *Func) removeDeadRegions(reached []bool) {
	isReached := func(b *Block) bool { return b != nil && reached[b.ID] }
	var dissolved []*Region
	f.Regions = slices.DeleteFunc(f.Regions, func(r *Region) bool {
		switch {
		case r.Guard != nil:
			return !isReached(r.Guard)
		case isReached(r.Handlers[0].Entry):
			return false
		case isReached(r.body):
			r.Handlers[0].Entry = nil
			return false
		}
		dissolved = append(dissolved, r)
		return true
	})
	f.dissolve(dissolved)
}

// isolateOrphans cuts the edges into continuations whose leave is dead, and reports whether it found any.
func (f *Func) isolateOrphans(reached []bool) bool {
	found := false
	for _, b := range f.Blocks {
		if next := b.Continuation; next != nil && !reached[b.ID] && reached[next.ID] {
			next.isolate()
			found = true
		}
	}
	return found
}

func (f *Func) reachable() (reached []bool, count int) {
	reached = make([]bool, f.NumBlocks())
	reached[f.Entry().ID] = true
	for work := append(make([]*Block, 0, 32), f.Entry()); len(work) > 0; count++ {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		for _, succ := range b.Succs {
			if !reached[succ.ID] {
				reached[succ.ID] = true
				work = append(work, succ)
			}
		}
	}
	return reached, count
}

// ReversePostorder lists the reachable blocks, each before its successors except along back edges.
// Where the order is free, a block's first successor comes first.
func (f *Func) ReversePostorder() []*Block {
	// The search keeps its stack at the front of order, and moves each finished block to the back.
	order := make([]*Block, f.NumBlocks())
	depth, finished := 0, len(order)
	// left is, by ID, one more than the successors still to search; zero for a block not met yet.
	left := make([]int32, f.NumBlocks())
	meet := func(b *Block) {
		left[b.ID] = int32(len(b.Succs)) + 1
		order[depth] = b
		depth++
	}
	meet(f.Entry())
	for depth > 0 {
		b := order[depth-1]
		if left[b.ID] == 1 {
			depth--
			finished--
			order[finished] = b
			continue
		}
		left[b.ID]--
		if succ := b.Succs[left[b.ID]-1]; left[succ.ID] == 0 {
			meet(succ)
		}
	}
	return order[finished:]
}
