package cil

import (
	"fmt"
	"io/fs"
	"sync"

	"ehlab/pipeline/internal/frontend/cil/link"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/origin"
	"ehlab/pipeline/internal/frontend/corelib"
	"ehlab/pipeline/ir"
)

// ErrNotManaged is the error for a file that holds no CLI metadata, such as a native library.
var ErrNotManaged = meta.ErrNotManaged

var (
	openCore    = sync.OnceValues(func() (*meta.Assembly, error) { return meta.Open("the core library", corelib.Image) })
	openAdapter = sync.OnceValues(func() (*meta.Assembly, error) { return meta.Open("the adapter", corelib.Adapter) })
)

// Libraries says where a program's other assemblies come from.
type Libraries struct {
	// Folders are searched in order.
	Folders []fs.FS
	// ClassLibrary gives the folder that holds System.Private.CoreLib.dll, or nil if .NET is not installed.
	// It may itself be nil. Without a class library a program has only the core library.
	ClassLibrary func() fs.FS
	// Path and ClassLibraryPath are what the program is told of where it and that folder lie, as Assembly.Location.
	Path, ClassLibraryPath string
	// Settings are the configProperties of its runtime configuration, which AppContext gives it.
	Settings map[string]string
}

// Import translates what a program can reach from its entry point. Given .NET's class library, the program runs
// on that, and otherwise on the core library. Errors start with name.
func Import(name string, image []byte, libraries Libraries) (*ir.Module, error) {
	core, err := openCore()
	if err != nil {
		return nil, err
	}
	adapter, err := openAdapter()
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
	sources := origin.Sources{
		Core: core, Adapter: adapter, Main: main,
		Folders: libraries.Folders, Path: libraries.Path, ClassLibraryPath: libraries.ClassLibraryPath, Settings: libraries.Settings,
	}
	if libraries.ClassLibrary != nil {
		sources.ClassLibrary = libraries.ClassLibrary()
	}
	module, err := link.Program(origin.NewFinder(sources))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return module, nil
}
