package results

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"ehlab/internal/spec"

	"golang.org/x/perf/benchfmt"
)

// WriteBench writes the run in Go's benchmark format. The benchmarks of times have
// a line for each sample; BenchmarkCode has one line of exact metrics. A peer appears as an encoding.
func WriteBench(w io.Writer, r *Results) error {
	for _, unit := range []string{"code-B", "table-B", "frame-B", "spills", "reloads", "memory-locals", "instructions", "frame-accesses"} {
		if _, err := fmt.Fprintf(w, "Unit %s assume=exact better=lower\n", unit); err != nil {
			return err
		}
	}
	b := benchWriter{out: benchfmt.NewWriter(w), machine: r.Machine}
	for _, workload := range r.Workloads {
		for _, c := range workload.Cells {
			if c.Status.Failed() {
				continue
			}
			b.times("Run", workload.Name, c.Arm, c.RunNs)
			b.times("RunSideBySide", workload.Name, c.Arm, c.SideBySideNs)
			b.times("Compile", workload.Name, c.Arm, c.CompileNs)
			b.line("Code", workload.Name, c.Arm, exactValues(c.Static, c.Dynamic)...)
		}
		for _, peer := range workload.Peers {
			if peer.Status == OK && len(r.Config.Variants) > 0 {
				b.times("Run", workload.Name, spec.Arm{Encoding: peer.Name, Variant: r.Config.Variants[0].Name}, peer.RunNs)
			}
		}
	}
	if r.Corpus != nil {
		for _, arm := range r.Corpus.Arms {
			b.times("CompileCorpus", "corpus", arm.Arm, arm.CompileNs)
		}
	}
	return b.err
}

func exactValues(s Static, d *Dynamic) []benchfmt.Value {
	values := []benchfmt.Value{
		{Value: float64(s.CodeBytes()), Unit: "code-B"},
		{Value: float64(s.TableBytes), Unit: "table-B"},
		{Value: float64(s.FrameBytes), Unit: "frame-B"},
		{Value: float64(s.Spills), Unit: "spills"},
		{Value: float64(s.Reloads), Unit: "reloads"},
		{Value: float64(s.MemoryLocals), Unit: "memory-locals"},
	}
	if d == nil {
		return values
	}
	return append(values,
		benchfmt.Value{Value: float64(d.Instructions), Unit: "instructions"},
		benchfmt.Value{Value: float64(d.FrameLoads + d.FrameStores), Unit: "frame-accesses"})
}

type benchWriter struct {
	out     *benchfmt.Writer
	machine Machine
	err     error
}

func (b *benchWriter) times(benchmark, workload string, arm spec.Arm, samples []float64) {
	for _, ns := range samples {
		b.line(benchmark, workload, arm, benchfmt.Value{Value: ns, Unit: "ns/op"})
	}
}

func (b *benchWriter) line(benchmark, workload string, arm spec.Arm, values ...benchfmt.Value) {
	if b.err != nil {
		return
	}
	name := fmt.Sprintf("%s/workload=%s/encoding=%s/variant=%s",
		benchmark, benchValue(workload), benchValue(arm.Encoding), benchValue(arm.Variant))
	setting := func(key, value string) benchfmt.Config {
		return benchfmt.Config{Key: key, Value: []byte(cmp.Or(strings.Join(strings.Fields(value), " "), "unknown")), File: true}
	}
	b.err = b.out.Write(&benchfmt.Result{
		Config: []benchfmt.Config{setting("goos", b.machine.OS), setting("goarch", b.machine.Arch), setting("cpu", b.machine.CPU)},
		Name:   benchfmt.Name(name), Iters: 1, Values: values,
	})
}

// benchValue percent-escapes what would end a key's value: a space, a slash, and a final
// "-digits", which the format reads as GOMAXPROCS.
func benchValue(s string) string {
	stem := strings.TrimRight(s, "0123456789")
	var escaped strings.Builder
	for i, c := range s {
		procsDash := c == '-' && i == len(stem)-1 && len(stem) < len(s)
		if c != '/' && c != '%' && !procsDash && !unicode.IsSpace(c) && !unicode.IsControl(c) {
			escaped.WriteRune(c)
			continue
		}
		for _, octet := range []byte(string(c)) {
			fmt.Fprintf(&escaped, "%%%02X", octet)
		}
	}
	return escaped.String()
}
