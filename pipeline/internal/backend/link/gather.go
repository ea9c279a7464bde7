// Package link gathers what a program reaches, lays it out, and writes a static ELF executable
// for linux/amd64 with a symbol table. It knows no encoding and no pass.
package link

import (
	"fmt"
	"slices"

	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// Image is everything that a program reaches, not yet given addresses.
type Image struct {
	objects   []*amd64.Object
	data      []*ir.Data
	classes   []*ir.Class
	selectors []*ir.Selector // those that some code looks up
	tested    []*ir.Class    // those that some code or clause tests for
	classLayout
	// numbers maps each symbol that is named to the number of its definition, from 1: an *amd64.Object, *ir.Data or *ir.Class.
	numbers     map[ir.Symbol]int32
	definitions int32
	mainReturns bool
	// needsTraces says that every throw must record its trace: the program can read one, or can
	// rethrow, after which the report of an unhandled exception needs frames that are gone.
	needsTraces bool
}

// Compiler gives the code of a function that has a body.
type Compiler func(*ir.Func) (*amd64.Object, error)

// gatherer is a worklist. An external function, and the runtime's data, are bound by name.
type gatherer struct {
	*Image
	compile        Compiler
	named          map[string]ir.Symbol
	noted          map[ir.Symbol]bool        // the selectors and the tested classes
	having         map[*ir.Selector][]answer // of the first indexedClasses classes
	indexedClasses int
	pending        []ir.Symbol
	// held is the report of unhandled exceptions, while the rest of the program is gathered without it.
	held     *ir.Func
	followed map[*ir.Selector]int // how many of its answers are already pending
}

// Gather compiles what the entry point reaches in m and in the runtime. A method is reached when
// both its class and its selector are.
func Gather(m *ir.Module, stubs []*amd64.Object, compile Compiler) (*Image, error) {
	main := m.Func(ir.MainFunc)
	g := &gatherer{
		Image:   &Image{numbers: map[ir.Symbol]int32{}, mainReturns: main != nil && main.Result != ir.Void},
		compile: compile, named: map[string]ir.Symbol{}, noted: map[ir.Symbol]bool{},
		having: map[*ir.Selector][]answer{}, followed: map[*ir.Selector]int{},
	}
	g.name(m, stubs)

	g.held = runtime.Native().Func(ir.UnhandledFunc)
	if err := g.reachAll(g.named[amd64.EntryStub]); err != nil {
		return nil, err
	}
	g.needsTraces = g.reached(runtime.FrameNameFunc) || g.reached(runtime.ContinueTraceFunc)
	report := g.held
	g.held = nil
	if err := g.reachAll(report); err != nil {
		return nil, err
	}
	g.classLayout = g.layOutClasses()
	return g.Image, nil
}

func (g *gatherer) reached(name string) bool { return g.numbers[g.named[name]] != 0 }

// name lists the definitions. Of two with one name the later counts.
func (g *gatherer) name(m *ir.Module, stubs []*amd64.Object) {
	g.named[runtime.TraceFunc] = runtime.Native().Func(runtime.NoTraceFunc)
	for _, f := range slices.Concat(m.Flatten().Funcs, runtime.Native().Funcs) {
		if !f.IsExternal() {
			g.named[f.Name] = f
		}
	}
	for _, d := range runtime.Native().Data {
		g.named[d.Name] = d
	}
	for _, stub := range stubs {
		g.named[stub.Name] = stub
	}
}

// reachAll adds root and all that it leads to.
func (g *gatherer) reachAll(root ir.Symbol) error {
	g.pending = append(g.pending, root)
	for len(g.pending) > 0 {
		for i := 0; i < len(g.pending); i++ {
			if err := g.reach(g.pending[i]); err != nil {
				return err
			}
		}
		g.pending = g.pending[:0]
		g.followMethods()
	}
	return nil
}

func (g *gatherer) definition(sym ir.Symbol) (ir.Symbol, error) {
	switch s := sym.(type) {
	case *ir.Func:
		if def := g.named[s.Name]; s.IsExternal() && def == nil {
			return nil, fmt.Errorf("function %s is used, but declared without a body", s.Name)
		} else if s.IsExternal() {
			return def, nil
		}
	case *ir.Data:
		if def, ok := g.named[s.Name].(*ir.Data); ok && s.Size == 0 {
			return def, nil
		}
	}
	return sym, nil
}

func (g *gatherer) reach(sym ir.Symbol) error {
	if g.numbers[sym] != 0 || sym == ir.Symbol(g.held) {
		return nil
	}
	def, err := g.definition(sym)
	if err != nil {
		return err
	}
	if g.numbers[def] == 0 {
		placed, err := g.add(def)
		if err != nil {
			return err
		}
		g.definitions++
		g.numbers[def], g.numbers[placed] = g.definitions, g.definitions
	}
	g.numbers[sym] = g.numbers[def]
	return nil
}

func (g *gatherer) add(def ir.Symbol) (ir.Symbol, error) {
	switch s := def.(type) {
	case *ir.Func:
		o, err := g.compile(s)
		if err != nil {
			return nil, err
		}
		return g.add(o)
	case *amd64.Object:
		g.objects = append(g.objects, s)
		for _, r := range s.Relocs {
			g.follow(r)
		}
	case *ir.Data:
		g.data = append(g.data, s)
		for _, r := range s.Relocs {
			g.pending = append(g.pending, r.Sym)
		}
	case *ir.Class:
		if g.classes = append(g.classes, s); s.Info != nil {
			g.pending = append(g.pending, s.Info)
		}
	}
	return def, nil
}

func (g *gatherer) follow(r amd64.Reloc) {
	switch {
	case r.Kind == amd64.Address || r.Kind == amd64.Relative:
		g.pending = append(g.pending, r.Sym)
	case r.Kind == amd64.Column && !g.noted[r.Sym]:
		g.noted[r.Sym], g.tested = true, append(g.tested, r.Sym.(*ir.Class))
	case r.Kind == amd64.Slot && !g.noted[r.Sym]:
		g.noted[r.Sym], g.selectors = true, append(g.selectors, r.Sym.(*ir.Selector))
	}
}

// An answer is the function that a class, given by its index, has for some selector.
type answer struct {
	class int
	f     *ir.Func
}

func (g *gatherer) followMethods() {
	for ; g.indexedClasses < len(g.classes); g.indexedClasses++ {
		g.index(g.indexedClasses)
	}
	for _, selector := range g.selectors {
		for _, a := range g.having[selector][g.followed[selector]:] {
			g.pending = append(g.pending, a.f)
		}
		g.followed[selector] = len(g.having[selector])
	}
}

// index notes a class's answers, as Lookup would give them.
func (g *gatherer) index(class int) {
	for c := g.classes[class]; c != nil; c = c.Base {
		for _, m := range c.Methods {
			if known := g.having[m.Selector]; len(known) == 0 || known[len(known)-1].class != class {
				g.having[m.Selector] = append(known, answer{class, m.Func})
			}
		}
	}
}
