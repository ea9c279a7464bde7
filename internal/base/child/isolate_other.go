//go:build !linux

package child

import "os/exec"

// isolate has nothing to do where no native code runs.
func isolate(*exec.Cmd) {}

// Tie has nothing to do either.
func Tie(*exec.Cmd) {}
