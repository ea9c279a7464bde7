package native_test

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
)

var (
	memoryText = flag.String("text", "../../../docs/method.md", "the file whose start BenchmarkMemory searches")
	onlySSE2   = flag.Bool("sse2", false, "run BenchmarkMemory with AVX2 switched off, for us and for .NET")
)

// turn is about how much processor time one side gets before the next.
const turn = 10 * time.Millisecond

// BenchmarkMemory races each operation of testdata/memory.cs against two .NETs: the optimizing JIT, which compiles
// the library too, and the tiered one. The ratio is the median of the turns', against whichever is quicker.
func BenchmarkMemory(b *testing.B) {
	const source = "testdata/memory.cs"
	sdk := dotnettest.SDK(b)
	assembly, program := compileCSharp(b, source)
	path := nativetest.Link(b, compile(b, program), pipeline.LinkOptions{OnlySSE2: *onlySSE2})
	ours := startOperations(b, exec.CommandContext(b.Context(), path, *memoryText))
	var peers []*operations
	for _, jit := range []dotnet.JIT{dotnet.OptimizingAll, dotnet.Tiered} {
		cmd := must(sdk.Command(b.Context(), b.TempDir(), jit, assembly, *memoryText))(b)
		if *onlySSE2 {
			cmd.Env = append(cmd.Env, "DOTNET_EnableAVX=0")
		}
		peers = append(peers, startOperations(b, cmd))
	}
	for _, name := range ours.names {
		b.Run(name, func(b *testing.B) { raceOperation(b, name, ours, peers) })
	}
}

func raceOperation(b *testing.B, name string, ours *operations, peers []*operations) {
	for _, peer := range peers {
		peer.warm(b, name)
	}
	times := 1
	for _, spent := ours.do(b, name, times); spent < turn; _, spent = ours.do(b, name, times) {
		times *= 2
	}
	var ourTimes []float64
	ratios := make([][]float64, len(peers))
	for b.Loop() {
		got, ourTime := ours.do(b, name, times)
		ourTimes = append(ourTimes, float64(ourTime)/float64(times))
		for i, peer := range peers {
			want, theirTime := peer.do(b, name, times)
			require.Equal(b, want, got)
			ratios[i] = append(ratios[i], float64(ourTime)/float64(theirTime))
		}
	}
	b.ReportMetric(median(ourTimes), "ns/op")
	b.ReportMetric(max(median(ratios[0]), median(ratios[1])), "ours/dotnet")
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

// operations is a running testdata/memory.cs.
type operations struct {
	names   []string
	orders  io.Writer
	answers *bufio.Reader
	clock   int32
}

func startOperations(b *testing.B, cmd *exec.Cmd) *operations {
	o := &operations{orders: must(cmd.StdinPipe())(b), answers: bufio.NewReader(must(cmd.StdoutPipe())(b))}
	cmd.Stderr = os.Stderr
	require.NoError(b, cmd.Start())
	b.Cleanup(func() { _ = cmd.Wait() }) // the benchmark's context has killed it
	o.names = strings.Fields(must(o.answers.ReadString('\n'))(b))
	o.clock = ^int32(cmd.Process.Pid)<<3 | 2 // what clock_getcpuclockid gives
	return o
}

// warm lets tiered compilation count the calls, profile them and compile again. It waits 100 ms before it starts.
func (o *operations) warm(b *testing.B, name string) {
	for range 4 {
		o.do(b, name, 100)
		time.Sleep(150 * time.Millisecond)
	}
}

func (o *operations) do(b *testing.B, name string, times int) (sum string, spent time.Duration) {
	before := o.processorTime(b)
	must(fmt.Fprintln(o.orders, name, times))(b)
	sum = must(o.answers.ReadString('\n'))(b)
	time.Sleep(time.Millisecond) // the kernel brings its clock up to date when it waits again
	return sum, o.processorTime(b) - before
}

func (o *operations) processorTime(b *testing.B) time.Duration {
	var now unix.Timespec
	require.NoError(b, unix.ClockGettime(o.clock, &now))
	return time.Duration(now.Nano())
}
