package experiment

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

const unstamped = "(devel)"

// Version is what the go command stamped on this build, which ends in the commit.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return unstamped
}

// recordedVersion asks git where `go run` has stamped nothing. That has just built the sources, so their commit is the lab's.
func recordedVersion() string {
	executable, _ := os.Executable()
	_, source, _, _ := runtime.Caller(0)
	if Version() != unstamped || !strings.Contains(executable, "go-build") {
		return Version()
	}
	commit, err := exec.Command("git", "-C", filepath.Dir(source), "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*").Output()
	if err != nil {
		return unstamped
	}
	return strings.TrimSpace(string(commit))
}
