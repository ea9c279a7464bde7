package parts

import "ehlab/pipeline/ir"

// walker finds where one variable at a time is live, by walking back from its reads.
type walker struct {
	// The marks, by block ID, count while they equal stamp.
	defines, liveIn []int32
	stamp           int32
	work            []*ir.Block
}

func newWalker(f *ir.Func) *walker {
	return &walker{defines: make([]int32, f.NumBlocks()), liveIn: make([]int32, f.NumBlocks())}
}

// walk visits each block that is entered with the variable live, and goes on to the blocks that visit returns.
// reads holds the blocks that read it before they write it, and writes those that write it.
func (w *walker) walk(reads, writes []*ir.Block, visit func(b *ir.Block) (from []*ir.Block)) {
	w.stamp++
	for _, b := range writes {
		w.defines[b.ID] = w.stamp
	}
	w.work = append(w.work[:0], reads...)
	for len(w.work) > 0 {
		b := w.work[len(w.work)-1]
		w.work = w.work[:len(w.work)-1]
		if w.liveIn[b.ID] == w.stamp {
			continue
		}
		w.liveIn[b.ID] = w.stamp
		for _, pred := range visit(b) {
			if w.defines[pred.ID] != w.stamp {
				w.work = append(w.work, pred)
			}
		}
	}
}

// entries lists the blocks from which control enters b, which is no pad. An edge back to a guard is no such way.
func entries(b *ir.Block) []*ir.Block {
	if b.IsGuard() {
		for j, pred := range b.Preds {
			if !pred.IsVirtualEdge(b) {
				return b.Preds[j : j+1]
			}
		}
	}
	return b.Preds
}

// leaveOver is the leave whose edge steps over a finally to b; nil if there is none.
func leaveOver(b *ir.Block) *ir.Block {
	for _, pred := range b.Preds {
		if pred.Continuation == b {
			return pred
		}
	}
	return nil
}

// anyIn reports whether one of blocks lies in scope.
func anyIn(scope *ir.Scope, blocks []*ir.Block) bool {
	for _, b := range blocks {
		if scope.Encloses(b.Scope) {
			return true
		}
	}
	return false
}
