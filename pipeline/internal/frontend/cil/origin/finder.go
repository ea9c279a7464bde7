// Package origin chooses where a program's types and methods come from: the core library, .NET's class
// library, or an assembly beside the program. It also answers what .NET's code asks about its runtime.
// It knows no IR.
package origin

import (
	"io/fs"
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
)

// Finder resolves the names of assemblies for one import.
type Finder struct {
	core, Main *meta.Assembly
	folders    []*Folder
	// classLibrary is nil if the core library stands in for it.
	classLibrary *Folder
	Absent       []string // the assemblies that were looked for in vain
}

// isFramework reports whether the core library can stand in for an assembly.
func isFramework(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(name), ".")
	return first == "system" || first == "mscorlib" || first == "netstandard" || strings.HasPrefix(name, "Microsoft.VisualBasic")
}

func (f *Finder) find(name string) *meta.Assembly {
	folders := f.folders
	switch {
	case strings.EqualFold(name, f.Main.Name):
		return f.Main
	case f.classLibrary != nil:
		folders = append([]*Folder{f.classLibrary}, folders...)
	case isFramework(name):
		return f.core
	}
	for _, folder := range folders {
		found, err := folder.Assembly(name)
		if err != nil {
			bail.Out("%w", err)
		}
		if found != nil {
			return found
		}
	}
	if !slices.Contains(f.Absent, name) {
		f.Absent = append(f.Absent, name)
	}
	return nil
}

// NewFinder is for the program main. classLibrary is nil if the core library must stand in for it.
func NewFinder(core, main *meta.Assembly, classLibrary fs.FS, folders []fs.FS) *Finder {
	f := &Finder{core: core, Main: main}
	for _, files := range folders {
		f.folders = append(f.folders, NewFolder(files))
	}
	if classLibrary != nil {
		f.classLibrary = NewFolder(classLibrary)
	}
	return f
}

// Borrows reports whether the program runs on .NET's class library.
func (f *Finder) Borrows() bool { return f.classLibrary != nil }

// Universe gives the program's types. Nothing is loaded yet.
func (f *Finder) Universe() *types.Universe {
	u := types.NewUniverse(f.core, f.find)
	if f.Borrows() {
		u.Borrow(loan)
	}
	return u
}
