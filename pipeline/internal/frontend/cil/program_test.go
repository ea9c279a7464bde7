package cil_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/workloads"
	"ehlab/pipeline/internal/frontend/cil"
	"ehlab/pipeline/internal/judges/interp"
	"ehlab/pipeline/ir"
)

func verify(m *ir.Module) (err error) {
	for _, f := range m.Funcs {
		err = errors.Join(err, ir.Verify(f))
	}
	return err
}

func importFile(t *testing.T, path string) (*ir.Module, error) {
	t.Helper()
	return cil.Import(filepath.Base(path), readFile(t, path), beside(os.DirFS(filepath.Dir(path))))
}

func readFile(t *testing.T, path string) []byte { return []byte(filetest.Read(t, path)) }

func writeFile(t *testing.T, name, text string) string {
	return filetest.Write(t, filepath.Join(t.TempDir(), name), text)
}

// assemble compiles C# or IL.
func assemble(t *testing.T, source string) string {
	t.Helper()
	if filepath.Ext(source) == ".cs" {
		return dotnettest.Compile(t, source)
	}
	out := filepath.Join(t.TempDir(), "program.dll")
	log, err := exec.CommandContext(t.Context(), dotnettest.Tool(t, "ilasm"), "-output:"+out, source).CombinedOutput()
	require.NoError(t, err, string(log))
	return out
}

func interpret(t *testing.T, m *ir.Module, args ...string) dotnet.Outcome {
	t.Helper()
	require.NoError(t, verify(m))
	var stdout, stderr strings.Builder
	status, err := interp.Run(t.Context(), m, interp.Options{Args: args, Stdout: &stdout, Stderr: &stderr, MaxSteps: 1e9})
	require.NoError(t, err)
	return dotnet.Outcome{Stdout: stdout.String(), Stderr: stderr.String(), Status: status}
}

func TestProgramsBehaveAsOnDotnet(t *testing.T) {
	t.Parallel()
	eachFile(t, "testdata/programs/*", func(t *testing.T, source string) {
		program := assemble(t, source)
		want, err := dotnettest.SDK(t).Expected(t.Context(), program, "one", "twö")
		require.NoError(t, err)
		require.Empty(t, want.Stderr)
		m, err := cil.Import(source, readFile(t, program), withClassLibrary(dotnettest.SDK(t)))
		require.NoError(t, err)
		assert.Equal(t, want, interpret(t, m, "one", "twö"))
	})
}

func assemblies() []workloads.Workload {
	return slices.DeleteFunc(workloads.All(), func(w workloads.Workload) bool { return filepath.Ext(w.File) != ".dll" })
}

func TestWorkloadsImportToTheSameTextTwice(t *testing.T) {
	t.Parallel()
	for _, w := range assemblies() {
		first, err := cil.Import(w.File, w.Program, cil.Libraries{})
		require.NoError(t, err)
		second, _ := cil.Import(w.File, w.Program, cil.Libraries{})
		text := first.String()
		assert.Equal(t, second.String(), text, w.Name)
		_, err = ir.Parse(w.Name, []byte(text), nil)
		assert.NoError(t, err)
		assert.NoError(t, verify(first))
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		assert.ErrorContains(t, err, part)
	}
}

func TestAllMissingMembersAreReportedAtOnce(t *testing.T) {
	t.Parallel()
	_, err := importFile(t, assemble(t, writeFile(t, "needy.cs", `
		class Program {
			[System.Runtime.InteropServices.DllImport("libc")] static extern int getpid();
			static void Unused() => new System.Xml.XmlDocument().Normalize();
			static void Load() => Console.WriteLine(System.Net.IPAddress.Loopback);
			static void Main() { Load(); Console.Beep(440, getpid()); new System.Net.Cookie(); }
		}`)))
	wantError(t, err, "needy.dll: ", "System.Net.IPAddress.Loopback, used by Program.Load",
		"System.Console.Beep(int,int), used by Program.Main",
		"System.Net.Cookie..ctor(), used by Program.Main", "Program.getpid, used by Program.Main", "install the .NET 10 SDK")
	if err != nil && strings.Contains(err.Error(), "Xml") {
		t.Errorf("unreachable code is reported: %v", err)
	}
}

func TestEndlessInstantiationIsRefused(t *testing.T) {
	t.Parallel()
	_, err := importFile(t, assemble(t, writeFile(t, "endless.cs", `
		Grow<int>(3);
		static void Grow<T>(int n) { if (n > 0) Grow<List<T>>(n - 1); }`)))
	wantError(t, err, "Grow", "nested more than 64 deep")
}

func TestNeighboursAreFoundByName(t *testing.T) {
	t.Parallel()
	sdk, dir := dotnettest.SDK(t), t.TempDir()
	library := dotnet.Build{
		Sources: []string{writeFile(t, "a.cs", `public class Greeter<T> { public virtual string Greet(T x) => "hello " + x; }`)},
		Output:  filepath.Join(dir, "Greetings.dll"), Target: dotnet.Library,
	}
	program := dotnet.Build{
		Sources: []string{writeFile(t, "b.cs", `Console.WriteLine(new Greeter<int>().Greet(7));`)},
		Output:  filepath.Join(dir, "main.dll"), References: []string{library.Output},
	}
	require.NoError(t, errors.Join(sdk.Compile(t.Context(), library), sdk.Compile(t.Context(), program)))
	main, greetings := readFile(t, program.Output), readFile(t, library.Output)

	m, err := cil.Import("main.dll", main, beside(fstest.MapFS{"GREETINGS.DLL": {Data: greetings}}))
	require.NoError(t, err)
	assert.Equal(t, "hello 7\n", interpret(t, m).Stdout)
	_, err = cil.Import("main.dll", main, cil.Libraries{})
	wantError(t, err, "Greeter<int>.Greet(int), used by", "the assembly Greetings")
	_, err = cil.Import("main.dll", main, beside(fstest.MapFS{"Greetings.dll": {Data: greetings[:1000]}}))
	wantError(t, err, "Greetings.dll: the file is truncated")
	_, err = cil.Import("Greetings.dll", greetings, cil.Libraries{})
	wantError(t, err, "no entry point")
}

func TestChecksAreLeftOutWhereTheyCannotFail(t *testing.T) {
	t.Parallel()
	m, err := cil.Import("checks", readFile(t, assemble(t, "testdata/checks.cs")), withClassLibrary(dotnettest.SDK(t)))
	require.NoError(t, err)
	for _, c := range []struct {
		function, text string
		want           int
	}{
		{"Checks.OwnField", "nullcheck", 0},
		{"Checks.OthersField", "nullcheck", 1},
		{"Checks.NeverNull", "nullcheck", 0},
		{"Checks.SometimesNull", "nullcheck", 1},
		{"Checks.StoreSealed", "CheckStore", 0},
		{"Checks.StoreOpen", "CheckStore", 1},
		{"Checks.ReadTable", "RunInitializer", 0},
		{"Checks.ReadNoisyTwice", "RunInitializer", 1},
		{"Checks.IsNull<int>", "new ", 0},
		{"Checks.CallSealed", "calli", 0},
	} {
		text := m.Func(c.function).String()
		assert.Equal(t, c.want, strings.Count(text, c.text), "%q in\n%s", c.text, text)
	}
	if m.Func("NeverMade.ToString") != nil {
		t.Error("an override of a class without instances is reached")
	}
}

func beside(folder fs.FS) cil.Libraries { return cil.Libraries{Folders: []fs.FS{folder}} }
