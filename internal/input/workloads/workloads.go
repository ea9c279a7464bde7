// Package workloads describes the programs that ehlab/workloads embeds. It knows nothing of how they
// are compiled or measured.
package workloads

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	embedded "ehlab/workloads"
)

// A Class says what a workload's results may be taken for.
type Class string

// The classes, which are never averaged together.
const (
	Realistic Class = "realistic" // code as people write it
	Stress    Class = "stress"    // a shape chosen to strain an encoding
	Control   Class = "control"   // no handlers, so the encodings must not differ
)

// A Workload is one embedded program. It exits with status 0.
type Workload struct {
	Name     string
	Summary  string
	Class    Class
	Throwing bool
	File     string // the name of Program: NAME.dll or NAME.ehir
	Program  []byte
	Output   string
}

// All returns the workloads, by class and then by name.
func All() []Workload { return slices.Clone(all()) }

// Lookup returns the workload with the given name.
func Lookup(name string) (Workload, bool) {
	i := slices.IndexFunc(all(), func(w Workload) bool { return w.Name == name })
	if i < 0 {
		return Workload{}, false
	}
	return all()[i], true
}

var all = sync.OnceValue(func() []Workload {
	var list []Workload
	for _, class := range []Class{Realistic, Stress, Control} {
		for _, entry := range must(fs.ReadDir(embedded.Files, string(class))) {
			switch ext := path.Ext(entry.Name()); ext {
			case ".cs":
				list = append(list, read(class, strings.TrimSuffix(entry.Name(), ext), ext, ".dll"))
			case ".ehir":
				list = append(list, read(class, strings.TrimSuffix(entry.Name(), ext), ext, ext))
			}
		}
	}
	return list
})

func read(class Class, name, sourceExt, programExt string) Workload {
	content := func(ext string) []byte { return must(embedded.Files.ReadFile(path.Join(string(class), name+ext))) }
	source := string(content(sourceExt))
	summary, _, _ := strings.Cut(source, "\n")
	return Workload{
		Name:     name,
		Summary:  strings.TrimLeft(summary, "/;# "),
		Class:    class,
		Throwing: strings.Contains(source, "eh-lab: throwing\n"),
		File:     name + programExt,
		Program:  content(programExt),
		Output:   string(content(".out")),
	}
}

// must is for reads of embedded files, which fail only if the package was built incomplete.
func must[T any](value T, err error) T {
	if err != nil {
		panic("workloads: run go generate: " + err.Error())
	}
	return value
}
