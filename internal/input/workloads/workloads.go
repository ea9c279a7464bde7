// Package workloads describes the programs that ehlab/workloads embeds. It knows nothing of how they
// are compiled or measured.
package workloads

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ehlab/internal/input/dotnet"
	"ehlab/internal/spec"
	embedded "ehlab/workloads"
)

// A Workload is one embedded program. It exits with status 0.
type Workload struct {
	Name     string
	Summary  string
	Kind     spec.Kind
	Throwing bool
	File     string // the name of Program: NAME.dll or NAME.ehir
	Program  []byte
	Output   string
	// Needs lists the assemblies that it uses beyond the class library, as paths in the SDK's version folder or absolute ones.
	Needs []string
}

// All returns the workloads that need no SDK, by class and then by name.
func All() []Workload { return slices.Clone(builtin()) }

// OnLibraries returns the workloads of the class Libraries, by name.
func OnLibraries() []Workload { return slices.Clone(onLibraries()) }

// Every returns both lists.
func Every() []Workload { return slices.Concat(builtin(), onLibraries()) }

// Lookup returns the workload with the given name, of any class.
func Lookup(name string) (Workload, bool) {
	for _, w := range Every() {
		if w.Name == name {
			return w, true
		}
	}
	return Workload{}, false
}

// Install writes the program into the folder dir, with copies of what it needs, and returns its path.
func (w Workload) Install(sdk *dotnet.SDK, dir string) (assembly string, err error) {
	for _, library := range Locate(sdk, w.Needs) {
		image, err := os.ReadFile(library)
		if err != nil {
			return "", fmt.Errorf("the workload %s needs a library that is not installed: %w", w.Name, err)
		}
		stem := strings.TrimSuffix(filepath.Base(library), filepath.Ext(library)) // .NET looks for no .exe
		if err := os.WriteFile(filepath.Join(dir, stem+".dll"), image, 0o666); err != nil {
			return "", err
		}
	}
	assembly = filepath.Join(dir, w.File)
	return assembly, os.WriteFile(assembly, w.Program, 0o666)
}

// Needs gives the paths that a source names in lines of the form "// eh-lab: needs PATH".
func Needs(source string) (paths []string) {
	for line := range strings.Lines(source) {
		if path, found := strings.CutPrefix(line, "// eh-lab: needs "); found {
			paths = append(paths, strings.TrimSpace(path))
		}
	}
	return paths
}

// Locate gives the files that the paths of Needs stand for.
func Locate(sdk *dotnet.SDK, needs []string) (files []string) {
	for _, path := range needs {
		if !strings.HasPrefix(path, "/") {
			path = filepath.Join(sdk.Root, "sdk", sdk.Version, filepath.FromSlash(path))
		}
		files = append(files, path)
	}
	return files
}

var (
	builtin     = sync.OnceValue(func() []Workload { return readClasses(spec.Realistic, spec.Stress, spec.Control) })
	onLibraries = sync.OnceValue(func() []Workload { return readClasses(spec.Libraries) })
)

func readClasses(classes ...spec.Kind) (list []Workload) {
	for _, class := range classes {
		for _, file := range must(fs.Glob(embedded.Files, string(class)+"/*")) {
			ext := path.Ext(file)
			name := strings.TrimSuffix(path.Base(file), ext)
			switch ext {
			case ".cs":
				list = append(list, read(class, name, ext, ".dll"))
			case ".ehir":
				list = append(list, read(class, name, ext, ext))
			}
		}
	}
	return list
}

func read(class spec.Kind, name, sourceExt, programExt string) Workload {
	content := func(ext string) []byte { return must(embedded.Files.ReadFile(path.Join(string(class), name+ext))) }
	source := string(content(sourceExt))
	summary, _, _ := strings.Cut(source, "\n")
	return Workload{
		Name:     name,
		Summary:  strings.TrimLeft(summary, "/;# "),
		Kind:     class,
		Throwing: strings.Contains(source, "eh-lab: throwing\n"),
		File:     name + programExt,
		Program:  content(programExt),
		Output:   string(content(".out")),
		Needs:    Needs(source),
	}
}

// must is for reads of embedded files, which fail only if the package was built incomplete.
func must[T any](value T, err error) T {
	if err != nil {
		panic("workloads: run go generate: " + err.Error())
	}
	return value
}
