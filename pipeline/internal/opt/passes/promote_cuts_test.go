package passes

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

func promoted(p *Promoter, source *ir.Func, e eh.Encoding) string {
	f := source.Clone()
	var c unit.Context
	c.Begin(f, unit.Settings{Encoding: e, Ledger: eh.NewLedger(e, nil, false), Count: func(string, int) {}})
	for _, pass := range []func(*unit.Context, *ir.Func){Prepare, Encode, p.Run, new(DeadCode).Run} {
		c.Turn(unit.Nobody, pass)
	}
	return renumbered(f.String())
}

// renumbered names values in the order of their first mention. The plain walk may make a phi that nothing uses.
func renumbered(text string) string {
	names := map[string]string{}
	return regexp.MustCompile(`%v\d+`).ReplaceAllStringFunc(text, func(name string) string {
		if names[name] == "" {
			names[name] = fmt.Sprint("%", len(names))
		}
		return names[name]
	})
}

func TestCutsChangeNoResult(t *testing.T) {
	fast, plain := new(Promoter), &Promoter{cuts: cuts{neverCuts: true}}
	large := 0
	for seed := range uint64(12) {
		m, err := ir.Parse("generated", []byte(new(gen.Profile).Generate(seed).Text), runtime.Prelude())
		require.NoError(t, err)
		for _, f := range m.Funcs {
			if f.Dialects || f.IsExternal() {
				continue
			}
			for _, e := range reprs.All() {
				require.Equal(t, promoted(plain, f, e), promoted(fast, f, e), "seed %d, %s", seed, e.Name())
				if len(f.Blocks) > 2*minSkipped {
					large++
				}
			}
		}
	}
	if large < 50 {
		t.Errorf("only %d functions were large enough to have cuts", large)
	}
}
