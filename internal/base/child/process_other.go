//go:build !linux

package child

import (
	"os/exec"
	"time"
)

// isolate has nothing to do where no native code runs.
func isolate(*exec.Cmd) {}

// Tie has nothing to do either.
func Tie(*exec.Cmd) {}

func progress(int) (used time.Duration, waits bool) { return 0, true }
