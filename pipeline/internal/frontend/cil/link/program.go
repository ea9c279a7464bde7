// Package link makes a program: it follows what the entry point names until nothing new is reached,
// fills the virtual tables and the records of types, and puts stubs in the place of what cannot exist.
package link

import (
	"fmt"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/origin"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/translate"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/internal/frontend/cil/whole"
	"ehlab/pipeline/ir"
)

// maxSymbols bounds the functions, selectors and types of a program.
const maxSymbols = 100_000

// borrowingAllowance multiplies maxSymbols and maxValues for a program that uses .NET's class library.
const borrowingAllowance = 4

// Program translates all that the main assembly can reach from its entry point.
func Program(where *origin.Finder) (*ir.Module, error) {
	p := &program{finder: where}
	err := bail.Run(p.build)
	switch {
	case err != nil && p.user != "":
		return nil, fmt.Errorf("%s: %w", p.user, err)
	case err != nil:
		return nil, err
	case len(p.missing) > 0:
		return nil, p.missingError()
	}
	return p.detach(), nil
}

// detach gives the module without its ties to the types and to the assemblies' files, which would otherwise live as long.
func (p *program) detach() *ir.Module {
	module := p.Module
	for _, c := range p.Classes {
		c.Typ = nil
	}
	for _, d := range module.Data {
		d.Bytes = slices.Clone(d.Bytes)
	}
	return &module
}

// program follows a linker's symbols until nothing new is reached. A virtual method is reached
// once its selector is called and a class that has it is instantiated.
type program struct {
	*translate.Unit
	*whole.Initializers
	gaps
	lazyRecords
	reflection
	pruning
	finder   *origin.Finder
	entry    *types.Method
	typeType *types.Type
	interned *ir.Data // nil unless some code asks for the literals

	user      string // the function being worked on
	inCore    bool   // whether that is in the core library
	inLibrary bool   // whether it is outside the program's own assembly

	modules            map[*types.Module]bool
	configure          *ir.Func   // applies the runtime configuration, if there is one
	moduleInitializers []*ir.Func // users before the assemblies that they use

	// The slots and the classes that have been dispatched, by the definitions through which they can meet.
	slotsOf   map[*types.Def][]*types.Method
	classesOf map[*types.Def][]*symbols.Class
	disguised map[*types.Type][]*types.Type // the classes that are passed for each

	// How much of the linker's lists has been worked through.
	defined, filled, dispatchedSlots, dispatchedInstances int
}

func (p *program) start() {
	p.gaps = gaps{missing: map[string]string{}, unimplementeds: map[*types.Method]*ir.Func{}}
	p.reflection, p.pruning = newReflection(), newPruning()
	p.modules, p.classOf = map[*types.Module]bool{}, map[*types.Type]*lazyClass{}
	p.slotsOf, p.classesOf = map[*types.Def][]*types.Method{}, map[*types.Def][]*symbols.Class{}
	p.disguised = map[*types.Type][]*types.Type{}
	p.Unit = translate.NewUnit(symbols.NewLinker(p.finder.Types, p), p)
	p.Initializers = whole.NewInitializers(p.Linker, p.finder)
}

func (p *program) build() {
	p.start()
	main, most := p.finder.Main, maxSymbols
	if p.finder.Borrows() {
		p.Allow(borrowingAllowance * symbols.MaxValues)
		most *= borrowingAllowance
	}
	p.typeType = p.Types.Named("System", "Type").Of()
	module := p.Types.Module(main)
	module.Check(main.EntryPoint, meta.MethodDef)
	p.entry = module.Method(main.EntryPoint, types.Context{})
	p.user = p.entry.String()
	start := emit.Emitter{Block: p.writeMain().Entry()}
	for p.advance() {
		if len(p.Reached)+len(p.Slots)+len(p.Described) > most {
			bail.Out("the program has more than %d functions and types once its generics are instantiated", most)
		}
	}
	if p.configure != nil {
		p.moduleInitializers = append(p.moduleInitializers, p.configure)
	}
	slices.Reverse(p.moduleInitializers)
	for _, f := range slices.Concat(p.Early, p.moduleInitializers) {
		start.CallFunc(f)
	}
	whole.Finish(p.Linker, p.entry.Module)
	p.RelateClasses()
	p.relateRecords()
	for _, fill := range p.late {
		fill()
	}
}

