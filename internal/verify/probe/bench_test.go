package probe

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/base/progress"
	"ehlab/internal/spec/catalog"
	"ehlab/reprs"
)

// BenchmarkMatrix computes the bare matrix of `eh-lab run`.
func BenchmarkMatrix(b *testing.B) {
	o := Options{Passes: new(catalog.Catalog).Passes(), Encodings: reprs.All(), Count: 150, Display: progress.New(io.Discard)}
	for b.Loop() {
		_, err := Run(b.Context(), o)
		require.NoError(b, err)
	}
}
