// Package build compiles the core library. Families of types that differ only in a name or an arity,
// such as the integers, are written once, as a text/template in a file named *.cs.tmpl.
package build

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"

	"ehlab/internal/input/dotnet"
)

// Assembly is one of the two, and the folder that it is built from.
type Assembly struct {
	File, Folder string
	target       dotnet.Target
}

// The core library has no references, and the adapter has .NET's.
var (
	Core    = Assembly{"corelib.dll", "src", dotnet.CoreLibrary}
	Adapter = Assembly{"adapter.dll", "adapter", dotnet.Library}
)

// Compile compiles every file of the folder and returns the assembly.
func (a Assembly) Compile(ctx context.Context, sdk *dotnet.SDK) ([]byte, error) {
	sources := os.DirFS(a.Folder)
	scratch, err := os.MkdirTemp("", "corelib")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	b := dotnet.Build{Output: filepath.Join(scratch, a.File), Target: a.target}
	err = fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := expand(sources, name)
		if err != nil {
			return err
		}
		file := filepath.Join(scratch, strings.ReplaceAll(strings.TrimSuffix(name, ".tmpl"), "/", "."))
		b.Sources = append(b.Sources, file)
		return os.WriteFile(file, text, 0o644)
	})
	if err != nil {
		return nil, err
	}
	if err := sdk.Compile(ctx, b); err != nil {
		return nil, err
	}
	return os.ReadFile(b.Output)
}

func expand(sources fs.FS, name string) ([]byte, error) {
	text, err := fs.ReadFile(sources, name)
	if err != nil || !strings.HasSuffix(name, ".tmpl") {
		return text, err
	}
	t, err := template.New(name).Funcs(functions).Parse(string(text))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, nil)
	return out.Bytes(), err
}

var functions = template.FuncMap{
	"list": func(items ...string) []string { return items },
	"upto": upto,
	// each 3 "T#" ", " gives "T1, T2, T3".
	"each": func(n int, pattern, separator string) string {
		var parts []string
		for _, i := range upto(n) {
			parts = append(parts, strings.ReplaceAll(pattern, "#", strconv.Itoa(i)))
		}
		return strings.Join(parts, separator)
	},
}

// upto returns 1 to n.
func upto(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}
