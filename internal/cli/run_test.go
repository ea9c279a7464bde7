package cli

import (
	"path/filepath"
	"testing"

	"ehlab/internal/results"
	"ehlab/internal/results/rundir"
)

func TestAWitnessIsNamedWhereItWillBePublished(t *testing.T) {
	out := t.TempDir()
	folder, err := rundir.Create(out)
	if err != nil {
		t.Fatal(err)
	}
	drafted := filepath.Join(folder.Draft, witnessDir, "sink.ehir")
	witness := &results.Witness{Name: drafted, Command: "eh-lab exec " + drafted}

	undraft(folder, &results.Results{Probes: &results.Probes{Cells: []results.ProbeCell{{Witness: witness}}}})

	want := filepath.Join(out, witnessDir, "sink.ehir")
	if witness.Name != want || witness.Command != "eh-lab exec "+want {
		t.Errorf("the witness is %s, run by %q; want %s", witness.Name, witness.Command, want)
	}
}
