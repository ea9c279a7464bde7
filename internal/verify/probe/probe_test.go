package probe

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/progress"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
	"ehlab/reprs"
)

func run(t *testing.T, encodings []eh.Encoding, passes ...pass.Pass) *results.Probes {
	t.Helper()
	return runWith(t, Options{Passes: passes, Encodings: encodings, Count: 25})
}

func runWith(t *testing.T, o Options) *results.Probes {
	t.Helper()
	nativetest.Need(t)
	o.Dir, o.Display = t.TempDir(), progress.New(io.Discard)
	matrix, err := Run(t.Context(), o)
	require.NoError(t, err)
	return matrix
}

func named(name string) pass.Pass {
	all := new(catalog.Catalog).Passes()
	return all[slices.Index(catalog.PassNames(all), name)]
}

func TestEachWitnessShowsItsOutcome(t *testing.T) {
	failing := 0
	for _, c := range run(t, reprs.All(), named("ssa-promote"), named("unroll")).Cells {
		if c.Changed == 0 || c.Untried > 0 || c.Loud+c.Silent > c.Changed || (c.Witness == nil) != (c.Outcome == results.ProbeRight) {
			t.Errorf("inconsistent: %+v", c)
		}
		if c.Witness == nil || !strings.HasSuffix(c.Witness.Name, ".ehir") {
			continue
		}
		failing++
		text, err := os.ReadFile(c.Witness.Name)
		require.NoError(t, err)
		setup := fuzz.Setup{Encoding: reprs.All()[slices.Index(catalog.Names(reprs.All()), c.Encoding)]}
		if strings.Contains(c.Witness.Command, "--skip "+fuzz.CloningPass) {
			setup.Skip = []string{fuzz.CloningPass}
		}
		control, errControl := fuzz.Judge(t.Context(), string(text), setup)
		setup.With = []pass.Pass{named(c.Pass)}
		verdict, err := fuzz.JudgeUnchecked(t.Context(), string(text), setup)
		if err != nil || errControl != nil || control.Failed() || outcomeOf(verdict) != c.Outcome {
			t.Errorf("%s under %s is %s, but its witness is %s, or fails without the pass:\n%s",
				c.Pass, c.Encoding, c.Outcome, outcomeOf(verdict), text)
		}
		if lines := strings.Count(string(text), "\n"); lines > 60 {
			t.Errorf("%s has %d lines", c.Witness.Name, lines)
		}
	}
	assert.NotZero(t, failing, "no cell fails")
}

func TestAPassThatDoesNothingChangesNothing(t *testing.T) {
	matrix := run(t, reprs.All()[:1], pass.Pass{Name: "idle", Run: func(*pass.Context, *ir.Func) {}})
	if c := matrix.Cells[0]; c.Outcome != results.ProbeRight || c.Changed != 0 || !matrix.Passes[0].PlugIn {
		t.Errorf("got %+v", matrix)
	}
}

// careless has the graph of another encoding, and none of its safeguards.
type careless struct{ eh.Encoding }

func (careless) Safeguards() []eh.Safeguard { return nil }

func TestAPassIsNotBlamedForAnUnsoundEncoding(t *testing.T) {
	harmless := pass.Pass{Name: "harmless", Run: func(_ *pass.Context, f *ir.Func) { pass.Constant(f, ir.I32, 12345) }}
	c := run(t, []eh.Encoding{careless{reprs.All()[0]}}, harmless).Cells[0]
	assert.Equal(t, results.ProbeRight, c.Outcome)
	assert.NotZero(t, c.Changed)
	assert.NotZero(t, c.Untried)
}

func TestOwnSafeguardsBecomeHazards(t *testing.T) {
	guarded := named("ssa-promote")
	promote := guarded.Run
	guarded.Name, guarded.Safeguards = "guarded", []pass.Safeguard{{Name: "no-regions", Rule: "hands off"}, {Name: "unused"}}
	guarded.Run = func(c *pass.Context, f *ir.Func) {
		if !c.Ask("no-regions", func() bool { return len(f.Regions) > 0 }) {
			promote(c, f)
		}
	}
	hazards := Hazards(run(t, reprs.All()[:1], guarded), []pass.Pass{guarded})
	if len(hazards) != 2 || hazards[0].Outcome != results.WrongOutput || hazards[0].Witness == nil ||
		hazards[0].Rule != "hands off" || hazards[1].Outcome != results.NotNeeded {
		t.Errorf("got %+v", hazards)
	}
}
