package dotnet_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFindTakesTheNewestVersions(t *testing.T) {
	root := t.TempDir()
	for _, file := range []string{
		"dotnet", "dotnet.exe", "sdk/9.0.100/x", "sdk/10.0.100/x", "sdk/10.0.100-rc.2/x", "sdk/NuGetFallback/x",
		"shared/Microsoft.NETCore.App/10.0.2/x", "shared/Microsoft.NETCore.App/10.0.12/x",
		"packs/Microsoft.NETCore.App.Ref/10.0.12/x",
	} {
		write(t, filepath.Join(root, file), "")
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
	source := write(t, filepath.Join(t.TempDir(), "a b, c", "top level.cs"),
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
	source := write(t, filepath.Join(dir, "bad.cs"), "int x = 1;\nConsole.WriteLine(y);\n")
	err := dotnettest.SDK(t).Compile(t.Context(), dotnet.Build{Sources: []string{source}, Output: filepath.Join(dir, "bad.dll")})
	if _, ok := errors.AsType[*dotnet.CompileError](err); !ok || !strings.Contains(err.Error(), "bad.cs(2,19): error CS0103") {
		t.Errorf("got %v", err)
	}
}

func TestCoreLibraryNeedsNoReferences(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	source := write(t, filepath.Join(dir, "core.cs"),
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
