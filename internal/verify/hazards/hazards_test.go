package hazards

import (
	"io"
	"slices"
	"testing"
	"time"

	"ehlab/internal/base/child"
	"ehlab/internal/base/progress"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/internal/results"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

func study(t *testing.T) Study {
	nativetest.Need(t)
	runner := native.Runner{Scratch: t.TempDir(), Limits: child.Limits{Time: time.Minute, OutputBytes: 1 << 20}}
	return Study{Encodings: reprs.All(), Seed: 1, Runner: runner, Display: progress.New(io.Discard)}
}

func TestEncodingsNeedExactlyWhatTheyDeclare(t *testing.T) {
	s := study(t)
	found, err := s.Run(t.Context())
	if err != nil || len(found.Miscompiles) > 0 {
		t.Fatalf("got %+v, %v", found, err)
	}
	if n := len(s.Encodings); len(found.Cells) != n*len(eh.Safeguards()) || len(found.Pipeline) != n*len(eh.PipelineHazards()) {
		t.Fatalf("got %d and %d cells, want one for each encoding and safeguard", len(found.Cells), len(found.Pipeline))
	}
	for i, h := range slices.Concat(found.Cells, found.Pipeline) {
		declared := slices.Contains(slices.Concat(eh.Declared(s.Encodings[i%len(s.Encodings)]), eh.PipelineHazards()),
			eh.Safeguard(h.Safeguard))
		want := results.NotNeeded
		if declared && h.Safeguard == string(eh.FalseLoops) {
			want = results.WorseCode
		} else if declared {
			want = results.WrongOutput
		}
		if h.Outcome != want || h.Rule == "" || declared && h.Witness.Expected == h.Witness.Actual {
			t.Errorf("%s without %s: %s with %+v, want %s", h.Encoding, h.Safeguard, h.Outcome, h.Witness, want)
		}
	}
}

func TestFuzzingDecidesACellWithoutAWitness(t *testing.T) {
	c := newCell(study(t), reprs.All()[0], eh.HandlerLocals)
	c.witnesses = nil
	if err := c.study.compute(t.Context(), []*cell{c}); err != nil || c.Outcome != results.WrongOutput || c.Witness.Text == "" {
		t.Errorf("got %+v, %v", c.Hazard, err)
	}
}
