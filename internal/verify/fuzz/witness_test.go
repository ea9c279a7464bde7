package fuzz

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/input/witness"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

var (
	update = flag.Bool("update", false, "replace each witness that no longer shows its fault with a new one from the fuzzer")
	every  = flag.Bool("every", false, "reduce the fault of every safeguard under every encoding")
)

func without(e eh.Encoding, safeguards ...eh.Safeguard) Setup {
	return Setup{Encoding: e, Without: safeguards, Skip: []string{CloningPass}}
}

func mustJudge(t *testing.T, text string, s Setup) Verdict {
	t.Helper()
	v, err := Judge(t.Context(), text, s)
	require.NoError(t, err)
	return v
}

// eachSafeguard runs test on everything that keeps an encoding from wrong output.
func eachSafeguard(t *testing.T, test func(*testing.T, eh.Encoding, eh.Safeguard)) {
	for _, e := range reprs.All() {
		for _, s := range slices.Concat(eh.Declared(e), eh.PipelineHazards()) {
			if s != eh.FalseLoops {
				t.Run(e.Name()+"/"+string(s), func(t *testing.T) { test(t, e, s) })
			}
		}
	}
}

func TestWitnesses(t *testing.T) {
	nativetest.Need(t)
	eachSafeguard(t, func(t *testing.T, e eh.Encoding, s eh.Safeguard) {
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
	require.NoError(t, err)
	name = string(s) + "." + e.Name() + ".ehir"
	for _, f := range result.Failures {
		// What a program finds in a slot that it never wrote differs from run to run.
		_, again := mustJudge(t, f.Text, without(e, s)).Describe()
		if again == f.Actual && (text == "" || len(f.Text) < len(text)) {
			text = strings.ReplaceAll(f.Text, f.Name, name)
		}
	}
	require.NotEmpty(t, text, "the fuzzer finds no wrong output that repeats")
	filetest.Write(t, filepath.Join("../../input/witness/programs", name), text)
	return name, text
}

// A false loop cannot make code wrong, since handler-loops gives it the effects of its whole try.
func TestFalseLoopsMakeWorseCode(t *testing.T) {
	nativetest.Need(t)
	declaring := slices.DeleteFunc(reprs.All(), func(e eh.Encoding) bool { return !slices.Contains(e.Safeguards(), eh.FalseLoops) })
	require.NotEmpty(t, declaring, "no encoding declares the safeguard")
	for _, e := range declaring {
		_, text, _ := witness.Find(e.Name(), eh.FalseLoops)
		if mustJudge(t, text, without(e, eh.FalseLoops)).Failed() {
			t.Errorf("%s: wrong without the safeguard", e.Name())
		}
		instructions := func(off ...eh.Safeguard) int64 {
			o := pipeline.Options{Encoding: e, Without: off, Skip: []string{CloningPass}, Count: true}
			return nativetest.Run(t, native.Runner{}, irtest.Compile(t, irtest.Load(t, text), o), 0).Instructions
		}
		assert.Greater(t, instructions(eh.FalseLoops), instructions(), e.Name())
	}
}
