package translate

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// block is a basic block of the IL.
type block struct {
	offset int
	code   []meta.Instruction
	scope  *scope
	edges  int // that the IL has into it, whether they can be taken or not

	reached bool
	ir      *ir.Block
	// A block with one edge into it takes over its predecessor's stack, and any other has slots.
	stack       []operand
	initialized *initializedType
	slots       []slot
}

// findBlocks splits the code, and returns the scope of the whole method.
func (t *translator) findBlocks() *scope {
	t.blockAt = append(t.blockAt[:0], make([]int32, len(t.body.Code)+1)...)
	scopes := t.findScopes()
	starts := t.markBlockStarts(scopes)
	t.splitCode(starts)
	t.placeBlocks(scopes)
	return scopes[0]
}

// markBlockStarts leaves in blockAt 1 plus the number of jumps to each offset that starts a block.
// It returns how many such offsets lie within the code.
func (t *translator) markBlockStarts(scopes []*scope) (starts int) {
	mark := func(offset int, edges int32) {
		if t.blockAt[offset] == 0 && offset < len(t.body.Code) {
			starts++
		}
		t.blockAt[offset] = max(t.blockAt[offset], 1) + edges
	}
	jumpTo := func(offset int) {
		if offset < 0 || offset >= len(t.body.Code) {
			t.invalid("%v leads outside the method", t.at.Op)
		}
		mark(offset, 1)
	}
	for _, s := range scopes {
		mark(s.End, 0)
		if mark(s.Start, 0); s.kind != ir.ScopeTry || s.parent == nil {
			jumpTo(s.Start)
		}
	}
	for i, in := range t.code {
		if !in.Op.EndsBlock() {
			continue
		}
		t.at = in
		switch {
		case in.Op.HasTarget():
			jumpTo(int(in.Arg))
		case in.Op == meta.Switch:
			for c := range int(in.Arg) {
				jumpTo(t.body.SwitchTarget(in, c))
			}
		}
		if i+1 < len(t.code) {
			mark(int(t.code[i+1].Offset), 0)
		}
	}
	return starts
}

func (t *translator) splitCode(starts int) {
	t.blockAt = t.blockAt[:len(t.body.Code)]
	t.blocks = t.blocks[:0]
	code, blockAt := t.code, t.blockAt
	for first := 0; first < len(code); {
		end := first + 1
		for end < len(code) && blockAt[code[end].Offset] == 0 {
			end++
		}
		offset := code[first].Offset
		edges := int(blockAt[offset] - 1)
		if first > 0 && code[first-1].Op.FallsThrough() {
			edges++
		}
		t.blocks = append(t.blocks, block{offset: int(offset), code: code[first:end], edges: edges})
		blockAt[offset] = int32(len(t.blocks))
		first = end
	}
	t.at = meta.Instruction{}
	if len(t.blocks) != starts {
		t.invalid("a branch or a region of the method starts or ends inside an instruction")
	}
}

func (t *translator) blockStarting(offset int) *block { return &t.blocks[t.blockAt[offset]-1] }

// following is the block after the current instruction, which ends its own.
func (t *translator) following() *block {
	next := int(t.at.Offset) + 1
	for next < len(t.blockAt) && t.blockAt[next] == 0 {
		next++
	}
	if next == len(t.blockAt) {
		t.invalid("control runs off the end of the method")
	}
	return t.blockStarting(next)
}

func (t *translator) isOnlyWayTo(target *block) bool {
	return target.edges == 1 && target.scope == t.scope && !target.reached
}

// arrive hands the stack to target, and queues it the first time.
func (t *translator) arrive(target *block) {
	if t.isOnlyWayTo(target) {
		t.l.Spend(len(t.stack))
		target.stack, target.initialized = slices.Clone(t.stack), t.initialized
	} else {
		t.spill(target)
	}
	if !target.reached {
		target.reached, t.queue = true, append(t.queue, target)
	}
}

// edge is the IR block to which a branch to target leads.
func (t *translator) edge(target *block) *ir.Block {
	t.checkTransfer(target, false)
	t.arrive(target)
	return t.route(t.scope, target)
}

