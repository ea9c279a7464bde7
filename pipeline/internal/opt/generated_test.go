package opt_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt"
	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

var programs = flag.Int("programs", 8, "how many generated programs to optimize")

func newOptimizer(e eh.Encoding, program *facts.Program, without ...eh.Safeguard) *opt.Optimizer {
	o := new(opt.Optimizer)
	o.Settings = unit.Settings{Encoding: e, Ledger: eh.NewLedger(e, without, false), Program: program, Count: func(string, int) {}}
	return o
}

// optimize runs passes on a copy of source, and verifies it after each.
func optimize(t testing.TB, c *opt.Optimizer, source *ir.Func, passes []opt.Pass) *ir.Func {
	t.Helper()
	f := source.Clone()
	c.Begin(f, c.Settings)
	for _, pass := range passes {
		runVerified(t, c, f, pass)
	}
	return f
}

func runVerified(t testing.TB, c *opt.Optimizer, f *ir.Func, pass opt.Pass) {
	t.Helper()
	c.Ledger.Enter(pass.Name)
	c.Run(pass)
	err := ir.Verify(f)
	if err == nil && f.Encoded && pass.Name != "prepare" {
		err = c.Encoding.Verify(f)
	}
	require.NoError(t, err, "%s, after %s", c.Encoding.Name(), pass.Name)
}

// Any subset of the passes keeps the IR valid, and gives the same code however regions are kept.
func TestGeneratedPrograms(t *testing.T) {
	for seed := range uint64(*programs) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := irtest.Parse(t, new(gen.Profile).Generate(seed).Text)
			program, random := facts.Study(m), rand.New(rand.NewPCG(seed, 0))
			var passes []opt.Pass
			for _, pass := range opt.Passes() {
				if pass.Required || seed%2 == 0 || pass.Name != "clone-finally" && random.IntN(8) > 0 {
					passes = append(passes, pass)
				}
			}
			for _, e := range reprs.All() {
				stored, recomputed := newOptimizer(e, program), newOptimizer(e, program)
				recomputed.RecomputeRegions = true
				for _, f := range m.Funcs {
					require.Equal(t, optimize(t, recomputed, f, passes).String(), optimize(t, stored, f, passes).String(), e.Name())
				}
			}
		})
	}
}
