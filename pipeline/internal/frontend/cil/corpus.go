package cil

import (
	"fmt"
	"io/fs"
	"sync"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/origin"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/translate"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// Corpus is a folder of assemblies whose methods are imported one at a time. It keeps the files
// that it has read, and is safe for concurrent use.
type Corpus struct{ folder *origin.Folder }

// NewCorpus reads nothing yet.
func NewCorpus(files fs.FS) *Corpus { return &Corpus{origin.NewFolder(files)} }

// Library is one assembly of a corpus. It is safe for concurrent use.
type Library struct {
	assembly *meta.Assembly

	mu    sync.Mutex
	unit  *translate.Unit
	arena ir.Arena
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
	a, err := c.folder.Open(file)
	if err != nil {
		return nil, err
	}
	find := func(name string) *meta.Assembly {
		if name == a.Name {
			return a
		}
		found, _ := c.folder.Assembly(name)
		return found
	}
	core := find("System.Private.CoreLib")
	if core == nil {
		core = find("mscorlib")
	}
	return &Library{assembly: a, unit: translate.NewUnit(symbols.NewLinker(types.NewUniverse(core, find), nil), nil)}, nil
}

// Name is the assembly's simple name.
func (lib *Library) Name() string { return lib.assembly.Name }

// Methods lists the methods with handlers in the order of the metadata, and those too damaged to tell.
func (lib *Library) Methods() []Method { return lib.list(map[string]int{}, true) }

// OtherMethods lists those that have a body, and that Methods leaves out. No name is in both lists.
func (lib *Library) OtherMethods() []Method {
	names := map[string]int{}
	lib.list(names, true)
	return lib.list(names, false)
}

func (lib *Library) list(names map[string]int, withHandlers bool) (methods []Method) {
	lib.mu.Lock()
	defer lib.mu.Unlock()
	a := lib.assembly
	for row := 1; row <= a.Rows(meta.MethodDef); row++ {
		if !a.HasBody(row) {
			continue
		}
		m, listed := Method{token: meta.MethodDef.Token(row)}, withHandlers
		m.damage = bail.Run(func() {
			body := a.Body(row)
			if listed = (len(body.Clauses) > 0) == withHandlers; listed {
				m.Name = lib.canonical(m.token).String()
				m.measure(&body)
				m.Exits = lib.unit.Exits(&body)
			}
		})
		if listed {
			if m.Name == "" {
				m.Name = "method." + m.token.String()
			}
			m.Name = symbols.UniqueName(names, m.Name)
			methods = append(methods, m)
		}
	}
	return methods
}

func (lib *Library) canonical(token meta.Token) *types.Method {
	return lib.unit.Types.Module(lib.assembly).Canonical(token)
}

func (m *Method) measure(body *meta.Body) {
	m.ILBytes = len(body.Code)
	counts := [...]*int{meta.Catch: &m.Catches, meta.Filter: &m.Filters, meta.Finally: &m.Finallys, meta.Fault: &m.Faults}
	for _, c := range body.Clauses {
		*counts[c.Kind]++
	}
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
	return use(f, lib.unit.RootIsNamed)
}

// translate builds m's body in arena, unless that is nil.
func (lib *Library) translate(m Method, withCallees bool, arena *ir.Arena) (*ir.Func, error) {
	var f *ir.Func
	err := m.damage
	if err == nil {
		err = bail.Run(func() {
			l, method := lib.unit, lib.canonical(m.token)
			l.Reset()
			l.SharesCallees = false
			f = l.Declare(method, m.Name)
			l.Root = f
			if arena != nil {
				l.SharesCallees = true
				arena.Lend(f)
			}
			l.Translate(method, f)
			if withCallees {
				attachCallees(l)
			}
			l.RelateClasses()
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", lib.assembly.File, m.Name, err)
	}
	return f, nil
}

func attachCallees(l *translate.Unit) {
	for next, attached := 1, 0; next < len(l.Reached) && attached < maxCallees; next++ {
		m := l.Reached[next]
		f := l.Funcs[m]
		declared := *f
		if bail.Run(func() {
			if isWorthAttaching(m) {
				attached++
				l.Translate(m, f)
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
	body := m.Body()
	if len(body.Code) > maxCalleeIL && m.InlineHint() != ir.InlineAlways {
		return false
	}
	_, replaced := m.Module.Attribute(m.Token, "IntrinsicAttribute")
	return !replaced
}

// IsProgram reports whether the assembly has an entry point.
func (lib *Library) IsProgram() bool { return lib.assembly.EntryPoint != 0 }
