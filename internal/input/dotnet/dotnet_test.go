package dotnet_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
	if err != nil {
		t.Fatal(err)
	}
	if sdk.Version != "10.0.100" || sdk.RuntimeVersion != "10.0.12" {
		t.Errorf("found SDK %s with runtime %s, want 10.0.100 with 10.0.12", sdk.Version, sdk.RuntimeVersion)
	}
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
		if !strings.Contains(got, c.want) {
			t.Errorf("among %s: got %s, want %s", c.sdks, got, c.want)
		}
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
	if err != nil {
		t.Fatal(err)
	}
	want, errWant := sdk.Expected(t.Context(), built)
	got, errGot := sdk.Expected(t.Context(), dotnettest.Compile(t, source))
	if errWant != nil || errGot != nil || got != want || !strings.Contains(got.Stdout, "NET10_0_OR_GREATER") {
		t.Errorf("a file has %+v (%v), and a project %+v (%v)", got, errGot, want, errWant)
	}
	if left, _ := os.ReadDir(filepath.Dir(project)); len(left) != 2 {
		t.Errorf("the build left the project's folder with %v", left)
	}
}

func TestFindSaysWhereItLooked(t *testing.T) {
	root := t.TempDir()
	t.Setenv("DOTNET_ROOT", root)
	t.Setenv("PATH", "")
	if _, err := dotnet.Find(); !errors.Is(err, dotnet.ErrNotFound) || !strings.Contains(err.Error(), root) {
		t.Errorf("got %v, want ErrNotFound naming %s", err, root)
	}
}

func TestUnhandledExceptionIsAnOutcome(t *testing.T) {
	t.Parallel()
	source := filetest.Write(t, filepath.Join(t.TempDir(), "a b, c", "top level.cs"),
		"\ufeffConsole.WriteLine(new List<string>(args)[0]);\r\nthrow new Exception(\"gone\");\r\n")
	got, err := dotnettest.SDK(t).Expected(t.Context(), dotnettest.Compile(t, source), "first")
	if err != nil {
		t.Fatal(err)
	}
	if got.Stdout != "first\n" || got.Status != 134 || !strings.Contains(got.Stderr, "gone") {
		t.Errorf("got %+v", got)
	}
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
	if err := dotnettest.SDK(t).Compile(t.Context(), build); err != nil {
		t.Fatal(err)
	}
	if image, err := os.ReadFile(build.Output); err != nil || strings.Contains(string(image), "System.Runtime\x00") {
		t.Errorf("the library refers to System.Runtime, or is missing: %v", err)
	}
}
