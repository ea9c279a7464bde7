package opt

import (
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// forwardCatches drops the copy of a value that is caught by value, if the handler only reads it,
// and does so before anything could change or release the exception. The reads then go through
// the pointer from begin_catch, which is right because that points to the caught type, whatever it is.
func forwardCatches(c *Context, f *ir.Func) {
	if !f.Dialects {
		return
	}
	mentions := make([]int, f.NumLocals())
	var copies []*ir.Value
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			switch v.Op {
			case ir.OpGet, ir.OpSet:
				mentions[v.Local.ID]++
			case ir.OpCatchCopy:
				copies = append(copies, v)
			}
			for _, arg := range v.Args {
				if arg.Op == ir.OpAddr {
					mentions[arg.Local.ID]++
				}
			}
		}
	}
	dropped := 0
	for _, v := range copies {
		if reads := undisturbedReads(v); len(reads)+1 == mentions[v.Args[0].Local.ID] {
			readThrough(v.Args[1], reads)
			v.Delete()
			dropped++
		}
	}
	f.Sweep()
	c.achieved("copies dropped", dropped)
}

// undisturbedReads lists the reads of a catch_copy's local that have one way from it, on which
// the exception stays as it is.
func undisturbedReads(catchCopy *ir.Value) (reads []*ir.Value) {
	local, values := catchCopy.Args[0].Local, catchCopy.Block.Values
	for values[0] != catchCopy {
		values = values[1:]
	}
	for work := [][]*ir.Value{values[1:]}; len(work) > 0; {
		for _, v := range pop(&work) {
			if mayChangeException(v) {
				break
			}
			if v.Op == ir.OpGet && v.Local == local || v.Op == ir.OpLoad && v.Args[0].Op == ir.OpAddr && v.Args[0].Local == local {
				reads = append(reads, v)
			}
			if v.Op.IsTerminator() {
				for _, succ := range v.Block.RealSuccs() {
					if len(succ.Preds) == 1 {
						work = append(work, succ.Values)
					}
				}
			}
		}
	}
	return reads
}

// mayChangeException allows for other handlers, which may hold the same exception by reference.
func mayChangeException(v *ir.Value) bool {
	switch v.Op {
	case ir.OpStore, ir.OpCopy, ir.OpZero:
		return v.Args[0].Op != ir.OpAddr && v.Args[0].Op != ir.OpGlobal
	case ir.OpCall:
		return v.Sym != runtime.Prelude().Func("print")
	case ir.OpCallIndirect, ir.OpEndCatch, ir.OpDestroy, ir.OpLeave:
		return true
	}
	return false
}

func readThrough(pointer *ir.Value, reads []*ir.Value) {
	for _, v := range reads {
		if v.Op == ir.OpGet {
			v.Reset(ir.OpLoad, pointer)
			v.Mem = v.Type
		} else {
			v.Args[0], v.Alias = pointer, ir.AliasAny
		}
	}
}
