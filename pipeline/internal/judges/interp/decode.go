package interp

import "ehlab/pipeline/ir"

// function is a Func laid out for execution, on its first call.
//
// A frame's registers are the parameters, then the locals, then the values, each by ID. An I32 is
// kept sign-extended, so that both widths compare alike, and a float is kept as its bits. The
// register of a local that lives in memory holds its address.
type function struct {
	*ir.Func
	code     []instr
	starts   []int32     // of each block in code, by ID
	inMemory []*ir.Local // the structs, and the locals whose address is taken
	host     func(m *machine, args []int64) int64
}

// instr is one Value with its operands looked up.
type instr struct {
	op ir.Op
	// unused is the number of high bits that the result lacks: 32 for an I32, otherwise 0.
	unused  uint8
	mem     ir.Type
	cond    ir.Cond
	to      int32 // the register of the result
	x, y    int32 // the registers of the first two operands
	imm     int64
	targets [2]int32 // where the first two edges lead
	value   *ir.Value
}

// Opcodes of the interpreter's own, above those of the IR.
const (
	opEnter ir.Op = 128 + iota // starts a block of imm instructions
	opMove
	opReport // tells Options.Result of the instruction before
	opFloat  // any arithmetic, comparison or conversion that takes or yields a float
)

func (fn *function) local(l *ir.Local) int32 { return int32(len(fn.Params)) + l.ID }

func (fn *function) register(v *ir.Value) int32 { return int32(len(fn.Params)+fn.NumLocals()) + v.ID }

func (m *machine) decode(fn *function) {
	if fn.IsExternal() {
		host, ok := findExternal(fn.Name)
		if !ok || host.params != len(fn.Params) {
			trap("the host has no function @%s with %d parameters", fn.Name, len(fn.Params))
		}
		if m.FirstCall != nil {
			m.FirstCall(fn.Name)
		}
		fn.host, fn.code = host.run, []instr{}
		return
	}
	if fn.Encoded {
		trap("@%s is not in the neutral form", fn.Name)
	}
	inMemory, size := make([]bool, fn.NumLocals()), 0
	fn.starts = make([]int32, fn.NumBlocks())
	for _, b := range fn.Blocks {
		fn.starts[b.ID] = int32(size)
		size += 1 + len(b.Values)
		for _, v := range b.Values {
			size += int(truth(m.reports(v))) + len(fn.carries(v))
			if v.Op == ir.OpAddr && !inMemory[v.Local.ID] {
				inMemory[v.Local.ID] = true
				fn.inMemory = append(fn.inMemory, v.Local)
			}
		}
	}
	fn.code = make([]instr, 0, size)
	for _, b := range fn.Blocks {
		fn.code = append(fn.code, instr{op: opEnter, imm: int64(len(b.Values)), value: b.Term()})
		for _, v := range b.Values {
			in := fn.operands(v)
			m.specialize(fn, &in, v.Local != nil && inMemory[v.Local.ID])
			fn.code = append(append(fn.code, fn.carries(v)...), in)
			if m.reports(v) {
				fn.code = append(fn.code, instr{op: opReport, x: in.to, to: in.to, value: v})
			}
		}
	}
}

func (m *machine) reports(v *ir.Value) bool {
	return m.Result != nil && v.Type >= ir.I32 && v.Type <= ir.F64 && !v.Op.IsLiteral()
}

func (fn *function) operands(v *ir.Value) instr {
	in := instr{op: v.Op, mem: v.Mem, cond: v.Cond, to: fn.register(v), imm: v.Imm, value: v}
	if v.Type == ir.I32 {
		in.unused = 32
	}
	if len(v.Args) > 0 {
		in.x = fn.register(v.Args[0])
	}
	if len(v.Args) > 1 {
		in.y = fn.register(v.Args[1])
	}
	if v.Op.IsTerminator() {
		for i, succ := range v.Block.Succs[:min(2, len(v.Block.Succs))] {
			in.targets[i] = fn.starts[succ.ID]
		}
	}
	return in
}

// specialize resolves an instruction's symbol or local, and sets the float operations apart.
func (m *machine) specialize(fn *function, in *instr, inMemory bool) {
	v := in.value
	if v.Sym != nil {
		in.imm = m.addressOf(v.Sym)
	}
	switch op := v.Op; {
	case op == ir.OpGlobal:
		in.op = ir.OpConst
	case op == ir.OpPhi:
		in.op, in.x = opMove, fn.carrier(v)
	case op == ir.OpParam:
		in.op, in.x = opMove, int32(v.Imm)
	case op == ir.OpGet && inMemory:
		in.op, in.x, in.mem, in.imm = ir.OpLoad, fn.local(v.Local), v.Local.Type, 0
	case op == ir.OpSet && inMemory:
		in.op, in.x, in.y, in.mem, in.imm = ir.OpStore, fn.local(v.Local), in.x, v.Local.Type, 0
	case op == ir.OpGet, op == ir.OpAddr:
		in.op, in.x = opMove, fn.local(v.Local)
	case op == ir.OpSet:
		in.op, in.to = opMove, fn.local(v.Local)
	case op == ir.OpLength:
		in.op, in.mem, in.imm = ir.OpLoad, ir.I32, ir.LengthOffset
	case op >= ir.OpAdd && op <= ir.OpBitcast && op != ir.OpSelect && (v.Type.IsFloat() || v.Args[0].Type.IsFloat()):
		in.op = opFloat
	}
}
