package translate

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// translator turns the IL of one method into IR. It follows the flow from the entry, so code
// that cannot run is never looked at, and reaches nothing.
type translator struct {
	emit.Emitter
	l       *Unit
	method  *types.Method
	context types.Context
	body    meta.Body
	*workspace

	args, locals []variable
	result       *ir.Value // where a struct is returned

	regions []*region // those whose guard has been reached
	widened map[slotKey]ir.Type
	pruning bool // whether code that cannot run in this program is left out
	// suspectsPointers says that a pointer near null counts as null.
	suspectsPointers bool
	notes            symbols.CallNotes

	// The state inside the current block.
	scope       *scope
	at          meta.Instruction
	rest        []meta.Instruction
	initialized *initializedType
	constraint  *types.Type // from a `constrained.` prefix
	readOnly    bool        // from a `readonly.` prefix
	tail        bool        // from a `tail.` prefix
	lastCall    symbols.TailCall
}

// workspace is storage that one translation after another reuses.
type workspace struct {
	code      []meta.Instruction
	blocks    []block
	blockAt   []int32 // by IL offset: 1 + the index of the block that starts there
	queue     []*block
	stack     []operand
	variables []variable // backs the arguments and the locals
}

func (w *workspace) decode(body *meta.Body) []meta.Instruction {
	w.code = body.Decode(w.code[:0])
	return w.code
}

// Translate gives f the body of m.
func (l *Unit) Translate(m *types.Method, f *ir.Func) {
	if l.program != nil && isSynchronized(m) {
		l.translateSynchronized(m, f)
	} else {
		l.translateBody(m, f)
	}
}

// translateBody starts again whenever a slot of the stack turns out too narrow.
func (l *Unit) translateBody(m *types.Method, f *ir.Func) {
	declared, body := *f, m.Body()
	widened := map[slotKey]ir.Type{}
	l.workspace.decode(&body)
	for {
		known := len(widened)
		t := &translator{Emitter: emit.Emitter{Func: f}, l: l, method: m, context: m.Context(), body: body, workspace: l.workspace,
			widened: widened}
		t.run()
		if len(widened) == known {
			l.Keep(t.notes)
			return
		}
		*f = declared
	}
}

func (t *translator) run() {
	t.l.Spend(len(t.code))
	t.Block, t.queue, t.stack = t.Func.NewBlock(nil), t.queue[:0], t.stack[:0]
	t.scope = t.findBlocks()
	t.pruning = t.prunes()
	t.declareVariables()
	t.suspectDeclaredPointers()
	t.keepCatcherApart()
	t.load(t.method.Owner)
	t.initializeOnEntry()
	t.jump(&t.blocks[0])
	for done, opened, values := 0, 0, 0; done < len(t.queue) || opened < len(t.regions); {
		if done < len(t.queue) {
			t.translateBlock(t.queue[done])
			done++
		} else {
			t.openRegion(t.regions[opened])
			opened++
		}
		t.l.Spend(t.Func.NumValues() - values)
		values = t.Func.NumValues()
	}
	for _, r := range t.regions {
		t.closeRegion(r)
	}
	for _, l := range t.Func.Locals {
		t.l.Spend(l.Size / symbols.BytesPerValue)
	}
}

func (t *translator) translateBlock(b *block) {
	t.Block, t.scope, t.initialized = b.ir, b.scope, b.initialized
	t.stack = append(t.stack[:0], b.stack...)
	t.reload(b.slots)
	for t.rest = b.code; len(t.rest) > 0; {
		t.advance()
		if t.mayAwaitThread() {
			t.spin()
		}
		if t.at.Op.EndsBlock() {
			t.transfer()
			return
		}
		if t.pruning && t.prune() {
			return
		}
		t.step()
		if !t.at.Op.IsPrefix() {
			if t.tail {
				t.noteTailCall()
			}
			t.constraint, t.readOnly, t.tail = nil, false, false
		}
	}
	t.jump(t.following())
}

