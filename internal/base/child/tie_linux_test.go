package child

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The test runs itself as a parent, and kills that. The child holds their common pipe open for as long as it lives.
func TestTiedChildDiesWithItsParent(t *testing.T) {
	const role = "EHLAB_TEST_PARENT"
	if os.Getenv(role) != "" {
		cmd := exec.Command("sh", "-c", "echo started; exec sleep 30")
		cmd.Stdout = os.Stdout
		Tie(cmd)
		t.Fatal(cmd.Run())
	}
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), role+"=1")
	pipe, err := parent.StdoutPipe()
	if err == nil {
		err = parent.Start()
	}
	require.NoError(t, err)
	line, _ := bufio.NewReader(pipe).ReadString('\n')
	_ = parent.Process.Kill()
	killed := time.Now()
	_, _ = io.Copy(io.Discard, pipe)
	_ = parent.Wait()
	if line != "started\n" || time.Since(killed) > 20*time.Second {
		t.Errorf("the child printed %q, and lived on for %v", line, time.Since(killed))
	}
}
