package translate

import (
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// initializedType lists the types whose static constructors have been checked on the way here.
type initializedType struct {
	typ    *types.Type
	others *initializedType
}

// maxRemembered bounds the search of that list.
const maxRemembered = 16

// initializeOnEntry checks a class that is not beforefieldinit in those of its methods that can run
// before an instance exists (II.10.5.3.1). Its code then needs no other check.
func (t *translator) initializeOnEntry() {
	m := t.method
	if !m.Class.IsBeforeFieldInit() && m.Name != ".cctor" &&
		(!m.Signature().HasThis || m.Name == ".ctor" || m.Owner.IsValue() || m.Owner.IsInterface()) {
		t.checkInitializer(m.Owner)
	}
}

// initialize comes before the use of a static field of typ.
func (t *translator) initialize(typ *types.Type) {
	if typ == t.method.Owner && (t.method.Name == ".cctor" || !typ.Def.IsBeforeFieldInit()) {
		return
	}
	for known, n := t.initialized, 0; known != nil && n < maxRemembered; known, n = known.others, n+1 {
		if known.typ == typ {
			return
		}
	}
	t.checkInitializer(typ)
}

func (t *translator) checkInitializer(typ *types.Type) {
	constructor := typ.Initializer()
	if constructor == nil || typ.IsGlobals() || t.l.program != nil && t.l.program.StartsBeforeMain(typ) {
		return
	}
	t.settle()
	done, state := t.NewBlock(), t.Global(t.l.InitializerState(typ))
	started := t.Load(ir.I64, emit.Place{Base: state})
	t.SkipIf(t.CompareTo(ir.Ne, started, 0), done)
	t.runInitializer(typ)
	t.Rejoin(done)
	t.initialized = &initializedType{typ, t.initialized}
}

func (t *translator) runInitializer(typ *types.Type) {
	call := t.helper("RunInitializer", ir.Void,
		t.Global(t.l.InitializerState(typ)), t.Global(t.l.Function(typ.Initializer())), t.Global(t.l.Record(typ)))
	if helper := call.Sym.(*ir.Func); !helper.Rare { // its first use, before any compiler has seen it
		helper.Rare = true
	}
}

// isFrozen reports whether f has its last value wherever this method reads it.
func (t *translator) isFrozen(f *types.Field) bool {
	return t.l.program != nil && f.IsReadOnly() && f.Type().Kind != types.Struct &&
		t.method.Name != ".cctor" && t.l.program.RanEarly(f.Owner)
}
