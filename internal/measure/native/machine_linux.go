package native

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Cores lists those on which the lab may keep programs busy at once.
func Cores() []int {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(os.Getpid(), &allowed); err != nil {
		return []int{0}
	}
	var cores []int
	for core := 0; len(cores) < min(allowed.Count(), runtime.GOMAXPROCS(0)); core++ {
		if allowed.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores
}

// pin confines a process to a core. One that has already ended needs none.
func pin(pid, core int) error {
	var one unix.CPUSet
	one.Set(core)
	if err := unix.SchedSetaffinity(pid, &one); err != nil && !errors.Is(err, unix.ESRCH) {
		return fmt.Errorf("confining a program to core %d: %w", core, err)
	}
	return nil
}

// FreeMemory is how many more bytes the machine, and each control group that the lab is in, can give.
func FreeMemory() int64 {
	free := int64(math.MaxInt64)
	if kilobytes, found := figure("/proc/meminfo", "MemAvailable:"); found {
		free = kilobytes << 10
	}
	membership, _ := os.ReadFile("/proc/self/cgroup")
	_, group, _ := strings.Cut(string(membership), "0::")
	for group = path.Clean("/" + strings.TrimSpace(group)); ; group = path.Dir(group) {
		dir := path.Join("/sys/fs/cgroup", group)
		if limit, found := figure(dir+"/memory.max", ""); found {
			used, _ := figure(dir+"/memory.stat", "anon ")
			free = min(free, limit-used)
		}
		if group == "/" {
			return free
		}
	}
}

// figure reads the number that follows a label at the start of a line.
func figure(file, label string) (n int64, found bool) {
	text, _ := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		if rest, labelled := strings.CutPrefix(line, label); labelled {
			number, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			n, err := strconv.ParseInt(number, 10, 64)
			return n, err == nil
		}
	}
	return 0, false
}
