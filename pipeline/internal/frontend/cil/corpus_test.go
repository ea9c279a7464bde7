package cil_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/lists"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/pipeline/internal/frontend/cil"
	"ehlab/pipeline/ir"
)

func openLibrary(t testing.TB, c *cil.Corpus, file string) *cil.Library {
	t.Helper()
	lib, err := c.Open(file)
	require.NoError(t, err)
	return lib
}

// importVerified also verifies the callees that have bodies.
func importVerified(t testing.TB, lib *cil.Library, m cil.Method, withCallees bool) *ir.Func {
	t.Helper()
	f, err := lib.Import(m, withCallees)
	if err == nil {
		err = verifyWithCallees(f)
	}
	assert.NoError(t, err)
	return f
}

func verifyWithCallees(root *ir.Func) (err error) {
	found := []*ir.Func{root}
	for i := 0; i < len(found); i++ {
		err = errors.Join(err, ir.Verify(found[i]))
		for _, callee := range callees(found[i]) {
			if !callee.IsExternal() && !slices.Contains(found, callee) {
				found = append(found, callee)
			}
		}
	}
	return err
}

func callees(f *ir.Func) []*ir.Func {
	return lists.Map(irtest.Find(f, ir.OpCall), func(call *ir.Value) *ir.Func { return call.Sym.(*ir.Func) })
}

// monoLibrary is where Debian puts Mono's class library, which another compiler built.
const monoLibrary = "/usr/lib/mono/4.5"

func TestEveryMethodOfTheSDKImports(t *testing.T) {
	t.Parallel()
	sdk := dotnettest.SDK(t)
	tools := filepath.Join(sdk.ClassLibrary, "..", "..", "..", "sdk", sdk.Version)
	dirs := []string{sdk.ClassLibrary, filepath.Join(tools, "Roslyn", "bincore"), filepath.Join(tools, "FSharp")}
	if _, err := os.Stat(monoLibrary); err == nil {
		dirs = append(dirs, monoLibrary)
	}
	for _, dir := range dirs {
		c, count := cil.NewCorpus(os.DirFS(dir)), 0
		files, _ := filepath.Glob(filepath.Join(dir, "*.dll"))
		for _, file := range files {
			lib := openLibrary(t, c, filepath.Base(file))
			for _, m := range lib.Methods() {
				importVerified(t, lib, m, false)
				count++
			}
		}
		if count < 1000 {
			t.Errorf("%s has only %d methods with handlers", dir, count)
		}
	}
}

func TestImportsDoNotDependOnTheirOrder(t *testing.T) {
	t.Parallel()
	c := cil.NewCorpus(os.DirFS(dotnettest.SDK(t).ClassLibrary))
	const file = "System.Linq.dll"
	inOrder, shared := openLibrary(t, c, file), openLibrary(t, c, file)
	methods := inOrder.Methods()
	got := make([]string, len(methods))
	var wg sync.WaitGroup
	for i, m := range slices.Backward(methods) {
		wg.Go(func() {
			if f, err := shared.Import(m, true); err == nil {
				got[i] = f.String()
			}
		})
	}
	wg.Wait()
	for i, m := range methods {
		require.Equal(t, importVerified(t, inOrder, m, true).String(), got[i], m.Name)
	}
}

// With no class library beside it, all that the assembly refers to is opaque.
func TestListsMethodsAndAttachesCallees(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	build := dotnet.Build{Sources: []string{"testdata/library.cs"}, Output: filepath.Join(dir, "library.dll"), Target: dotnet.Library}
	require.NoError(t, dotnettest.SDK(t).Compile(t.Context(), build))
	lib := openLibrary(t, cil.NewCorpus(os.DirFS(dir)), "library.dll")
	methods := lib.Methods()
	want := []cil.Method{
		{Name: "Shelf.Store<object>.Exits", Finallys: 1, Exits: 3},
		{Name: "Shelf.Store<object>.Read(string)", Catches: 1, Filters: 1, Exits: 1},
		{Name: "Shelf.Store<object>.Read<int>(int)", Catches: 1, Exits: 1},
	}
	if diff := cmp.Diff(want, methods, cmpopts.IgnoreUnexported(cil.Method{}), cmpopts.IgnoreFields(cil.Method{}, "ILBytes")); diff != "" {
		t.Fatal(diff)
	}
	for withCallees, want := range map[bool][]string{false: nil, true: {"Shelf.Store<object>.Small"}} {
		var attached []string
		for _, m := range methods {
			for _, callee := range callees(importVerified(t, lib, m, withCallees)) {
				if !callee.IsExternal() {
					attached = append(attached, callee.Name)
				}
			}
		}
		assert.Equal(t, want, attached, withCallees)
	}
}

// BenchmarkImport includes loading the methods' types, but not listing the methods or reading the files.
func BenchmarkImport(b *testing.B) {
	c := cil.NewCorpus(os.DirFS(dotnettest.SDK(b).ClassLibrary))
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		lib, bytes := openLibrary(b, c, "System.Private.Xml.dll"), 0
		methods := lib.Methods()
		b.StartTimer()
		for _, m := range methods {
			require.NoError(b, lib.ImportBriefly(m, func(*ir.Func, bool) error { return nil }))
			bytes += m.ILBytes
		}
		b.SetBytes(int64(bytes))
	}
}
