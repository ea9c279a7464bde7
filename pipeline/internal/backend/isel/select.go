// Package isel selects amd64 instructions: it turns an encoded function into machine IR, keeping
// the graph that the encoding built. It reads that graph and never asks which encoding made it.
//
// Instructions are selected backwards, each use before its definition. A value without an effect
// is computed only if some use has asked for it in a register, so whatever was folded into an
// addressing mode, a memory operand or a branch costs nothing.
package isel

import (
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// Selector keeps storage from one function to the next. Its zero value is ready.
type Selector struct {
	f *ir.Func
	m *mir.Func

	blocks  []*mir.Block // by the ID of an IR block
	origins []origin     // by the ID of a machine block
	facts   []fact       // by the ID of a value
	symbols map[ir.Symbol]int32
	// Offsets in the frame's area of locals.
	localAt, regionAt []int32
	localUses         []int32 // by the ID of a local
	byUse             []*ir.Local
	warmCalls         int // the calls outside cold blocks

	shares    []float32
	only      [1]*mir.Block // backs a list of one successor
	blockPool []mir.Block
	edgePool  []*mir.Block
	phiPool   []mir.Phi
	argPool   []mir.VReg
	// splits holds, for each edge, the block that carries its copies, or nil.
	splits []*mir.Block
	edges  []blockEdges // by the ID of an IR block

	code   []mir.Inst
	block  *mir.Block
	epoch  int32      // of the instruction being selected
	params []mir.VReg // by index
	caught mir.VReg   // the current pad's exception
}

type fact struct {
	vreg mir.VReg // zero until a use asks for the value
	uses int32
	// epoch changes at each line of blocks and after each write, so a load may move within one.
	epoch int32
}

// Select translates f. The result is valid until the next call.
func (s *Selector) Select(f *ir.Func, loops *flow.Loops) *mir.Func {
	s.reset(f)
	s.buildGraph(loops)
	s.estimateFrequencies(loops)
	s.gatherFacts()
	s.layOutLocals()
	for _, b := range slices.Backward(s.m.Blocks) {
		s.selectBlock(b)
	}
	s.numberLeaves()
	return s.m
}

func (s *Selector) reset(f *ir.Func) {
	if s.m == nil {
		s.m = &mir.Func{}
		s.symbols = map[ir.Symbol]int32{}
	}
	old := s.m
	s.f = f
	s.m = &mir.Func{
		Source:  f,
		Blocks:  old.Blocks[:0],
		Pads:    mir.Cleared(old.Pads, f.NumScopes()),
		Regions: mir.Cleared(old.Regions, f.NumRegions()),
		Types:   mir.Cleared(old.Types, 1),
		Args:    old.Args[:0],
		Symbols: mir.Cleared(old.Symbols, 1),
	}
	clear(s.symbols)
	s.blocks = mir.Cleared(s.blocks, f.NumBlocks())
	s.facts = mir.Cleared(s.facts, f.NumValues())
	s.localAt = mir.Cleared(s.localAt, f.NumLocals())
	s.localUses = mir.Cleared(s.localUses, f.NumLocals())
	s.warmCalls = 0
	s.regionAt = mir.Cleared(s.regionAt, f.NumRegions())
	s.params = mir.Cleared(s.params, len(f.Params))
	s.code = s.code[:0]
}

// gatherFacts counts uses and numbers the epochs, a line of blocks at a time.
func (s *Selector) gatherFacts() {
	epoch := int32(0)
	count := 0
	for _, first := range s.f.Blocks {
		if first.ContinuesLine() {
			continue
		}
		epoch++
		for b := first; b != nil; b = b.NextInLine() {
			s.origins[s.blocks[b.ID].ID].line = first
			count += len(b.Values)
			epoch = s.gatherBlockFacts(b, epoch)
		}
	}
	s.code = slices.Grow(s.code, count+count/4)
}

func (s *Selector) gatherBlockFacts(b *ir.Block, epoch int32) int32 {
	for _, v := range b.Values {
		s.facts[v.ID].epoch = epoch
		if v.Local != nil {
			s.localUses[v.Local.ID]++
		}
		for _, arg := range v.Args {
			s.facts[arg.ID].uses++
			if arg.Op == ir.OpAddr {
				s.localUses[arg.Local.ID]++
			}
		}
		if (v.Op == ir.OpCall || v.Op == ir.OpCallIndirect) && !s.blocks[b.ID].Cold {
			s.warmCalls++
		}
		if !v.Op.IsPure() && v.Op != ir.OpLoad && v.Op != ir.OpGet && v.Op != ir.OpJump {
			epoch++
		}
	}
	return epoch
}

// isInLine reports whether v is defined in the block being selected, or in its line.
func (s *Selector) isInLine(v *ir.Value) bool {
	return s.origins[s.blocks[v.Block.ID].ID].line == s.origins[s.block.ID].line
}

// selectBlock writes each value's code backwards, and then turns the whole block round.
func (s *Selector) selectBlock(b *mir.Block) {
	s.block = b
	s.caught = 0
	from := s.origins[b.ID]
	start := len(s.code)
	if from.block == nil {
		s.backwards(func() { s.selectAdded(from) })
	} else {
		s.selectValues(from.block)
	}
	b.Insts = s.code[start:len(s.code):len(s.code)]
	slices.Reverse(b.Insts)
}

func (s *Selector) backwards(write func()) {
	start := len(s.code)
	write()
	slices.Reverse(s.code[start:])
}

func (s *Selector) selectValues(b *ir.Block) {
	for i := len(b.Values) - 1; i >= 0; i-- {
		v := b.Values[i]
		if fact := &s.facts[v.ID]; fact.vreg != 0 || v.HasEffect() {
			s.epoch = fact.epoch
			s.backwards(func() { s.selectValue(v) })
		}
	}
	if b == s.f.Entry() {
		s.selectEnter()
	} else if b.IsPad() {
		s.selectPad(b.Scope)
	}
}

// emit appends an instruction. The pointer is good until the next one, so operands come first.
func (s *Selector) emit(op mir.Op, size int, dst, a, b mir.VReg) *mir.Inst {
	// A literal would be built aside and then copied, which stalls the processor.
	s.code = append(s.code, mir.Inst{})
	in := &s.code[len(s.code)-1]
	in.Op = op
	in.Size = uint8(size)
	in.Dst.V = dst
	in.Src[mir.A].V = a
	in.Src[mir.B].V = b
	return in
}

// result is the register that holds v.
func (s *Selector) result(v *ir.Value) mir.VReg {
	fact := &s.facts[v.ID]
	if fact.vreg == 0 {
		fact.vreg = s.m.NewVReg(v.Type)
	}
	return fact.vreg
}

// use asks for v in a register. A literal is made afresh at each use, so it never occupies one for long.
func (s *Selector) use(v *ir.Value) mir.VReg {
	switch v.Op {
	case ir.OpConst:
		return s.constant(v.Type, v.Imm)
	case ir.OpUndef:
		r := s.m.NewVReg(v.Type)
		s.emit(mir.Undef, v.Type.Size(), r, 0, 0)
		return r
	case ir.OpGlobal:
		return s.symbolAddress(v.Sym)
	case ir.OpAddr:
		r := s.m.NewVReg(ir.Ptr)
		s.localAddress(v.Local).apply(s.emit(mir.Lea, 8, r, 0, 0))
		return r
	}
	return s.result(v)
}

func (s *Selector) constant(t ir.Type, imm int64) mir.VReg {
	r := s.m.NewVReg(t)
	s.emit(mir.Const, t.Size(), r, 0, 0).Imm = imm
	return r
}

func (s *Selector) symbolAddress(sym ir.Symbol) mir.VReg {
	r := s.m.NewVReg(ir.Ptr)
	s.emit(mir.Const, 8, r, 0, 0).Sym = s.symbol(sym)
	return r
}

func (s *Selector) symbol(sym ir.Symbol) int32 {
	index, known := s.symbols[sym]
	if !known {
		index = int32(len(s.m.Symbols))
		s.symbols[sym] = index
		s.m.Symbols = append(s.m.Symbols, sym)
	}
	return index
}

func (s *Selector) selectValue(v *ir.Value) {
	switch op := v.Op; {
	case op.IsTerminator():
		s.selectTerminator(v)
	case op >= ir.OpAdd && op <= ir.OpRoundEven && v.Type.IsFloat():
		s.selectFloat(v)
	case op >= ir.OpAdd && op <= ir.OpNot:
		s.selectInteger(v)
	case op >= ir.OpNarrow && op <= ir.OpBitcast:
		s.selectConversion(v)
	case op == ir.OpCmp || op == ir.OpSelect || op >= ir.OpNullCheck && op <= ir.OpCheck:
		s.selectConditional(v)
	case op == ir.OpFaults:
		s.selectFaults(v)
	case op == ir.OpCall || op == ir.OpCallIndirect:
		s.selectCall(v)
	case op == ir.OpParam || op == ir.OpException || op == ir.OpPhi:
		s.selectIncoming(v)
	default:
		s.selectMemory(v)
	}
}
