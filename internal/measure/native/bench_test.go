package native_test

import (
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
)

func BenchmarkBinaryTrees(b *testing.B) { race(b, "testdata/binary_trees.cs", "20") }

func BenchmarkThrows(b *testing.B) { race(b, "testdata/throws.cs", "1000000") }

// race runs a program in turn natively and under .NET's optimizing JIT, and compares the processor
// time of the whole processes.
func race(b *testing.B, source, argument string) {
	assembly, program := compileCSharp(b, source)
	path := nativetest.Link(b, compile(b, program), pipeline.LinkOptions{})
	var ours, theirs time.Duration
	for b.Loop() {
		got := timed(b, exec.Command(path, argument), &ours)
		peer := must(dotnettest.SDK(b).Command(b.Context(), b.TempDir(), dotnet.Optimizing, assembly, argument))(b)
		require.Equal(b, timed(b, peer, &theirs), got)
	}
	b.ReportMetric(ours.Seconds()/float64(b.N), "ours-s")
	b.ReportMetric(theirs.Seconds()/float64(b.N), "dotnet-s")
	b.ReportMetric(ours.Seconds()/theirs.Seconds(), "ours/dotnet")
}

func timed(b *testing.B, cmd *exec.Cmd, total *time.Duration) string {
	output := must(cmd.Output())(b)
	*total += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return string(output)
}
