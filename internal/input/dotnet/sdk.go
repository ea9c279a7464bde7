// Package dotnet drives an installed .NET SDK: it compiles C#, runs assemblies on .NET and finds the
// class library. It calls the compiler directly, so only a project file needs MSBuild.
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

	"golang.org/x/mod/semver"
)

// ErrNotFound is wrapped by the error that Find returns when no usable SDK is installed.
var ErrNotFound = errors.New("no .NET SDK found")

// release is the .NET that the lab is written for: its core library has that one's members and messages.
const release = "v10.0"

// An SDK is one installation of .NET. Where it holds several versions, the newest SDK of the lab's
// release is used, or else the newest later one, with the runtime of the same release.
type SDK struct {
	Root           string // the folder that it is installed in
	Version        string // of the SDK, such as 10.0.401
	RuntimeVersion string // of the shared framework, such as 10.0.12
	ClassLibrary   string // the folder of the shared framework's assemblies

	host       string // the dotnet executable
	compiler   string // csc.dll
	references string // the folder of reference assemblies
	major      int    // of the release, such as 10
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
	version, err := chooseSDK(filepath.Join(root, "sdk"))
	if err != nil {
		return nil, err
	}
	own := semver.MajorMinor(version)
	library, errLibrary := newest(filepath.Join(root, "shared", "Microsoft.NETCore.App"), own)
	pack, errPack := newest(filepath.Join(root, "packs", "Microsoft.NETCore.App.Ref"), own)
	major, errMajor := strconv.Atoi(semver.Major(version)[1:])
	if err := cmp.Or(errLibrary, errPack, errMajor); err != nil {
		return nil, err
	}
	return &SDK{
		Root:           root,
		Version:        version[1:],
		RuntimeVersion: filepath.Base(library),
		ClassLibrary:   library,
		host:           host,
		compiler:       filepath.Join(root, "sdk", version[1:], "Roslyn", "bincore", "csc.dll"),
		references:     filepath.Join(pack, "ref", "net"+own[1:]),
		major:          major,
	}, nil
}

// versions lists the versions that subfolders of dir are named for, newest first, each after a "v".
func versions(dir string) []string {
	entries, _ := os.ReadDir(dir) // an unreadable folder holds no usable version either
	var found []string
	for _, e := range entries {
		if version := "v" + e.Name(); semver.IsValid(version) {
			found = append(found, version)
		}
	}
	semver.Sort(found)
	slices.Reverse(found)
	return found
}

func chooseSDK(dir string) (string, error) {
	if ours, err := newest(dir, release); err == nil {
		return "v" + filepath.Base(ours), nil
	}
	installed := versions(dir)
	switch {
	case len(installed) == 0:
		return "", fmt.Errorf("no version is installed in %s", dir)
	case semver.Compare(installed[0], release) < 0:
		return "", fmt.Errorf("the newest in %s is %s, but the lab needs %s or later", dir, installed[0][1:], release[1:])
	}
	return installed[0], nil
}

// newest returns the subfolder of dir that holds the newest version of a release, such as "v10.0".
func newest(dir, release string) (string, error) {
	for _, version := range versions(dir) {
		if semver.MajorMinor(version) == release {
			return filepath.Join(dir, version[1:]), nil
		}
	}
	return "", fmt.Errorf("no version %s is installed in %s", release[1:], dir)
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
