package scratch

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const parentVariable = "SCRATCH_TEST_PARENT"

func mustNew(t *testing.T, parent string) *Folder {
	t.Helper()
	f, err := New(parent, "t-")
	require.NoError(t, err)
	t.Cleanup(f.Remove)
	return f
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestOnlyTheFolderOfAKilledProcessIsCleared(t *testing.T) {
	if parent := os.Getenv(parentVariable); parent != "" {
		fmt.Println(mustNew(t, parent).Path)
		_, _ = os.Stdin.Read(make([]byte, 1))
		return
	}
	parent := t.TempDir()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), parentVariable+"="+parent)
	_, _ = child.StdinPipe() // it waits on this
	out, _ := child.StdoutPipe()
	require.NoError(t, child.Start())
	lines := bufio.NewScanner(out)
	lines.Scan()
	childs := lines.Text()

	users := filepath.Join(parent, "t-mine")
	held, kept := mustNew(t, parent), mustNew(t, parent)
	if err := os.Mkdir(users, 0o777); err != nil || kept.Keep() != nil || !exists(childs) {
		t.Fatalf("%v; the folder of a running process exists: %v", err, exists(childs))
	}
	_ = child.Process.Kill()
	_ = child.Wait()

	mustNew(t, parent)
	for path, want := range map[string]bool{childs: false, held.Path: true, kept.Path: true, users: true} {
		assert.Equal(t, want, exists(path), path)
	}
}
