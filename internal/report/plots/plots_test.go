package plots

import (
	"math"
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

func TestAnAxisHasAScale(t *testing.T) {
	for _, c := range []struct {
		lo, hi float64
		want   []string
	}{
		{0.82, 1.16, []string{"-10%", "0", "+10%"}},
		{0.97, 1.34, []string{"0", "+20%"}},
		{0.988, 1.012, []string{"-1%", "0", "+1%"}},
	} {
		var got []string
		for _, tick := range ratioTicks(math.Log(c.lo), math.Log(c.hi), 3) {
			got = append(got, tick.Label)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("from %v to %v the ticks are %q, want %q", c.lo, c.hi, got, c.want)
		}
	}
}
