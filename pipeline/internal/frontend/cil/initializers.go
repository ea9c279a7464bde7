package cil

import (
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// initializerStateSize is that of Internal.InitializerState, whose first word is not zero once the constructor has started.
const initializerStateSize = 16

// globalType is <Module>, whose static constructor runs before any other code of its assembly.
var globalType = meta.TypeDef.Token(1)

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
	if constructor == nil || typ.Def.Token == globalType || t.l.program != nil && t.l.program.startsBeforeMain(typ) {
		return
	}
	t.settle()
	done, state := t.newBlock(), t.global(t.l.initializerState(typ))
	started := t.load(ir.I64, place{base: state})
	t.skipIf(t.compareTo(ir.Ne, started, 0), done)
	t.runInitializer(typ)
	t.rejoin(done)
	t.initialized = &initializedType{typ, t.initialized}
}

func (t *translator) runInitializer(typ *types.Type) {
	call := t.helper("RunInitializer", ir.Void,
		t.global(t.l.initializerState(typ)), t.global(t.l.function(typ.Initializer())), t.global(t.l.record(typ)))
	if helper := call.Sym.(*ir.Func); !helper.Rare { // its first use, before any compiler has seen it
		helper.Rare = true
	}
}

func (l *linker) initializerState(typ *types.Type) *ir.Data {
	if l.states[typ] == nil {
		l.states[typ] = l.newData(typ.String()+"$state", initializerStateSize)
	}
	return l.states[typ]
}

// isFrozen reports whether f has its last value wherever this method reads it.
func (t *translator) isFrozen(f *types.Field) bool {
	return t.l.program != nil && f.IsReadOnly() && f.Type().Kind != types.Struct &&
		t.method.Name != ".cctor" && t.l.program.harmless[f.Owner]
}

// startsBeforeMain reports whether typ's static constructor has started before any code that needs it can run.
// That of Main's class has not if a module initializer comes first.
func (p *program) startsBeforeMain(typ *types.Type) bool {
	if p.runsEarly(typ) {
		return true
	}
	if typ != p.entry.Owner || typ.Def.IsBeforeFieldInit() {
		return false
	}
	globals := p.entry.Module.Def(globalType).Of()
	return typ == globals || globals.Initializer() == nil
}

// runsEarly reports whether nothing can tell when typ's static constructor runs. If so it is added to
// those that run before Main, after the ones that it needs.
func (p *program) runsEarly(typ *types.Type) bool {
	constructor := typ.Initializer()
	if constructor == nil {
		return true
	}
	if _, known := p.harmless[typ]; !known {
		p.harmless[typ] = false // for a cycle of constructors
		if isHarmless(p, constructor) {
			f := p.function(constructor)
			f.Inline = ir.InlineNever // its stores must stay apart from the loads that take them as constant
			p.harmless[typ], p.early = true, append(p.early, f)
		}
	}
	return p.harmless[typ]
}
