package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"ehlab/pipeline/internal/frontend/cil"
	"ehlab/pipeline/ir"
)

// ErrNotManaged is the error for a file that holds no .NET code, such as a native library.
var ErrNotManaged = cil.ErrNotManaged

// Corpus opens assemblies whose methods are compiled one at a time, and never run. It reads each
// file once, however many assemblies refer to it, and keeps it. The zero value is ready for use, by
// several goroutines if need be. docs/corpus.md says how methods are imported.
type Corpus struct {
	mu      sync.Mutex
	folders map[string]*cil.Corpus
}

// Open reads an assembly. What it refers to is resolved from the files beside it.
func (c *Corpus) Open(path string) (*Assembly, error) {
	dir := filepath.Dir(path)
	c.mu.Lock()
	if c.folders == nil {
		c.folders = map[string]*cil.Corpus{}
	}
	if c.folders[dir] == nil {
		c.folders[dir] = cil.NewCorpus(os.DirFS(dir))
	}
	folder := c.folders[dir]
	c.mu.Unlock()

	library, err := folder.Open(filepath.Base(path))
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", dir, err)
	}
	return &Assembly{library}, nil
}

// Assembly is one file of a corpus. Goroutines may share it, but its imports run one at a time.
// It holds the types that they have loaded, so drop it when they are done.
type Assembly struct{ library *cil.Library }

// Method is a method with a handler: its Name, which is unique in its assembly, its ILBytes, its
// Catches, Filters, Finallys and Faults, and the most Exits that one of its regions has.
type Method = cil.Method

// Name is the assembly's simple name, such as System.Private.Xml.
func (a *Assembly) Name() string { return a.library.Name() }

// Methods lists the methods with handlers, in the order of the metadata. A method too damaged to
// read is listed too, and Import says what is wrong with it.
func (a *Assembly) Methods() []Method { return a.library.Methods() }

// OtherMethods lists the methods without handlers, which get the same code under every encoding.
func (a *Assembly) OtherMethods() []Method { return a.library.OtherMethods() }

// Import translates one of a's methods to a neutral function for CompileFunc. With withCallees the
// small methods that it calls have bodies, so that they can be inlined; otherwise all are external.
// The result depends on nothing but the files, and never changes, so goroutines may share it.
func (a *Assembly) Import(m Method, withCallees bool) (*ir.Func, error) {
	return a.library.Import(m, withCallees)
}

// IsProgram reports whether the assembly has an entry point.
func (a *Assembly) IsProgram() bool { return a.library.IsProgram() }

// Compile takes one of a's methods from IL to machine code, as a JIT would. The result is that of Import
// without callees and then CompileFunc, but the passes work on the imported function itself, and its
// storage is used again for the next method.
func (a *Assembly) Compile(m Method, o Options) (compiled *Func, err error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	err = a.library.ImportBriefly(m, func(f *ir.Func, namesItself bool) error {
		u := consumeSource
		// The passes study a callee's body as it was imported, and an added pass may outlive its compilation.
		if namesItself || len(o.With) > 0 {
			u = keepSource
		}
		compiled, err = compileUsing(f, u, o, nil)
		return err
	})
	return compiled, err
}
