package child

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const suspendedVariable = "EH_LAB_TEST_IS_SUSPENDED"

// The test starts itself as a lab that runs many short programs, and suspends that for longer than their limit.
func TestSuspendingTheLabIsNoTimeout(t *testing.T) {
	const limit = 400 * time.Millisecond
	if os.Getenv(suspendedVariable) != "" {
		fmt.Println("started")
		for range 30 {
			// It prints more than a pipe holds, so it cannot end while the lab is stopped.
			got, err := Run(t.Context(), exec.Command("head", "-c", "300000", "/dev/zero"), Limits{limit, 1 << 20})
			require.NoError(t, err, got.Detail)
			require.Equal(t, Exited, got.Ending, got.Detail)
			require.Equal(t, 300000, len(got.Stdout), got.Detail)
		}
		return
	}
	lab := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	lab.Env, lab.SysProcAttr = append(os.Environ(), suspendedVariable+"=1"), &syscall.SysProcAttr{Setpgid: true}
	output, err := lab.StdoutPipe()
	require.NoError(t, err, "cannot start the lab")
	require.NoError(t, lab.Start(), "cannot start the lab")
	lines := bufio.NewScanner(output)
	lines.Scan()
	for range 3 {
		time.Sleep(3 * time.Millisecond)
		_ = syscall.Kill(-lab.Process.Pid, syscall.SIGTSTP) // it may have ended
		time.Sleep(limit + limit/4)
		_ = syscall.Kill(-lab.Process.Pid, syscall.SIGCONT)
	}
	for lines.Scan() {
		t.Log(lines.Text())
	}
	assert.NoError(t, lab.Wait())
}

func TestAStoppedProgramIsNotCharged(t *testing.T) {
	const limit = 300 * time.Millisecond
	got, err := RunAndTell(t.Context(), exec.Command("sh", "-c", "kill -STOP $$; echo on"), Limits{limit, 8}, func(pid int) {
		time.AfterFunc(3*limit, func() { _ = syscall.Kill(pid, syscall.SIGCONT) })
	})
	require.NoError(t, err)
	assert.Equal(t, "on\n", got.Stdout)
}
