package hazards

import (
	"io"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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
	require.NoError(t, err)
	require.Empty(t, found.Miscompiles)
	n := len(s.Encodings)
	require.Len(t, found.Cells, n*len(eh.Safeguards()))
	require.Len(t, found.Pipeline, n*len(eh.PipelineHazards()))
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
	require.NoError(t, c.study.compute(t.Context(), []*cell{c}), c.Hazard)
	assert.Equal(t, results.WrongOutput, c.Outcome, c.Hazard)
	assert.NotEmpty(t, c.Witness.Text, c.Hazard)
}
