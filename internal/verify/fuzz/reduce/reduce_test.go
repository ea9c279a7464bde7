package reduce_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/verify/fuzz/gen"
	"ehlab/internal/verify/fuzz/reduce"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// entering is interested in programs that run to their end, and enter a handler of its kind on the way.
type entering ir.ScopeKind

func (entering) Parse(text string) (*ir.Module, error) {
	return ir.Parse("candidate", []byte(text), pipeline.Prelude())
}

func (entering) Observe(*ir.Module) map[*ir.Value][2]int64 { return nil }

func (kind entering) Interesting(m *ir.Module) (entered bool) {
	p, err := pipeline.NewProgram(m)
	if err != nil {
		return false
	}
	_, err = p.Interpret(context.Background(), pipeline.InterpretOptions{MaxSteps: 200_000, Visit: func(b *ir.Block) {
		entered = entered || b.IsPad() && b.Scope.Kind == ir.ScopeKind(kind)
	}})
	return entered && err == nil
}

func TestReducesToTheRegionThatMatters(t *testing.T) {
	for _, kind := range []ir.ScopeKind{ir.ScopeFilter, ir.ScopeFinally, ir.ScopeFault} {
		oracle := entering(kind)
		interesting := func(text string) bool {
			m, err := oracle.Parse(text)
			return err == nil && oracle.Interesting(m)
		}
		var programs []string
		for seed := range uint64(10) {
			programs = append(programs, new(gen.Profile).Generate(seed).Text)
		}
		text := reduce.Reduce(t.Context(), programs[slices.IndexFunc(programs, interesting)], oracle)
		if !interesting(text) || strings.Count(text, "guard") != 1 || strings.Count(text, "\n") > 20 {
			t.Errorf("%v: reduced to\n%s", kind, text)
		}
	}
}

func TestCancellationKeepsTheProgram(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	text := new(gen.Profile).Generate(1).Text
	assert.Equal(t, text, reduce.Reduce(ctx, text, entering(ir.ScopeCatch)), "changed the program after its time had ended")
}
