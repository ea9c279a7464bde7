// Package origin chooses where a program's types and methods come from: the core library, .NET's class
// library, or an assembly beside the program. It also answers what .NET's code asks about its runtime.
package origin

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
)

// Sources is all that a program is made of.
type Sources struct {
	Core, Adapter, Main *meta.Assembly
	// ClassLibrary is nil if the core library must stand in for it.
	ClassLibrary fs.FS
	Folders      []fs.FS
	// Path and ClassLibraryPath are where the main assembly and the class library lie, if that is known.
	Path, ClassLibraryPath string
	// Settings is the program's runtime configuration.
	Settings map[string]string
}

// Finder resolves the names of assemblies for one import.
type Finder struct {
	Sources
	Types  *types.Universe
	Absent []string // the assemblies that were looked for in vain

	folders  []*Folder // the class library's first, if there is one
	isBeside map[*meta.Assembly]bool
}

// NewFinder loads nothing yet.
func NewFinder(s Sources) *Finder {
	f := &Finder{Sources: s, isBeside: map[*meta.Assembly]bool{}}
	f.Types = types.NewUniverse(s.Core, f.find)
	if f.Borrows() {
		f.folders = append(f.folders, NewFolder(s.ClassLibrary))
		f.Types.Borrow(loan, s.Adapter)
	}
	for _, files := range s.Folders {
		f.folders = append(f.folders, NewFolder(files))
	}
	return f
}

// Borrows reports whether the program runs on .NET's class library.
func (f *Finder) Borrows() bool { return f.ClassLibrary != nil }

// IsOwn reports whether m, which may be nil, is taken for the user's code: the main assembly, or one beside it
// without a strong name. Published libraries have one, and projects seldom do.
func (f *Finder) IsOwn(m *types.Module) bool {
	return m != nil && (m.Assembly == f.Main || f.isBeside[m.Assembly] && !m.IsSigned())
}

// Location is m's path. If that is unknown it is empty, as for a program that is published as one file.
func (f *Finder) Location(m *types.Module) string {
	switch {
	case m.Assembly == f.Main:
		return f.Path
	case f.isBeside[m.Assembly] && f.Path != "":
		return filepath.Join(filepath.Dir(f.Path), m.File)
	case !f.isBeside[m.Assembly] && f.ClassLibraryPath != "":
		return filepath.Join(f.ClassLibraryPath, m.File)
	}
	return ""
}

// TypeClass is the class of the records of types.
func (f *Finder) TypeClass() *types.Type {
	if f.Borrows() {
		return f.Types.Lent("System.RuntimeType").Of()
	}
	return f.Types.Named("System", "RuntimeType").Of()
}

// isFramework reports whether the core library can stand in for an assembly.
func isFramework(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(name), ".")
	return first == "system" || first == "mscorlib" || first == "netstandard" || strings.HasPrefix(name, "Microsoft.VisualBasic")
}

func (f *Finder) find(name string) *meta.Assembly {
	switch {
	case strings.EqualFold(name, f.Main.Name):
		return f.Main
	case !f.Borrows() && isFramework(name):
		return f.Core
	}
	for i, folder := range f.folders {
		found, err := folder.Assembly(name)
		if err != nil {
			bail.Out("%w", err)
		}
		if found != nil {
			f.isBeside[found] = i > 0 || !f.Borrows()
			return found
		}
	}
	if !slices.Contains(f.Absent, name) {
		f.Absent = append(f.Absent, name)
	}
	return nil
}
