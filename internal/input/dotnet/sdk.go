// Package dotnet drives an installed .NET SDK: it compiles C#, runs assemblies on .NET and finds the
// class library. It calls the compiler directly, so it needs no project file, MSBuild or network.
// It knows nothing of the pipeline, whose own tests and generators use it.
package dotnet

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ErrNotFound is wrapped by the error that Find returns when no usable SDK is installed.
var ErrNotFound = errors.New("no .NET SDK found")

// An SDK is one installation of .NET. Where it holds several versions, the newest is used.
type SDK struct {
	Root           string // the folder that it is installed in
	Version        string // of the SDK, such as 10.0.401
	RuntimeVersion string // of the shared framework, such as 10.0.12
	ClassLibrary   string // the folder of the shared framework's assemblies

	host       string // the dotnet executable
	compiler   string // csc.dll
	references string // the folder of reference assemblies
}

// Find looks for the SDK in DOTNET_ROOT, then beside the dotnet on PATH.
func Find() (*SDK, error) {
	var tried []string
	for _, root := range candidateRoots() {
		sdk, err := open(root)
		if err == nil {
			return sdk, nil
		}
		tried = append(tried, err.Error())
	}
	if len(tried) == 0 {
		return nil, fmt.Errorf("%w: set DOTNET_ROOT, or put dotnet on PATH", ErrNotFound)
	}
	return nil, fmt.Errorf("%w: %s", ErrNotFound, strings.Join(tried, "; "))
}

func candidateRoots() []string {
	var roots []string
	if root := os.Getenv("DOTNET_ROOT"); root != "" {
		roots = append(roots, root)
	}
	if host, err := exec.LookPath("dotnet"); err == nil {
		// Packages install a link in bin/ to the host in the SDK's own folder.
		if host, err = filepath.EvalSymlinks(host); err == nil {
			roots = append(roots, filepath.Dir(host))
		}
	}
	return roots
}

func open(root string) (*SDK, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	host, err := exec.LookPath(filepath.Join(root, "dotnet"))
	if err != nil {
		return nil, fmt.Errorf("%s holds no dotnet executable", root)
	}
	tools, errTools := newest(filepath.Join(root, "sdk"))
	library, errLibrary := newest(filepath.Join(root, "shared", "Microsoft.NETCore.App"))
	pack, errPack := newest(filepath.Join(root, "packs", "Microsoft.NETCore.App.Ref"))
	if err := cmp.Or(errTools, errLibrary, errPack); err != nil {
		return nil, err
	}
	version := numbers(filepath.Base(pack))
	return &SDK{
		Root:           root,
		Version:        filepath.Base(tools),
		RuntimeVersion: filepath.Base(library),
		ClassLibrary:   library,
		host:           host,
		compiler:       filepath.Join(tools, "Roslyn", "bincore", "csc.dll"),
		references:     filepath.Join(pack, "ref", fmt.Sprintf("net%d.%d", version[0], version[1])),
	}, nil
}

// newest returns the subfolder of dir that is named for the highest version.
func newest(dir string) (string, error) {
	entries, _ := os.ReadDir(dir) // an unreadable folder holds no usable version either
	var best string
	for _, e := range entries {
		if v := numbers(e.Name()); v != nil && slices.Compare(v, numbers(best)) > 0 {
			best = e.Name()
		}
	}
	if best == "" {
		return "", fmt.Errorf("no version is installed in %s", dir)
	}
	return filepath.Join(dir, best), nil
}

// numbers orders versions such as 10.0.1 and 10.0.1-rc.2, a release after its previews.
// It returns nil for any other name.
func numbers(version string) []int {
	release, _, preview := strings.Cut(version, "-")
	var parts []int
	for part := range strings.SplitSeq(release, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		parts = append(parts, n)
	}
	switch {
	case len(parts) != 3:
		return nil
	case preview:
		return append(parts, 0)
	}
	return append(parts, 1)
}

// environment is ours without the variables that tune .NET, so that a user's shell cannot change
// what is compared.
func environment(extra ...string) []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "DOTNET_") || strings.HasPrefix(v, "COMPlus_")
	})
	env = append(env, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_EnableDiagnostics=0")
	return append(env, extra...)
}
