package plots

import (
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestSpread(t *testing.T) {
	for _, c := range []struct{ wished, want []vg.Length }{
		{[]vg.Length{80, 20, 50}, []vg.Length{80, 20, 50}},
		{[]vg.Length{50, 50, 50, 90}, []vg.Length{40, 50, 60, 90}},
		{[]vg.Length{0, 0, 12, 100, 100}, []vg.Length{0, 10, 20, 90, 100}},
	} {
		if got := spread(c.wished, 10, 0, 100); !slices.Equal(got, c.want) {
			t.Errorf("%v spread to %v, want %v", c.wished, got, c.want)
		}
	}
}
