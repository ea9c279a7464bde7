package cost

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

func TestOnlyWorkThatNoEncodingTouchesIsTimedOnce(t *testing.T) {
	plain, charged, guarded := &ir.Func{Name: "plain"}, &ir.Func{Name: "charged"}, &ir.Func{Name: "guarded"}
	common := &Common{Funcs: map[*ir.Func]bool{plain: true, charged: true}}
	compiles := map[*ir.Func]int{}
	var field Field
	for series := range 3 {
		compile := func(f *ir.Func, _ pipeline.Options) (*pipeline.Func, error) {
			compiles[f]++
			if f == charged && series == 2 {
				return &pipeline.Func{Charges: []eh.Charge{{Safeguard: eh.FalseLoops}}}, nil
			}
			return &pipeline.Func{}, nil
		}
		field = append(field, &Series{Funcs: []*ir.Func{plain, charged, guarded}, Compile: compile, Compiler: series, Common: common,
			Options: pipeline.Options{Encoding: reprs.All()[series]}})
	}
	order, quiet := rand.New(rand.NewPCG(1, 1)), BeginQuiet()
	defer quiet.End()
	require.NoError(t, field.Profile(t.Context(), order, quiet))
	clear(compiles)
	for _, s := range field {
		s.bests = nil // so that no turn is taken again
	}
	require.NoError(t, field.Sample(t.Context(), order, quiet))
	assert.Equal(t, 1, compiles[plain])
	assert.Equal(t, 3, compiles[charged])
	assert.Equal(t, 3, compiles[guarded])
}

// A compile that came soon after another of the same function would be timed by how alike the two compilers are.
func TestNoFunctionIsCompiledAgainWhileTheProcessorRemembersIt(t *testing.T) {
	const functions, values, compilers = 120, 100, 3
	var funcs, compiled []*ir.Func
	for range functions {
		f := &ir.Func{}
		b := f.NewBlock(nil)
		for i := range values {
			b.Add(ir.OpConst, ir.I64).Imm = int64(i)
		}
		funcs = append(funcs, f)
	}
	var field Field
	for compiler := range compilers {
		field = append(field, &Series{Funcs: funcs, Compiler: compiler, Compile: func(f *ir.Func, _ pipeline.Options) (*pipeline.Func, error) {
			compiled = append(compiled, f)
			return &pipeline.Func{}, nil
		}})
	}
	quiet := BeginQuiet()
	defer quiet.End()
	require.NoError(t, field.Sample(t.Context(), rand.New(rand.NewPCG(1, 1)), quiet))
	require.Len(t, compiled, functions*compilers)
	last := map[*ir.Func]int{}
	for at, f := range compiled {
		if before, again := last[f]; again && (at-before)*values < batchValues {
			t.Fatalf("a function is compiled again after %d others", at-before-1)
		}
		last[f] = at
	}
}

func TestTheWarmUpCanFillATurn(t *testing.T) {
	values := 0
	for _, f := range warmUpFuncs() {
		values += f.NumValues()
	}
	if values < leastTurnValues {
		t.Errorf("its functions have %d values, and a turn needs %d", values, leastTurnValues)
	}
}

func TestOnlyADisturbedTurnIsTakenAgain(t *testing.T) {
	f := &ir.Func{}
	field := Field{{}, {}, {}}
	field.startBests()
	turns := []turn{{{f: f, series: []int{0}}}, {{f: f, series: []int{1}}}, {{f: f, series: []int{2}}}}
	// The third compiler is twice as slow. The second round is slow for all, and a spell hits the first compiler in it.
	times := [][]float64{{100, 170, 121}, {100, 120}, {200, 241}}
	take := func(t turn) error {
		series := t[0].series[0]
		t[0].ns, times[series] = times[series][0], times[series][1:]
		return nil
	}
	for range 2 {
		require.NoError(t, field.takeUndisturbed(turns, take))
	}
	if got := [3]float64{turns[0][0].ns, turns[1][0].ns, turns[2][0].ns}; got != [3]float64{121, 120, 241} {
		t.Errorf("the second round gave %v", got)
	}
}
