package cil_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/input/workloads"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/pipeline/internal/frontend/cil"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

func withClassLibrary(sdk *dotnet.SDK, folders ...fs.FS) cil.Libraries {
	return cil.Libraries{Folders: folders, ClassLibrary: func() fs.FS { return os.DirFS(sdk.ClassLibrary) }}
}

func runNatively(t *testing.T, m *ir.Module, input native.Input) native.Run {
	t.Helper()
	program, err := pipeline.NewProgram(m)
	require.NoError(t, err)
	return nativetest.Run(t, native.Runner{Input: input}, irtest.Compile(t, program, pipeline.Options{Encoding: reprs.All()[0]}), 0)
}

func TestBorrowedLibrariesAgreeWithDotNet(t *testing.T) {
	sdk := dotnettest.SDK(t)
	eachFile(t, "testdata/borrowed/*.cs", func(t *testing.T, source string) {
		w := workloads.Workload{Name: source, File: "program.dll", Needs: workloads.Needs(string(readFile(t, source)))}
		dir := t.TempDir()
		build := dotnet.Build{Sources: []string{source}, Output: filepath.Join(dir, w.File), References: workloads.Locate(sdk, w.Needs)}
		require.NoError(t, sdk.Compile(t.Context(), build))
		w.Program = readFile(t, build.Output)
		_, err := w.Install(sdk, dir)
		require.NoError(t, err)
		want, err := sdk.Expected(t.Context(), build.Output, source)
		require.NoError(t, err, want.Stderr)
		require.Zero(t, want.Status, want.Stderr)
		m, err := cil.Import(source, w.Program, withClassLibrary(sdk, os.DirFS(dir)))
		require.NoError(t, err)
		got := runNatively(t, m, native.Input{Args: []string{source}})
		assert.Equal(t, want.Stdout, got.Stdout)
		assert.Zero(t, got.Status, got.Stderr)
	})
}

// A patch whose signature is not .NET's would silently do nothing.
func TestEveryPatchReplacesSomething(t *testing.T) {
	patches := cil.Patches(os.DirFS(dotnettest.SDK(t).ClassLibrary))
	require.NotEmpty(t, patches, "the core library has no patches")
	for patch, matched := range patches {
		if !matched {
			t.Errorf(".NET has no %s", patch)
		}
	}
}

func eachFile(t *testing.T, pattern string, test func(t *testing.T, file string)) {
	for _, file := range filetest.Glob(t, pattern) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			test(t, file)
		})
	}
}

// compileWithLibrary builds a program and the library beside it from their texts.
func compileWithLibrary(t *testing.T, program, library string) (image []byte, folder fs.FS) {
	sdk, dir := dotnettest.SDK(t), t.TempDir()
	build := func(name, text string, b dotnet.Build) string {
		b.Sources, b.Output = []string{writeFile(t, name+".cs", text)}, filepath.Join(dir, name+".dll")
		require.NoError(t, sdk.Compile(t.Context(), b))
		return b.Output
	}
	reference := build("library", library, dotnet.Build{Target: dotnet.Library})
	return readFile(t, build("program", program, dotnet.Build{References: []string{reference}})), os.DirFS(dir)
}

func TestWhatIsUnsupportedEndsTheProgramOnlyWhenItIsReached(t *testing.T) {
	t.Parallel()
	image, folder := compileWithLibrary(t, `
		Console.WriteLine("started");
		if (args[0] == "native") Console.WriteLine(getpid());
		if (args[0] == "types") Library.Make();
		if (args[0] == "code") new System.Reflection.Emit.DynamicMethod("m", null, null).GetILGenerator();
		[System.Runtime.InteropServices.DllImport("libc")] static extern int getpid();`,
		`public class Library { public static Type Make() => typeof(Stack<>).MakeGenericType(typeof(Library)); }`)
	for name, c := range map[string]struct {
		folder fs.FS
		kinds  map[string]string
	}{
		"with its library": {folder, map[string]string{
			"nothing": "", "native": "native code (getpid in libc)", "types": "creating types at run time", "code": "creating code at run time",
		}},
		"without": {nil, map[string]string{"nothing": "", "types": "not in the program's folder (library, for Library.Make())"}},
	} {
		m, err := cil.Import("program.dll", image, withClassLibrary(dotnettest.SDK(t), c.folder))
		require.NoError(t, err, name)
		for arg, kind := range c.kinds {
			got := interpret(t, m, arg)
			ended := got.Status == 134 && strings.Contains(got.Stderr, kind) && strings.Contains(got.Stderr, "at Program.<Main>$")
			if got.Stdout != "started\n" || kind == "" && got.Status != 0 || kind != "" && !ended {
				t.Errorf("%s, %s: %+v", name, arg, got)
			}
		}
	}
}

func TestBorrowedFunctionsAreTheProgramsAndRepeatable(t *testing.T) {
	w, _ := workloads.Lookup("immutable")
	var texts [2]string
	for i := range texts {
		m, err := cil.Import(w.File, w.Program, withClassLibrary(dotnettest.SDK(t)))
		require.NoError(t, err)
		for name, runtime := range map[string]bool{
			"System.Collections.Immutable.ImmutableList<int>.RemoveAll": false, "string.Substring(int,int)": false, "string.Allocate": true,
		} {
			if f := m.Func(name); f == nil || f.Runtime != runtime {
				t.Errorf("%s should exist, with Runtime %t", name, runtime)
			}
		}
		texts[i] = m.String()
	}
	assert.Equal(t, texts[1], texts[0], "two imports differ")
}
