package reprs_test

import (
	"testing"

	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

// An encoding that says nothing is taken at its worst, which none of ours deserves.
func TestEachEncodingStatesItsEffects(t *testing.T) {
	for _, e := range reprs.All() {
		if _, ok := e.(eh.Describer); !ok {
			t.Errorf("%s is no eh.Describer", e.Name())
		}
	}
}
