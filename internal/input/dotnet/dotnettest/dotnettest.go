// Package dotnettest gives tests the .NET SDK and other outside tools, or skips them where one is missing.
package dotnettest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ehlab/internal/input/dotnet"
)

// SDK returns the installed SDK. Without one the test is skipped, or fails when CI=true.
func SDK(t testing.TB) *dotnet.SDK {
	t.Helper()
	sdk, err := dotnet.Find()
	require(t, err)
	return sdk
}

// Tool returns the path of a program on PATH. Without it the test is skipped, or fails when CI=true.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	require(t, err)
	return path
}

func require(t testing.TB, err error) {
	t.Helper()
	if err == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI must run this test: %v", err)
	}
	t.Skip(err)
}

// Compile compiles a C# program into a temporary folder and returns the assembly's path.
func Compile(t testing.TB, source string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), strings.TrimSuffix(filepath.Base(source), ".cs")+".dll")
	if err := SDK(t).Compile(t.Context(), dotnet.Build{Sources: []string{source}, Output: out}); err != nil {
		t.Fatal(err)
	}
	return out
}
