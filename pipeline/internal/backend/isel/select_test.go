package isel_test

import (
	"testing"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/backend/mirtest"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

func TestSelection(t *testing.T) {
	mirtest.Run(t, reprs.All(), func(t *testing.T, f *ir.Func, e eh.Encoding, mode string) *mir.Func {
		if mode != "" {
			t.Fatalf("selection has no mode %q", mode)
		}
		machine, _ := mirtest.Select(f, e)
		return machine
	})
}
