package cil

import (
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/internal/frontend/corelib"
	"ehlab/pipeline/ir"
)

// ErrNotManaged is the error for a file that holds no CLI metadata, such as a native library.
var ErrNotManaged = meta.ErrNotManaged

// maxSymbols bounds the functions, selectors and types of a program.
const maxSymbols = 100_000

// borrowingAllowance multiplies maxSymbols and maxValues for a program that uses .NET's class library.
const borrowingAllowance = 4

var openCore = sync.OnceValues(func() (*meta.Assembly, error) { return meta.Open("the core library", corelib.Image) })

// Import translates what a program can reach from its entry point, with the parts of the core
// library that it uses. Other assemblies come from neighbours, which may be nil. Errors start with name.
func Import(name string, image []byte, neighbours fs.FS) (*ir.Module, error) {
	return ImportWith(name, image, Libraries{Folders: []fs.FS{neighbours}})
}

// ImportWith is Import with more places to look. Given .NET's class library, the program runs on that.
func ImportWith(name string, image []byte, libraries Libraries) (*ir.Module, error) {
	core, err := openCore()
	if err != nil {
		return nil, err
	}
	main, err := meta.Open(name, image)
	if err != nil {
		return nil, err
	}
	if main.EntryPoint == 0 {
		return nil, fmt.Errorf("%s: it has no entry point; a library can only be compiled as a corpus", name)
	}
	where := finder{core: core, main: main}
	for _, files := range libraries.Folders {
		where.folders = append(where.folders, newFolder(files))
	}
	if libraries.ClassLibrary != nil {
		if files := libraries.ClassLibrary(); files != nil {
			where.classLibrary = newFolder(files)
		}
	}
	return newProgram(where).complete(name)
}

