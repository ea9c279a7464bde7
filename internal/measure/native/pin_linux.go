package native

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// pin confines a process to the first of the cores that the lab may use.
func pin(pid int) error {
	var allowed, one unix.CPUSet
	if err := unix.SchedGetaffinity(os.Getpid(), &allowed); err != nil {
		return fmt.Errorf("finding a core to share: %w", err)
	}
	core := 0
	for !allowed.IsSet(core) {
		core++
	}
	one.Set(core)
	if err := unix.SchedSetaffinity(pid, &one); err != nil {
		return fmt.Errorf("confining a program to core %d: %w", core, err)
	}
	return nil
}
