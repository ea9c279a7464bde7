package cil

import (
	"fmt"
	"io/fs"
	"sync"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// Corpus is a folder of assemblies whose methods are imported one at a time. It keeps the files
// that it has read, and is safe for concurrent use.
type Corpus struct{ folder *folder }

// NewCorpus reads nothing yet.
func NewCorpus(files fs.FS) *Corpus { return &Corpus{newFolder(files)} }

// Library is one assembly of a corpus. It is safe for concurrent use.
type Library struct {
	assembly *meta.Assembly

	mu     sync.Mutex
	linker *linker
	arena  ir.Arena
}

// Method is a method with a handler.
type Method struct {
	// Name is unique within the library.
	Name    string
	ILBytes int

	Catches, Filters, Finallys, Faults int
	// Exits is the largest number of different places to which one try, with its catches, is left.
	Exits int

	token meta.Token
	// damage is why the method cannot be read, if it cannot.
	damage error
}

// Token is the method's metadata token, by which .NET's reflection knows it.
func (m Method) Token() uint32 { return uint32(m.token) }

// Open reads one file. The others of the folder are read when it needs them; one that is damaged counts as absent.
func (c *Corpus) Open(file string) (*Library, error) {
	a, err := c.folder.open(file)
	if err != nil {
		return nil, err
	}
	find := func(name string) *meta.Assembly {
		if name == a.Name {
			return a
		}
		found, _ := c.folder.assembly(name)
		return found
	}
	core := find("System.Private.CoreLib")
	if core == nil {
		core = find("mscorlib")
	}
	return &Library{assembly: a, linker: newLinker(types.NewUniverse(core, find))}, nil
}

// Name is the assembly's simple name.
func (lib *Library) Name() string { return lib.assembly.Name }

// Methods lists the methods with handlers in the order of the metadata, and those too damaged to tell.
func (lib *Library) Methods() (methods []Method) {
	lib.mu.Lock()
	defer lib.mu.Unlock()
	a, names := lib.assembly, map[string]int{}
	for row := 1; row <= a.Rows(meta.MethodDef); row++ {
		if !a.HasBody(row) {
			continue
		}
		m, listed := Method{token: meta.MethodDef.Token(row)}, true
		m.damage = bail.Run(func() {
			body := a.Body(row)
			if listed = len(body.Clauses) > 0; listed {
				m.Name = lib.canonical(m.token).String()
				m.measure(&body, lib.linker.workspace.decode(&body))
			}
		})
		if listed {
			if m.Name == "" {
				m.Name = "method." + m.token.String()
			}
			m.Name = uniqueName(names, m.Name)
			methods = append(methods, m)
		}
	}
	return methods
}

func (lib *Library) canonical(token meta.Token) *types.Method {
	return lib.linker.u.Module(lib.assembly).Canonical(token)
}

func (m *Method) measure(body *meta.Body, code []meta.Instruction) {
	m.ILBytes = len(body.Code)
	counts := [...]*int{meta.Catch: &m.Catches, meta.Filter: &m.Filters, meta.Finally: &m.Finallys, meta.Fault: &m.Faults}
	for _, c := range body.Clauses {
		*counts[c.Kind]++
	}
	m.Exits = countExits(body.Clauses, code)
}

// The callees whose bodies come along when they are asked for.
const (
	maxCalleeIL = 100
	maxCallees  = 64
)

// Import translates m. Its symbols are its own, and so never depend on other imports. With
// withCallees, the nearest small methods that it calls have bodies too; the rest are external.
func (lib *Library) Import(m Method, withCallees bool) (*ir.Func, error) {
	lib.mu.Lock()
	defer lib.mu.Unlock()
	return lib.translate(m, withCallees, nil)
}

// ImportBriefly is Import without callees, for a function that is needed only until use returns.
// Its instructions and blocks, which are most of what an import allocates, are then used again.
// use may change the function, and is told whether an instruction of it names it.
func (lib *Library) ImportBriefly(m Method, use func(f *ir.Func, namesItself bool) error) error {
	lib.mu.Lock()
	defer lib.mu.Unlock()
	f, err := lib.translate(m, false, &lib.arena)
	if err != nil {
		return err
	}
	return use(f, lib.linker.rootIsNamed)
}

// translate builds m's body in arena, unless that is nil.
func (lib *Library) translate(m Method, withCallees bool, arena *ir.Arena) (*ir.Func, error) {
	var f *ir.Func
	err := m.damage
	if err == nil {
		err = bail.Run(func() {
			l, method := lib.linker, lib.canonical(m.token)
			l.reset()
			l.sharesCallees = false
			f = l.declare(method, m.Name)
			l.root = f
			if arena != nil {
				l.sharesCallees = true
				arena.Lend(f)
			}
			l.translate(method, f)
			if withCallees {
				l.attachCallees()
			}
			l.relateClasses()
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", lib.assembly.File, m.Name, err)
	}
	return f, nil
}

func (l *linker) attachCallees() {
	for next, attached := 1, 0; next < len(l.reached) && attached < maxCallees; next++ {
		m := l.reached[next]
		f := l.funcs[m]
		declared := *f
		if bail.Run(func() {
			if isWorthAttaching(m) {
				attached++
				l.translate(m, f)
			}
		}) != nil {
			*f = declared
		}
	}
}

// isWorthAttaching leaves out the methods that .NET's compilers replace, whose IL is a placeholder.
func isWorthAttaching(m *types.Method) bool {
	if !m.HasBody() || m.InlineHint() == ir.InlineNever || m.Name == ".cctor" {
		return false
	}
	body := bodyOf(m)
	if len(body.Code) > maxCalleeIL && m.InlineHint() != ir.InlineAlways {
		return false
	}
	_, replaced := m.Module.Attribute(m.Token, "IntrinsicAttribute")
	return !replaced
}