func (t *translator) advance() { t.at, t.rest = t.rest[0], t.rest[1:] }

// nextIs reports whether the block goes on with op.
func (t *translator) nextIs(op meta.Opcode) bool { return len(t.rest) > 0 && t.rest[0].Op == op }

func (t *translator) typeOperand() *types.Type {
	typ := t.method.Module.Type(t.at.Token(), t.context)
	if typ.Kind == types.Nothing && t.at.Op != meta.Ldtoken {
		t.invalid("%v cannot take void", t.at.Op)
	}
	return typ
}

func (t *translator) methodOperand() *types.Method {
	return t.method.Module.Method(t.at.Token(), t.context)
}

func (t *translator) fieldOperand() *types.Field {
	return t.method.Module.Field(t.at.Token(), t.context)
}

// step translates an instruction that does not end its block.
func (t *translator) step() {
	switch op := t.at.Op; op {
	case meta.Nop, meta.Break, meta.Unaligned, meta.Volatile, meta.No:
	case meta.Tail:
		t.tail = true
	case meta.Constrained:
		t.constraint = t.typeOperand()
	case meta.Readonly:
		t.readOnly = true
	case meta.Dup:
		t.duplicate()
	case meta.Pop:
		t.popLazy()

	case meta.Ldarg:
		t.pushVariable(t.variable(t.args))
	case meta.Ldloc:
		t.pushVariable(t.variable(t.locals))
	case meta.Starg:
		t.storeVariable(t.variable(t.args), t.pop())
	case meta.Stloc:
		t.storeVariable(t.variable(t.locals), t.pop())
	case meta.Ldarga:
		t.pushAddress(t.placeOf(t.variable(t.args)))
	case meta.Ldloca:
		t.pushAddress(t.placeOf(t.variable(t.locals)))

	case meta.Ldnull:
		t.pushValue(t.Constant(ir.Ref, 0))
	case meta.LdcI4:
		t.pushValue(t.Constant(ir.I32, t.at.Arg))
	case meta.LdcI8:
		t.pushValue(t.Constant(ir.I64, t.at.Arg))
	case meta.LdcR4:
		t.pushValue(t.Constant(ir.F32, t.at.Arg))
	case meta.LdcR8:
		t.pushValue(t.Constant(ir.F64, t.at.Arg))
	case meta.Ldstr:
		t.pushString(t.method.Module.UserString(t.at.Token()))
	case meta.Ldtoken:
		t.loadToken()
	case meta.Sizeof:
		t.pushValue(t.Constant(ir.I32, int64(t.usable(t.typeOperand()).Size())))

	case meta.Call:
		t.call(t.methodOperand())
	case meta.Callvirt:
		t.callVirtual(t.methodOperand())
	case meta.Calli:
		t.callPointer()
	case meta.Newobj:
		t.construct(t.methodOperand())
	case meta.Ldftn:
		t.loadFunction()
	case meta.Ldvirtftn:
		t.loadVirtualFunction()

	case meta.Box:
		t.box(t.typeOperand())
	case meta.Unbox:
		t.unbox(t.typeOperand())
	case meta.UnboxAny:
		t.unboxAny(t.typeOperand())
	case meta.Isinst:
		t.isInstance(t.typeOperand())
	case meta.Castclass:
		t.cast(t.typeOperand())
	case meta.Arglist, meta.Mkrefany, meta.Refanyval, meta.Refanytype:
		t.typedReference()

	default:
		if !t.accessMemory(op) && !t.accessArray(op) {
			t.compute(op)
		}
	}
}

// load fails the method if typ is one of the user's, and .NET could not load it.
func (t *translator) load(typ *types.Type) {
	if t.l.program != nil && typ.Def != nil && t.l.program.IsOwn(typ.Def.Module) {
		typ.Load()
		for _, contract := range typ.Interfaces() {
			t.l.RequireType(contract) // without which a stand-in would treat the type otherwise than .NET does
		}
	}
}

// usable notes that typ is missing, if it is.
func (t *translator) usable(typ *types.Type) *types.Type {
	t.l.RequireType(typ)
	return typ
}