func (t *translator) jump(target *block) {
	if t.isOnlyWayTo(target) {
		target.ir = t.Block
		t.arrive(target)
		return
	}
	t.Block.End(ir.OpJump, nil, t.edge(target))
}

// transfer translates the current instruction, which ends its block.
func (t *translator) transfer() {
	switch op := t.at.Op; op {
	case meta.Br:
		t.jump(t.blockStarting(int(t.at.Arg)))
	case meta.Brtrue, meta.Brfalse, meta.Beq, meta.BneUn, meta.Bge, meta.Bgt, meta.Ble, meta.Blt,
		meta.BgeUn, meta.BgtUn, meta.BleUn, meta.BltUn:
		t.branch()
	case meta.Switch:
		t.switchOn()
	case meta.Ret:
		t.leaveMethod()
	case meta.Jmp:
		for i := range t.args {
			t.pushVariable(&t.args[i])
		}
		t.call(t.methodOperand())
		t.noteTailCall()
		t.leaveMethod()
	case meta.Throw:
		t.Block.End(ir.OpThrow, t.throwable(t.NullCheck(t.popWord())))
	case meta.Rethrow:
		t.Block.End(ir.OpThrow, t.continueTrace(t.caught()))
	case meta.Leave:
		t.leave(t.blockStarting(int(t.at.Arg)))
	case meta.Endfinally:
		t.requireScope(ir.ScopeFinally, ir.ScopeFault)
		t.Block.End(ir.OpResume, nil)
	case meta.Endfilter:
		t.requireScope(ir.ScopeFilter)
		// Any verdict but 1 declines the exception.
		verdict := t.convert(t.popInteger(), ir.I32)
		if verdict.Op != ir.OpCmp {
			verdict = t.CompareTo(ir.Eq, verdict, 1)
		}
		t.Block.End(ir.OpResume, verdict)
	}
}

// branch lists the successors in the order of the IL, which is the layout that its compiler chose.
func (t *translator) branch() {
	first, second := t.blockStarting(int(t.at.Arg)), t.following()
	backward := first.offset < second.offset
	if !backward {
		first, second = second, first
	}
	var c *ir.Value
	if op := t.at.Op; op == meta.Brtrue || op == meta.Brfalse {
		c = t.popTest((op == meta.Brtrue) == backward)
	} else {
		c = t.popComparison(Conditions[op], !backward)
	}
	switch {
	case emit.IsZero(c):
		t.jump(second)
	case c.Op == ir.OpConst:
		t.jump(first)
	default:
		t.settle() // one edge may overwrite the slots in which the other's structs lie
		t.Block.End(ir.OpBranch, c, t.edge(first), t.edge(second))
	}
}

func (t *translator) switchOn() {
	index := t.popInteger()
	if index.Type != ir.I32 { // a native int, whose high bits count too
		inRange := t.CompareTo(ir.ULt, index, t.at.Arg)
		index = t.Choose(inRange, t.Cut(index, ir.I32), t.Constant(ir.I32, t.at.Arg))
	}
	t.settle()
	targets := append(make([]*ir.Block, 0, t.at.Arg+1), t.edge(t.following()))
	for c := range int(t.at.Arg) {
		t.l.Spend(1 + len(t.stack))
		targets = append(targets, t.edge(t.blockStarting(t.body.SwitchTarget(t.at, c))))
	}
	t.Block.End(ir.OpSwitch, index, targets...)
}

func (t *translator) leaveMethod() {
	if t.scope.parent != nil {
		t.invalid("%v is inside a %v", t.at.Op, t.scope.kind)
	}
	var v *ir.Value
	switch result := t.method.Signature().Result; result.Kind {
	case types.Nothing:
	case types.Struct:
		t.write(emit.Place{Base: t.result}, result, t.pop())
	default:
		v = t.valueAs(t.pop(), result)
	}
	if len(t.stack) > 0 {
		t.invalid("%v leaves values on the stack", t.at.Op)
	}
	t.Finish(v)
}
