package dialects

import (
	"slices"

	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// ForwardCatches drops the copy of a value that is caught by value, if the handler only reads it,
// and does so before anything could change or release the exception. The reads then go through
// the pointer from begin_catch, which is right because that points to the caught type, whatever it is.
//
//	%p = catch_ptr %t           %p = catch_ptr %t
//	catch_copy &x, %p     =>
//	%a = load i64 &x+8          %a = load i64 %p+8
//
// This is copy propagation through memory.
func ForwardCatches(c *unit.Context, f *ir.Func) {
	if !f.Dialects {
		return
	}
	copies, mentions := findCatchCopies(f)
	dropped := 0
	for _, v := range copies {
		local := v.Args[0].Local
		reads := undisturbedReads(v)
		if mentions[local.ID] == len(reads)+1 { // the reads and the copy, and nothing else
			readThrough(v.Args[1], reads)
			v.Delete()
			dropped++
		}
	}
	f.Sweep()
	c.Achieved("copies dropped", dropped, unit.Nobody)
}

// findCatchCopies lists the catch_copys, and counts by ID how often each local or its address is used.
func findCatchCopies(f *ir.Func) (copies []*ir.Value, mentions []int) {
	mentions = make([]int, f.NumLocals())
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
	return copies, mentions
}

// undisturbedReads lists the reads of a catch_copy's local that have one way from it, on which
// the exception stays as it is. It searches the extended basic block that starts at the copy.
func undisturbedReads(catchCopy *ir.Value) (reads []*ir.Value) {
	local := catchCopy.Args[0].Local
	values := catchCopy.Block.Values
	afterCopy := values[slices.Index(values, catchCopy)+1:]
	work := [][]*ir.Value{afterCopy}
	for len(work) > 0 {
		run := container.Pop(&work)
		for _, v := range run {
			if mayChangeException(v) {
				break
			}
			if isGetOrLoadOf(v, local) {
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

func isGetOrLoadOf(v *ir.Value, local *ir.Local) bool {
	switch v.Op {
	case ir.OpGet:
		return v.Local == local
	case ir.OpLoad:
		return v.Args[0].Op == ir.OpAddr && v.Args[0].Local == local
	}
	return false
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

// readThrough makes each get or load in reads a load from pointer.
func readThrough(pointer *ir.Value, reads []*ir.Value) {
	for _, v := range reads {
		if v.Op == ir.OpGet {
			v.Reset(ir.OpLoad, pointer)
			v.Mem = v.Type
		} else {
			v.Args[0] = pointer
			v.Alias = ir.AliasAny
		}
	}
}
