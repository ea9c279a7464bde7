package dotnet_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
)

func TestFindTakesTheNewestVersions(t *testing.T) {
	root := t.TempDir()
	for _, file := range []string{
		"dotnet", "dotnet.exe", "sdk/9.0.100/x", "sdk/10.0.100/x", "sdk/10.0.100-rc.2/x", "sdk/NuGetFallback/x",
		"shared/Microsoft.NETCore.App/10.0.2/x", "shared/Microsoft.NETCore.App/10.0.12/x",
		"packs/Microsoft.NETCore.App.Ref/10.0.12/x",
	} {
		filetest.Write(t, filepath.Join(root, file), "")
	}
	t.Setenv("DOTNET_ROOT", root)
	sdk, err := dotnet.Find()
	require.NoError(t, err)
	assert.Equal(t, "10.0.100", sdk.Version)
	assert.Equal(t, "10.0.12", sdk.RuntimeVersion)
}

func TestFindKeepsToOneRelease(t *testing.T) {
	t.Setenv("PATH", "")
	for _, c := range []struct{ sdks, runtimes, want string }{
		{"10.0.100", "10.0.2 11.0.0-preview.1", "10.0.100 with 10.0.2"},
		{"10.0.100 11.0.100-preview.1", "10.0.2 11.0.0-preview.1", "10.0.100 with 10.0.2"},
		{"8.0.400 11.0.100", "8.0.9 11.0.0", "11.0.100 with 11.0.0"},
		{"10.0.100-preview.7 10.0.100-rc.2 10.0.100-rc.10", "10.0.0-preview.7 10.0.0-rc.2", "10.0.100-rc.10 with 10.0.0-rc.2"},
		{"8.0.400", "8.0.9", "is 8.0.400, but the lab needs 10.0 or later"},
		{"10.0.100", "9.0.1", "no version 10.0 is installed"},
	} {
		root := t.TempDir()
		filetest.Write(t, filepath.Join(root, "dotnet"), "")
		filetest.Write(t, filepath.Join(root, "dotnet.exe"), "")
		for version := range strings.FieldsSeq(c.sdks) {
			filetest.Write(t, filepath.Join(root, "sdk", version, "x"), "")
		}
		for version := range strings.FieldsSeq(c.runtimes) {
			filetest.Write(t, filepath.Join(root, "shared/Microsoft.NETCore.App", version, "x"), "")
			filetest.Write(t, filepath.Join(root, "packs/Microsoft.NETCore.App.Ref", version, "x"), "")
		}
		t.Setenv("DOTNET_ROOT", root)
		sdk, err := dotnet.Find()
		got := fmt.Sprint(err)
		if err == nil {
			got = sdk.Version + " with " + sdk.RuntimeVersion
		}
		assert.Contains(t, got, c.want, c.sdks)
	}
}

func TestAFileHasTheSymbolsOfAProject(t *testing.T) {
	t.Parallel()
	sdk, dir := dotnettest.SDK(t), t.TempDir()
	candidates := []string{"DEBUG", "RELEASE", "TRACE", "NET", "NETCOREAPP", "NETSTANDARD", "NETFRAMEWORK"}
	for version := range 40 {
		name := fmt.Sprintf("%d_%d", version/3, version%3)
		candidates = append(candidates, "NET"+name, "NET"+name+"_OR_GREATER", "NETCOREAPP"+name+"_OR_GREATER")
	}
	var program strings.Builder
	for _, symbol := range candidates {
		fmt.Fprintf(&program, "#if %s\nSystem.Console.WriteLine(%[1]q);\n#endif\n", symbol)
	}
	source := filetest.Write(t, filepath.Join(dir, "my app", "symbols.cs"), program.String())
	project := filetest.Write(t, filepath.Join(dir, "my app", "app.csproj"), `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework></PropertyGroup></Project>`)
	built, err := sdk.BuildProject(t.Context(), project, t.TempDir())
	require.NoError(t, err)
	want, errWant := sdk.Expected(t.Context(), built)
	got, errGot := sdk.Expected(t.Context(), dotnettest.Compile(t, source))
	if errWant != nil || errGot != nil || got != want || !strings.Contains(got.Stdout, "NET10_0_OR_GREATER") {
		t.Errorf("a file has %+v (%v), and a project %+v (%v)", got, errGot, want, errWant)
	}
	left, _ := os.ReadDir(filepath.Dir(project))
	assert.Len(t, left, 2)
}

func TestFindSaysWhereItLooked(t *testing.T) {
	root := t.TempDir()
	t.Setenv("DOTNET_ROOT", root)
	t.Setenv("PATH", "")
	_, err := dotnet.Find()
	assert.ErrorIs(t, err, dotnet.ErrNotFound)
	assert.ErrorContains(t, err, root)
}

func TestUnhandledExceptionIsAnOutcome(t *testing.T) {
	t.Parallel()
	source := filetest.Write(t, filepath.Join(t.TempDir(), "a b, c", "top level.cs"),
		"\ufeffConsole.WriteLine(new List<string>(args)[0]);\r\nthrow new Exception(\"gone\");\r\n")
	got, err := dotnettest.SDK(t).Expected(t.Context(), dotnettest.Compile(t, source), "first")
	require.NoError(t, err)
	assert.Equal(t, "first\n", got.Stdout)
	assert.Equal(t, 134, got.Status)
	assert.Contains(t, got.Stderr, "gone")
}

func TestErrorsNameFileAndLine(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	source := filetest.Write(t, filepath.Join(dir, "bad.cs"), "int x = 1;\nConsole.WriteLine(y);\n")
	err := dotnettest.SDK(t).Compile(t.Context(), dotnet.Build{Sources: []string{source}, Output: filepath.Join(dir, "bad.dll")})
	if _, ok := errors.AsType[*dotnet.CompileError](err); !ok || !strings.Contains(err.Error(), "bad.cs(2,19): error CS0103") {
		t.Errorf("got %v", err)
	}
}

func TestCoreLibraryNeedsNoReferences(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	source := filetest.Write(t, filepath.Join(dir, "core.cs"),
		`namespace System {
			public class Object {} public abstract class ValueType {} public class Enum : ValueType {}
			public struct Void {} public struct Int32 {} public struct Boolean {}
			public class Attribute {} public enum AttributeTargets {}
			public class AttributeUsageAttribute : Attribute {
				public AttributeUsageAttribute(AttributeTargets on) {}
				public bool AllowMultiple { get; set; }
				public bool Inherited { get; set; }
			}
		}`)
	build := dotnet.Build{Sources: []string{source}, Output: filepath.Join(dir, "core.dll"), Target: dotnet.CoreLibrary}
	require.NoError(t, dotnettest.SDK(t).Compile(t.Context(), build))
	image, err := os.ReadFile(build.Output)
	require.NoError(t, err)
	assert.NotContains(t, string(image), "System.Runtime\x00")
}
