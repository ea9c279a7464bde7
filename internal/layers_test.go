package internal

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// layers lists the folders of each internal tree in the order in which data flows through them.
var layers = map[string][]string{
	"internal":          {"base", "spec", "input", "results", "measure", "verify", "experiment", "analysis", "report", "cli"},
	"pipeline/internal": {"frontend", "opt", "backend", "judges"},
}

func TestImportsFollowTheFlowOfData(t *testing.T) {
	for tree, order := range layers {
		layerOf := func(path string) int {
			folder, _, _ := strings.Cut(strings.TrimPrefix(path, tree+"/"), "/")
			return slices.Index(order, folder)
		}
		files := sourceFiles(t, tree)
		assert.NotEmpty(t, files, tree)
		for _, file := range files {
			if layerOf(file) < 0 {
				t.Errorf("%s is in none of the layers %v", file, order)
			}
			for _, imported := range importsOf(t, file) {
				if strings.HasPrefix(imported, tree+"/") && layerOf(imported) > layerOf(file) {
					t.Errorf("%s imports %s, which comes later", file, imported)
				}
			}
		}
	}
}

// sourceFiles lists the Go files under tree that are not tests, by their paths in the module.
func sourceFiles(t *testing.T, tree string) (files []string) {
	err := filepath.WalkDir(filepath.Join("..", tree), func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			files = append(files, strings.TrimPrefix(filepath.ToSlash(path), "../"))
		}
		return err
	})
	require.NoError(t, err)
	return files
}

// importsOf lists what a file imports, without the module's name.
func importsOf(t *testing.T, file string) (paths []string) {
	parsed, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", file), nil, parser.ImportsOnly)
	require.NoError(t, err)
	for _, spec := range parsed.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		if inModule, ok := strings.CutPrefix(path, "ehlab/"); ok {
			paths = append(paths, inModule)
		}
	}
	return paths
}
