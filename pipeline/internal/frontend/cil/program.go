package cil

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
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

var openCore = sync.OnceValues(func() (*meta.Assembly, error) { return meta.Open("the core library", corelib.Image) })

// Import translates what a program can reach from its entry point, with the parts of the core
// library that it uses. Other assemblies come from neighbours, which may be nil. Errors start with name.
func Import(name string, image []byte, neighbours fs.FS) (*ir.Module, error) {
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
	p := newProgram(core, main, newFolder(neighbours))
	if err := bail.Run(func() { p.build(main) }); err != nil {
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
	entry    *types.Method
	typeType *types.Type
	user     string // the function being worked on

	harmless   map[*types.Type]bool
	early      []*ir.Func // the static constructors that run before Main
	rehearsing int        // the depth of rehearsals

	modules            map[*types.Module]bool
	moduleInitializers []*ir.Func // users before the assemblies that they use

	callers map[*types.Method]string // the first of each
	missing map[string]string        // with the first function that uses it
	absent  []string                 // assemblies that were looked for

	// How much of the linker's lists has been worked through.
	defined, filled, dispatchedSlots, dispatchedInstances int
}

// isFramework reports whether the core library stands in for an assembly.
func isFramework(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(name), ".")
	return first == "system" || first == "mscorlib" || first == "netstandard" || strings.HasPrefix(name, "Microsoft.VisualBasic")
}

func newProgram(core, main *meta.Assembly, neighbours *folder) *program {
	p := &program{harmless: map[*types.Type]bool{}, modules: map[*types.Module]bool{}, missing: map[string]string{}, callers: map[*types.Method]string{}}
	p.linker = newLinker(types.NewUniverse(core, func(name string) *meta.Assembly {
		if strings.EqualFold(name, main.Name) {
			return main
		}
		if isFramework(name) {
			return core
		}
		found, err := neighbours.assembly(name)
		if err != nil {
			bail.Out("%w", err)
		}
		if found == nil && !slices.Contains(p.absent, name) {
			p.absent = append(p.absent, name)
		}
		return found
	}))
	p.program = p
	return p
}

func (p *program) lack(what string) {
	if _, known := p.missing[what]; !known {
		p.missing[what] = p.user
	}
}

func (p *program) missingError() error {
	var lines []string
	for what, user := range p.missing {
		lines = append(lines, "\n  "+what+", used by "+user)
	}
	slices.Sort(lines)
	for _, name := range p.absent {
		lines = append(lines, "\n  the assembly "+name+", which is not in the program's folder")
	}
	return errors.New("the program needs what neither it nor the core library has:" + strings.Join(lines, ""))
}

func (p *program) build(main *meta.Assembly) {
	p.typeType = p.u.Named("System", "Type").Of()
	module := p.u.Module(main)
	module.Check(main.EntryPoint, meta.MethodDef)
	p.entry = module.Method(main.EntryPoint, types.Context{})
	p.user = p.entry.String()
	start := emitter{b: p.writeMain().Entry()}
	for p.advance() {
		if len(p.reached)+len(p.slots)+len(p.described) > maxSymbols {
			bail.Out("the program has more than %d functions and types once its generics are instantiated", maxSymbols)
		}
	}
	slices.Reverse(p.moduleInitializers)
	for _, f := range slices.Concat(p.early, p.moduleInitializers) {
		start.callFunc(f)
	}
	p.finish()
	p.relateClasses()
	p.relateRecords()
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
		p.dispatch(p.instances[:p.dispatchedInstances], p.slots[p.dispatchedSlots-1:p.dispatchedSlots])
	case p.dispatchedInstances < len(p.instances):
		p.dispatchedInstances++
		p.dispatch(p.instances[p.dispatchedInstances-1:p.dispatchedInstances], p.slots)
	default:
		return p.instantiateBoxedByLibrary()
	}
	return true
}

func (p *program) define(m *types.Method) {
	f := p.funcs[m]
	switch {
	case m.Module == nil:
	case m.HasBody():
		p.user, f.Runtime = f.Name, m.Module.IsCore()
		p.translate(m, f)
		p.useModule(m.Module)
	case !p.writeDelegateMethod(m, f) && !p.writeIntrinsic(m, f):
		p.user = p.callers[m]
		p.lack("a body for " + m.String())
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

func (p *program) dispatch(classes []*class, slots []*types.Method) {
	p.spend(len(classes) * len(slots) / pairsPerValue)
	for _, c := range classes {
		for _, slot := range slots {
			if slot.Module == nil || !c.typ.IsA(slot.Owner) {
				continue
			}
			p.user = c.Name
			if m := c.typ.Resolve(slot); m != nil {
				c.Methods = append(c.Methods, ir.Method{Selector: p.selectors[slot], Func: p.entryForObject(m)})
			} else {
				p.lack("an implementation of " + slot.String())
			}
		}
	}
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