func (t *translator) pushString(text []byte) {
	t.pushTyped(t.Global(t.l.Literal(text)), t.l.Types.Primitive(types.String))
}

// variable is an argument or a local. It has a value if it is an argument that never changes, or a
// struct argument, whose address that is; otherwise it has a local.
type variable struct {
	typ   *types.Type
	value *ir.Value
	local *ir.Local

	written, exposed bool
}

func (t *translator) variable(among []variable) *variable {
	if int(t.at.Arg) >= len(among) {
		t.invalid("%v %d names no variable", t.at.Op, t.at.Arg)
	}
	return &among[t.at.Arg]
}

func (t *translator) declareVariables() {
	s, locals := t.method.Signature(), t.method.Module.Locals(t.body.Locals, t.context)
	most := 1 + len(s.Params) + len(locals)
	t.l.Spend(most)
	t.variables = slices.Grow(t.variables[:0], most)
	all := t.variables
	if s.HasThis {
		all = append(all, variable{typ: symbols.ThisType(t.method.Owner)})
	}
	for _, typ := range s.Params {
		all = append(all, variable{typ: typ})
	}
	args := len(all)
	for _, typ := range locals {
		all = append(all, variable{typ: typ})
	}
	t.args, t.locals = all[:args], all[args:]
	t.findVariableUses()
	for i := range t.args {
		t.declareArgument(&t.args[i], i)
	}
	if s.Result.Kind == types.Struct {
		t.result = t.Param(args)
	}
	for i := range t.locals {
		t.declareLocal(&t.locals[i])
	}
}

func (t *translator) findVariableUses() {
	for _, t.at = range t.code {
		switch t.at.Op {
		case meta.Starg:
			t.variable(t.args).written = true
		case meta.Ldarga:
			t.variable(t.args).exposed = true
		case meta.Ldloca:
			t.variable(t.locals).exposed = true
		}
	}
	t.at = meta.Instruction{}
}

func (t *translator) declareArgument(v *variable, index int) {
	incoming := t.Param(index)
	// In a program, dropNullChecks finds out.
	incoming.NonNull = t.l.program == nil && index == 0 && t.method.Signature().HasThis && !t.method.Owner.IsValue()
	if v.typ.Kind == types.Struct || !v.written && !v.exposed {
		v.value = incoming
		return
	}
	t.declareLocal(v)
	v.local.Uninit = true
	t.storeVariable(v, plainOperand(incoming, v.typ))
}

// declareLocal keeps a narrow integer in memory if its address is taken: a store through that
// would change only part of an I32.
func (t *translator) declareLocal(v *variable) {
	if v.typ.Kind == types.Opaque && v.typ.Def.UsedAsValue {
		t.usable(v.typ)
	}
	if v.typ.Kind == types.Struct || v.exposed && v.typ.Mem.IsNarrow() {
		v.local = t.Func.NewStruct("", v.typ.Size())
	} else {
		v.local = t.Func.NewLocal("", v.typ.Mem.Widened())
	}
}

func (v *variable) inMemory() bool {
	return v.typ.Kind == types.Struct || v.local != nil && v.local.Type == ir.Void
}

func (t *translator) placeOf(v *variable) emit.Place {
	if v.local == nil {
		return emit.Place{Base: v.value}
	}
	return emit.Place{Base: t.Addr(v.local)}
}

func (t *translator) pushVariable(v *variable) {
	switch {
	case v.inMemory():
		t.push(t.read(t.placeOf(v), v.typ))
	case v.local == nil:
		t.pushTyped(v.value, v.typ)
	default:
		t.pushTyped(t.Get(v.local), v.typ)
	}
}

func (t *translator) storeVariable(v *variable, o operand) {
	if v.exposed || v.inMemory() {
		t.settle()
	}
	if v.inMemory() {
		t.write(t.placeOf(v), v.typ, o)
	} else {
		t.Set(v.local, t.valueAs(o, v.typ))
	}
}
