package child

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// isolate keeps the terminal's signals from the child, and has it killed if the lab is. A group of its own would not
// do: a Ctrl-Z just after the fork would stop it there, out of the reach of fg. In a new session the kernel drops that signal.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

// Tie has the child killed if the lab is, but leaves it the terminal.
func Tie(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// progress reads a process's processor time, and whether it sleeps, from proc_pid_stat(5). If it cannot, it says
// that it sleeps, so that all time counts.
func progress(pid int) (used time.Duration, waits bool) {
	const state, userTime, systemTime = 0, 11, 12 // among the fields after the name
	const tick = 10 * time.Millisecond
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat)[strings.LastIndexByte(string(stat), ')')+1:])
	if len(fields) <= systemTime {
		return 0, true
	}
	user, _ := strconv.Atoi(fields[userTime])
	system, _ := strconv.Atoi(fields[systemTime])
	return time.Duration(user+system) * tick, fields[state] != "R" && fields[state] != "T"
}
