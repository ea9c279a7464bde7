package cli

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/results"
	"ehlab/internal/results/rundir"
)

func TestAWitnessIsNamedWhereItWillBePublished(t *testing.T) {
	out := t.TempDir()
	folder, err := rundir.Create(out)
	require.NoError(t, err)
	drafted := filepath.Join(folder.Draft, witnessDir, "sink.ehir")
	matrix := func() *results.Probes {
		return &results.Probes{Cells: []results.ProbeCell{{Witness: &results.Witness{Name: drafted, Command: "eh-lab exec " + drafted}}}}
	}
	r := &results.Results{Probes: matrix(), BlindProbes: matrix()}
	undraft(folder, r)
	published := filepath.Join(out, witnessDir, "sink.ehir")
	for _, m := range []*results.Probes{r.Probes, r.BlindProbes} {
		assert.Equal(t, results.Witness{Name: published, Command: "eh-lab exec " + published}, *m.Cells[0].Witness)
	}
}
