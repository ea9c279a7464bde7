package probe

import (
	"io"
	"testing"

	"ehlab/internal/base/progress"
	"ehlab/internal/spec/catalog"
	"ehlab/reprs"
)

// BenchmarkMatrix computes what `eh-lab probe` does.
func BenchmarkMatrix(b *testing.B) {
	for b.Loop() {
		_, err := Run(b.Context(), Options{Passes: new(catalog.Catalog).Passes(), Encodings: reprs.All(), Count: 150, Display: progress.New(io.Discard)})
		if err != nil {
			b.Fatal(err)
		}
	}
}
