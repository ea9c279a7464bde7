package pipeline

import (
	"fmt"
	"io/fs"
	"sync"

	"ehlab/pipeline/internal/opt/analysis/facts"

	"ehlab/pipeline/internal/frontend/cil"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// Program is a module in the neutral form, ready to be interpreted or compiled any number of
// times, concurrently too.
type Program struct {
	module *ir.Module
	facts  func() *facts.Program
}

// Prelude is the base module of programs in text IR: the exception classes, print, and the host's functions.
func Prelude() *ir.Module { return runtime.Prelude() }

// NewProgram wraps m, which must not change afterwards.
func NewProgram(m *ir.Module) (*Program, error) {
	main := m.Func(ir.MainFunc)
	if main == nil || main.IsExternal() {
		return nil, fmt.Errorf("the program has no function @%s", ir.MainFunc)
	}
	if len(main.Params) > 0 || main.Result != ir.Void && main.Result != ir.I32 {
		return nil, fmt.Errorf("@%s must take nothing, and return nothing or an i32", ir.MainFunc)
	}
	for _, f := range m.Funcs {
		if f.Encoded {
			return nil, fmt.Errorf("@%s is in the encoded form, but a program is written in the neutral form", f.Name)
		}
	}
	return &Program{module: m, facts: sync.OnceValue(func() *facts.Program { return facts.Study(m) })}, nil
}

// LoadText reads a program in text IR. The name is used in errors.
func LoadText(name string, text []byte) (*Program, error) {
	m, err := ir.Parse(name, text, Prelude())
	if err != nil {
		return nil, err
	}
	p, err := NewProgram(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

// LoadAssembly imports a .NET program from its entry point. Other assemblies that it refers to,
// apart from the core library, are read from neighbours, which may be nil.
func LoadAssembly(name string, image []byte, neighbours fs.FS) (*Program, error) {
	return LoadAssemblyWith(name, image, Libraries{Folders: []fs.FS{neighbours}})
}

// Module is the program in the neutral form. It must not be changed.
func (p *Program) Module() *ir.Module { return p.module }

// Libraries says where a program's other assemblies come from: Folders, which are searched in order,
// and ClassLibrary, which gives the folder of .NET's own. docs/importer.md says how they are used.
type Libraries = cil.Libraries

// LoadAssemblyWith is LoadAssembly for a program that may need more than the core library has.
// Given .NET's class library, it runs on that.
func LoadAssemblyWith(name string, image []byte, libraries Libraries) (*Program, error) {
	m, err := cil.Import(name, image, libraries)
	if err != nil {
		return nil, err
	}
	return NewProgram(m)
}
