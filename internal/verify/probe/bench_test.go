package probe

import (
	"io"
	"testing"

	"ehlab/internal/base/progress"
	"ehlab/internal/spec/catalog"
	"ehlab/reprs"
)

// BenchmarkMatrix computes the bare matrix of `eh-lab run`.
func BenchmarkMatrix(b *testing.B) {
	o := Options{Passes: new(catalog.Catalog).Passes(), Encodings: reprs.All(), Count: 150, Display: progress.New(io.Discard)}
	for b.Loop() {
		if _, err := Run(b.Context(), o); err != nil {
			b.Fatal(err)
		}
	}
}
