package child

import (
	"os/exec"
	"syscall"
)

// isolate keeps a Ctrl-C from reaching the child, where it would look like a crash, and has the
// child killed if the lab is.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// Tie has the child killed if the lab is, but leaves it the terminal.
func Tie(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
