package fuzz

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ehlab/internal/input/witness"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

var (
	update = flag.Bool("update", false, "replace each witness that no longer shows its fault with a new one from the fuzzer")
	every  = flag.Bool("every", false, "reduce the fault of every safeguard under every encoding")
)

func needNative(t *testing.T) {
	t.Helper()
	if !pipeline.CanRunNative {
		t.Skip("native code needs linux/amd64")
	}
}

func without(e eh.Encoding, safeguards ...eh.Safeguard) Setup {
	return Setup{Encoding: e, Without: safeguards, Skip: []string{CloningPass}}
}

func mustJudge(t *testing.T, text string, s Setup) Verdict {
	t.Helper()
	v, err := Judge(t.Context(), text, s)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// eachProtection runs test on everything that keeps an encoding from wrong output.
func eachProtection(t *testing.T, test func(*testing.T, eh.Encoding, eh.Safeguard)) {
	for _, e := range reprs.All() {
		for _, s := range slices.Concat(eh.Declared(e), eh.PipelineHazards()) {
			if s != eh.FalseLoops {
				t.Run(e.Name()+"/"+string(s), func(t *testing.T) { test(t, e, s) })
			}
		}
	}
}

func TestWitnesses(t *testing.T) {
	needNative(t)
	eachProtection(t, func(t *testing.T, e eh.Encoding, s eh.Safeguard) {
		name, text, ok := witness.Find(e.Name(), s)
		if *update && (!ok || !mustJudge(t, text, without(e, s)).WrongOutput()) {
			name, text = newWitness(t, e, s)
		} else if !ok {
			t.Fatal("has no witness; run this test with -update")
		}
		if v := mustJudge(t, text, without(e)); v.Failed() {
			_, actual := v.Describe()
			t.Errorf("%s fails with the safeguard on: %s", name, actual)
		}
		if !mustJudge(t, text, without(e, s)).WrongOutput() {
			t.Errorf("%s is right with the safeguard off; if the compiler has changed, run this test with -update", name)
		}
		if lines := strings.Count(text, "\n"); lines > shortLines {
			t.Errorf("%s has %d lines", name, lines)
		}
	})
}

// newWitness saves the shortest of a few new failures, as the encoding's own witness.
func newWitness(t *testing.T, e eh.Encoding, s eh.Safeguard) (name, text string) {
	result, err := Run(t.Context(), Options{
		Seed: 1, Time: time.Minute, MaxFailures: 5, Plain: true, WrongOutputOnly: true,
		Encodings: []eh.Encoding{e}, Setup: Setup{Without: []eh.Safeguard{s}, Skip: []string{CloningPass}},
	})
	if err != nil {
		t.Fatal(err)
	}
	name = string(s) + "." + e.Name() + ".ehir"
	for _, f := range result.Failures {
		// What a program finds in a slot that it never wrote differs from run to run.
		_, again := mustJudge(t, f.Text, without(e, s)).Describe()
		if again == f.Actual && (text == "" || len(f.Text) < len(text)) {
			text = strings.ReplaceAll(f.Text, f.Name, name)
		}
	}
	if text == "" {
		t.Fatal("the fuzzer finds no wrong output that repeats")
	}
	if err := os.WriteFile(filepath.Join("../../input/witness/programs", name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return name, text
}

// A false loop cannot make code wrong, since handler-loops gives it the effects of its whole try.
func TestFalseLoopsMakeWorseCode(t *testing.T) {
	needNative(t)
	declaring := slices.DeleteFunc(reprs.All(), func(e eh.Encoding) bool { return !slices.Contains(e.Safeguards(), eh.FalseLoops) })
	if len(declaring) == 0 {
		t.Fatal("no encoding declares the safeguard")
	}
	for _, e := range declaring {
		_, text, _ := witness.Find(e.Name(), eh.FalseLoops)
		if mustJudge(t, text, without(e, eh.FalseLoops)).Failed() {
			t.Errorf("%s: wrong without the safeguard", e.Name())
		}
		if on, off := instructions(t, text, without(e)), instructions(t, text, without(e, eh.FalseLoops)); off <= on {
			t.Errorf("%s runs %d instructions with the safeguard and %d without", e.Name(), on, off)
		}
	}
}

func instructions(t *testing.T, text string, s Setup) int64 {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	p, err := load(text)
	must(err)
	b, err := p.Compile(pipeline.Options{Encoding: s.Encoding, Without: s.Without, Skip: s.Skip, Count: true})
	must(err)
	executable, err := b.Link(pipeline.LinkOptions{Measure: true})
	must(err)
	path := filepath.Join(t.TempDir(), "counted")
	must(os.WriteFile(path, executable, 0o700))
	reader, writer, err := os.Pipe()
	must(err)
	cmd := exec.CommandContext(t.Context(), path)
	cmd.ExtraFiles = []*os.File{writer}
	must(cmd.Run())
	must(writer.Close())
	report, err := io.ReadAll(reader)
	must(err)
	must(reader.Close())
	m, err := pipeline.ParseMeasurement(report)
	must(err)
	return m.Instructions
}
