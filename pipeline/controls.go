package pipeline

import (
	"fmt"
	"slices"

	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// The instruments of this file report through Measurement.Instructions, and so belong in builds that
// count nothing else.

// tally makes b add one to that counter before its terminator.
func tally(b *ir.Block) {
	counter := b.Add(ir.OpGlobal, ir.Ptr)
	counter.Sym = runtime.Counters
	before := b.Add(ir.OpLoad, ir.I64, counter)
	before.Mem = ir.I64
	after := b.Add(ir.OpAdd, ir.I64, before, b.Const(ir.I64, 1))
	b.Add(ir.OpStore, ir.Void, counter, after).Mem = ir.I64
}

// FinallyCounter is a pass after which Measurement.Instructions is the number of times that a try was
// left normally through a finally. It runs last, so it meets only those that the optimizer has left.
func FinallyCounter() pass.Pass {
	return pass.Pass{Name: "count-finallys", Run: func(_ *pass.Context, f *ir.Func) {
		for _, b := range f.Blocks {
			if b.LeavesThroughFinally() {
				tally(b)
			}
		}
	}}
}

// slowMain calls @program, and then spins for so many millionths of the time that it took.
const slowMain = `
func @rt.stopwatch() i64 runtime
func @program() %[1]s
func @slowed() %[1]s {
  %%start = call @rt.stopwatch()
  %[2]s call @program()
  %%end = call @rt.stopwatch()
  %%taken = sub i64 %%end, %%start
  %%scaled = mul i64 %%taken, %[4]d
  %%extra = div i64 %%scaled, 1000000
  %%deadline = add i64 %%end, %%extra
  jump spin
spin:
  %%now = call @rt.stopwatch()
  %%early = cmp lt %%now, %%deadline
  branch %%early, spin, done
done:
  return %[3]s
}
`

// AssembleSlowed is Assemble for a program that takes longer by the given share, such as 0.02: when
// main has returned, it spins for that share of main's time. Measurement.Instructions is then 1. If it
// is not, the program ended in another way or called main itself, and the share does not hold.
func (p *Program) AssembleSlowed(o Options, share float64, code func(*ir.Func) (*Func, error)) (*Build, error) {
	main := p.module.Func(ir.MainFunc)
	text := fmt.Appendf(nil, slowMain, "i32", "%status =", "%status", int64(share*1e6))
	if main.Result == ir.Void {
		text = fmt.Appendf(nil, slowMain, "", "", "", int64(share*1e6))
	}
	module, err := ir.Parse("slowed.ehir", text, Prelude())
	if err != nil {
		return nil, err
	}
	program, slowed := module.Func("program"), module.Func("slowed")
	tally(slowed.Blocks[slices.IndexFunc(slowed.Blocks, func(b *ir.Block) bool { return b.Term().Op == ir.OpReturn })])
	wrapper, err := CompileFunc(slowed, Options{Encoding: o.Encoding})
	if err != nil {
		return nil, err
	}
	// Once it has a body, the linker asks for the code of @program instead of looking for its name.
	program.NewBlock(nil).End(ir.OpUnreachable, nil)
	return p.Assemble(o, func(f *ir.Func) (*Func, error) {
		switch f {
		case main:
			return wrapper, nil
		case program:
			return code(main)
		}
		return code(f)
	})
}