// writeMain gives the function that calls the entry point. On .NET's class library the host's main runs it through the adapter.
func (p *program) writeMain() *ir.Func {
	if !p.finder.Borrows() {
		return p.WriteMain(ir.MainFunc, p.entry)
	}
	startup := p.Types.Named("Internal", "Startup").Of()
	e := emit.Glue(p.NewFunc(ir.MainFunc, nil, ir.I32))
	rest := p.WriteMain("Internal.main", p.entry)
	if len(p.finder.Settings) > 0 {
		p.configure = p.Function(startup.Method("Configure", 0))
	}
	e.Finish(e.CallFunc(p.Function(startup.Method("Run", 1)), e.Global(rest)))
	return rest
}

// advance does one piece of the work, and reports whether there was any.
func (p *program) advance() bool {
	switch {
	case p.defined < len(p.Reached):
		p.defined++
		p.define(p.Reached[p.defined-1])
	case p.filled < len(p.Described):
		p.filled++
		p.fillRecord(p.Described[p.filled-1])
	case p.dispatchedSlots < len(p.Slots):
		p.dispatchedSlots++
		p.dispatchSlot(p.Slots[p.dispatchedSlots-1])
	case p.dispatchedInstances < len(p.Instances):
		p.dispatchedInstances++
		p.dispatchClass(p.Instances[p.dispatchedInstances-1])
	default:
		return p.retranslate() || p.fillOnDemand() || p.instantiateBoxedByLibrary()
	}
	return true
}

func (p *program) define(m *types.Method) {
	f := p.Funcs[m]
	p.workOn(f.Name, m.Class)
	switch {
	case m.Module == nil || p.finder.IsHopeless(m):
		p.writeEnd(f, p.finder.WhyUnsupported(m))
	case m.HasBody() && !origin.IsPlaceholder(m):
		f.Runtime = m.Module.IsCore()
		p.writeOrStub(f, func() { p.Translate(m, f) })
		p.UseModule(m.Module)
	case p.finder.Native(m) != nil:
		p.WriteForwarder(f, p.finder.Native(m))
	case !p.WriteDelegateMethod(m, f) && !p.WriteIntrinsic(m, f):
		p.writeEnd(f, p.finder.WhyUnsupported(m))
	}
}

// UseModule has the static constructor of m's global type run before Main.
func (p *program) UseModule(m *types.Module) {
	if p.modules[m] {
		return
	}
	p.modules[m] = true
	if globals := m.Globals(); globals.Initializer() != nil && !p.StartsBeforeMain(globals) {
		p.moduleInitializers = append(p.moduleInitializers, p.Function(globals.Initializer()))
	}
}

func (p *program) dispatchSlot(slot *types.Method) {
	owner := slot.Owner.Def
	p.slotsOf[owner] = append(p.slotsOf[owner], slot)
	p.dispatch(p.classesOf[owner], []*types.Method{slot})
}

func (p *program) dispatchClass(c *symbols.Class) {
	for _, def := range c.Typ.Ancestry() {
		p.classesOf[def] = append(p.classesOf[def], c)
		p.dispatch([]*symbols.Class{c}, p.slotsOf[def])
	}
}

func (p *program) dispatch(classes []*symbols.Class, slots []*types.Method) {
	p.Spend(len(classes) * len(slots) / symbols.PairsPerValue)
	for _, c := range classes {
		for _, slot := range slots {
			if c.Typ.IsA(slot.Owner) {
				p.workOn(c.Name, c.Typ.Def)
				c.Methods = append(c.Methods, ir.Method{Selector: p.Selectors[slot], Func: p.implementation(c.Typ, slot)})
				continue
			}
			for _, actual := range p.disguised[slot.Owner] {
				p.dispatchInDisguise(c, slot, actual)
			}
		}
	}
}

func (p *program) implementation(t *types.Type, slot *types.Method) *ir.Func {
	if slot.Module == nil {
		return p.unimplemented(slot)
	}
	m := t.Resolve(slot)
	if m == nil {
		p.Lack("an implementation of " + slot.String())
		return p.unimplemented(slot)
	}
	p.inCore = true // the program inherits m, and need not call it
	return p.EntryForObject(m)
}

// workOn says whose needs come next. def may be nil.
func (p *program) workOn(user string, def *types.Def) {
	p.user = user
	p.inCore = def == nil || def.Module == nil || def.Module.IsCore()
	p.inLibrary = def == nil || def.Module == nil || def.Module.Assembly != p.finder.Main
}

// StartsBeforeMain reports whether typ's static constructor has started before any code that needs it can run.
// That of Main's class has not if a module initializer comes first.
func (p *program) StartsBeforeMain(typ *types.Type) bool {
	if p.RunsEarly(typ) {
		return true
	}
	if typ != p.entry.Owner || typ.Def.IsBeforeFieldInit() {
		return false
	}
	globals := p.entry.Module.Globals()
	return typ == globals || globals.Initializer() == nil
}
