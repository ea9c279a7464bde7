package plots

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestCrowdedLabelsCoverNothing(t *testing.T) {
	area := vg.Rectangle{Max: vg.Point{X: 220, Y: 200}}
	for _, crowd := range []vg.Point{{X: 5, Y: 195}, {X: 110, Y: 100}, {X: 215, Y: 5}} {
		centres := slices.Repeat([]vg.Point{crowd}, 9)
		boxes := placeLabels(area, centres, slices.Repeat([]vg.Point{{X: 60, Y: 10}}, 9), nil)
		for i, box := range boxes {
			outside := nearestIn(area, box.Min) != box.Min || nearestIn(area, box.Max) != box.Max
			if outside || overlaps(box, boxes[:i]) > 0 || nearestIn(box, crowd) == crowd {
				t.Errorf("around %v, label %d is at %v", crowd, i, box)
			}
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
