package cost

import (
	"math/rand/v2"
	"testing"

	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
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
		field = append(field, &Series{Funcs: []*ir.Func{plain, charged, guarded}, Compile: compile, Common: common})
	}
	order, quiet := rand.New(rand.NewPCG(1, 1)), BeginQuiet()
	defer quiet.End()
	if err := field.Profile(t.Context(), order, quiet); err != nil {
		t.Fatal(err)
	}
	clear(compiles)
	if err := field.Sample(t.Context(), order, quiet); err != nil {
		t.Fatal(err)
	}
	// One compile of each function only warms the cache.
	if compiles[plain] != 2 || compiles[charged] != 4 || compiles[guarded] != 4 {
		t.Errorf("compiled plain %d times, charged %d and guarded %d", compiles[plain], compiles[charged], compiles[guarded])
	}
}
