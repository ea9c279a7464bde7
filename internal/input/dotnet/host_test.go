package dotnet_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/measure/native/nativetest"
)

const endings = `
Console.Write($"{++State.Calls} {Console.ReadLine()} ");
using (var raw = Console.OpenStandardOutput()) raw.Write(File.ReadAllBytes("beside.txt"));
Console.Write(" end");
if (args[0] == "exit") Environment.Exit(4);
if (args[0] == "throw") throw new Exception();
Environment.ExitCode = 3;
static class State { public static int Calls; }
`

func TestHostKeepsAProgramsInputOutputAndStatus(t *testing.T) {
	nativetest.Need(t)
	t.Parallel()
	dir := t.TempDir()
	filetest.Write(t, filepath.Join(dir, "beside.txt"), "raw")
	program := dotnettest.Compile(t, filetest.Write(t, filepath.Join(dir, "endings.cs"), endings))
	host, err := dotnettest.SDK(t).NewHost(t.Context(), t.TempDir())
	require.NoError(t, err)
	for _, c := range []struct {
		ending  string
		warmUp  dotnet.WarmUp
		status  int
		isTimed bool
	}{
		{"return", dotnet.WarmLibraries, 3, true},
		{"return", dotnet.WarmTiers, 3, true},
		{"throw", dotnet.WarmFramework, 134, true},
		{"exit", dotnet.NoWarmUp, 4, true},
		{"exit", dotnet.WarmFramework, 4, false},
	} {
		cmd, err := host.TimeCommand(t.Context(), dotnet.Timing{
			Assembly: program, Args: []string{c.ending}, Stdin: []byte("line\n"), Dir: dir, WarmUp: c.warmUp,
		})
		require.NoError(t, err)
		out, _ := cmd.Output() // the status is checked below
		elapsed, err := host.Elapsed()
		if !c.isTimed {
			assert.ErrorIs(t, err, dotnet.ErrExitsEarly, c)
		} else if string(out) != "1 line raw end" || cmd.ProcessState.ExitCode() != c.status || err != nil || elapsed <= 0 {
			t.Errorf("%+v: printed %q, with %v and the time %v (%v)", c, out, cmd.ProcessState, elapsed, err)
		}
	}
}
