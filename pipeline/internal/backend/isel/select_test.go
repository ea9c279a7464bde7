package isel_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/backend/mirtest"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

func TestSelection(t *testing.T) {
	mirtest.Run(t, reprs.All(), func(t *testing.T, f *ir.Func, e eh.Encoding, mode string) *mir.Func {
		require.Empty(t, mode)
		machine, _ := mirtest.Select(f, e)
		return machine
	})
}