// complete builds the module. Errors start with name.
func (p *program) complete(name string) (*ir.Module, error) {
	if err := bail.Run(p.build); err != nil {
		if p.user != "" {
			name += ": " + p.user
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(p.missing) > 0 {
		return nil, fmt.Errorf("%s: %w", name, p.missingError())
	}
	return &p.module, nil
}

// program follows a linker's symbols until nothing new is reached. A virtual method is reached
// once its selector is called and a class that has it is instantiated.
type program struct {
	*linker
	callNotes
	gaps
	descriptions
	pruning
	finder   finder
	entry    *types.Method
	typeType *types.Type

	user      string // the function being worked on
	inLibrary bool   // whether that is outside the program's own assembly

	harmless   map[*types.Type]bool
	early      []*ir.Func // the static constructors that run before Main
	rehearsing int        // the depth of rehearsals

	modules            map[*types.Module]bool
	moduleInitializers []*ir.Func // users before the assemblies that they use

	// The slots and the classes that have been dispatched, by the definitions through which they can meet.
	slotsOf        map[*types.Def][]*types.Method
	classesOf      map[*types.Def][]*class
	unimplementeds map[*types.Method]*ir.Func

	// How much of the linker's lists has been worked through.
	defined, filled, dispatchedSlots, dispatchedInstances int
}

func newProgram(where finder) *program {
	p := &program{
		gaps: newGaps(), descriptions: newDescriptions(), pruning: newPruning(), finder: where,
		harmless: map[*types.Type]bool{}, modules: map[*types.Module]bool{},
		slotsOf: map[*types.Def][]*types.Method{}, classesOf: map[*types.Def][]*class{}, unimplementeds: map[*types.Method]*ir.Func{},
	}
	p.linker = newLinker(types.NewUniverse(where.core, p.finder.find))
	p.program = p
	return p
}

func (p *program) build() {
	main, symbols := p.finder.main, maxSymbols
	if p.finder.classLibrary != nil {
		p.u.Borrow(loan)
		p.allow(borrowingAllowance * maxValues)
		symbols *= borrowingAllowance
	}
	p.typeType = p.u.Named("System", "Type").Of()
	module := p.u.Module(main)
	module.Check(main.EntryPoint, meta.MethodDef)
	p.entry = module.Method(main.EntryPoint, types.Context{})
	p.user = p.entry.String()
	start := emitter{b: p.writeMain().Entry()}
	for p.advance() {
		if len(p.reached)+len(p.slots)+len(p.described) > symbols {
			bail.Out("the program has more than %d functions and types once its generics are instantiated", symbols)
		}
	}
	slices.Reverse(p.moduleInitializers)
	for _, f := range slices.Concat(p.early, p.moduleInitializers) {
		start.callFunc(f)
	}
	p.refuseNamedStubs()
	p.finish()
	p.relateClasses()
	p.relateRecords()
	p.listLiterals()
}

// advance does one piece of the work, and reports whether there was any.
func (p *program) advance() bool {
	switch {
	case p.defined < len(p.reached):
		p.defined++
		p.define(p.reached[p.defined-1])
	case p.filled < len(p.described):
		p.filled++
		p.fillRecord(p.described[p.filled-1])
	case p.dispatchedSlots < len(p.slots):
		p.dispatchedSlots++
		p.dispatchSlot(p.slots[p.dispatchedSlots-1])
	case p.dispatchedInstances < len(p.instances):
		p.dispatchedInstances++
		p.dispatchClass(p.instances[p.dispatchedInstances-1])
	default:
		return p.retranslate() || p.fillOnDemand() || p.instantiateBoxedByLibrary()
	}
	return true
}

func (p *program) define(m *types.Method) {
	f := p.funcs[m]
	p.workOn(f.Name, m.Class)
	switch {
	case m.Module == nil || p.isHopeless(m):
		p.writeStub(f, m.String())
	case !m.HasBody() || isPlaceholder(m):
		if !p.writeDelegateMethod(m, f) && !p.writeIntrinsic(m, f) {
			*f = ir.Func{Name: f.Name, Params: f.Params, Result: f.Result}
			p.writeStub(f, "a body for "+m.String())
		}
	case p.inLibrary:
		f.Runtime = m.Module.IsCore()
		p.translateOrStub(m, f)
		p.useModule(m.Module)
	default:
		p.translate(m, f)
		p.useModule(m.Module)
	}
}

// useModule has the static constructor of m's global type run before Main.
func (p *program) useModule(m *types.Module) {
	if p.modules[m] {
		return
	}
	p.modules[m] = true
	if globals := m.Def(globalType).Of(); globals.Initializer() != nil && !p.startsBeforeMain(globals) {
		p.moduleInitializers = append(p.moduleInitializers, p.function(globals.Initializer()))
	}
}

// ancestry lists the definitions of all the classes and interfaces that t may be cast to, each once.
func ancestry(t *types.Type) []*types.Def {
	const usualBases = 4
	defs := make([]*types.Def, 0, usualBases+len(t.Interfaces()))
	for base := t; base != nil; base = base.Base() {
		defs = append(defs, base.Def)
	}
	for _, i := range t.Interfaces() {
		if !slices.Contains(defs, i.Def) {
			defs = append(defs, i.Def)
		}
	}
	return defs
}

func (p *program) dispatchSlot(slot *types.Method) {
	owner := slot.Owner.Def
	p.slotsOf[owner] = append(p.slotsOf[owner], slot)
	p.dispatch(p.classesOf[owner], []*types.Method{slot})
}

func (p *program) dispatchClass(c *class) {
	for _, def := range ancestry(c.typ) {
		p.classesOf[def] = append(p.classesOf[def], c)
		p.dispatch([]*class{c}, p.slotsOf[def])
	}
}

func (p *program) dispatch(classes []*class, slots []*types.Method) {
	p.spend(len(classes) * len(slots) / pairsPerValue)
	for _, c := range classes {
		for _, slot := range slots {
			if c.typ.IsA(slot.Owner) {
				p.workOn(c.Name, c.typ.Def)
				c.Methods = append(c.Methods, ir.Method{Selector: p.selectors[slot], Func: p.implementation(c.typ, slot)})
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
		p.lack("an implementation of " + slot.String())
		return p.unimplemented(slot)
	}
	defer p.enterLibrary()() // the program inherits m, and need not call it
	return p.entryForObject(m)
}

// workOn says whose needs come next. def may be nil.
func (p *program) workOn(user string, def *types.Def) {
	p.user = user
	p.inLibrary = def == nil || def.Module == nil || def.Module.Assembly != p.finder.main
}

// instantiateBoxedByLibrary makes boxes possible for the elements of arrays and for enums, if the
// program reaches the library code that boxes values whose type it learns at run time.
func (p *program) instantiateBoxedByLibrary() (added bool) {
	if p.funcs[p.u.Named("Internal", "Raw").Of().Method("Box", 2)] == nil {
		return false
	}
	known := len(p.instances)
	for _, t := range p.described {
		if t.IsEnum() {
			p.instantiate(t)
		} else if t.IsArray() && t.Elem.IsValue() {
			p.instantiate(boxedAs(t.Elem))
			if t.Elem.IsEnum() {
				p.instantiate(t) // for Enum.GetValues
			}
		}
	}
	return len(p.instances) > known
}
