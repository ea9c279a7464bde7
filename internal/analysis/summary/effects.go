package summary

import "slices"

// Effect is what a variant changes: each encoding against itself under the variant that is most like it.
type Effect struct {
	Variant string `json:"variant"`
	Against string `json:"against"`
	// Settings are those that only one of the two has. The effect is that of all of them together.
	Settings []string   `json:"settings"`
	Metric   Key        `json:"metric"`
	Over     string     `json:"over"`
	Figures  ByEncoding `json:"figures"`
}

func effects(s *Summary) []Effect {
	var found []Effect
	var family []*Figure
	for i, v := range s.Variants {
		base := counterpart(s.Variants, i)
		if base == nil {
			continue
		}
		for _, key := range CostMetrics {
			if figures := v.Against(base, key); len(figures) > 0 {
				found = append(found, Effect{v.Name, base.Name, v.DifferencesFrom(base.Variant), key, v.Scored[key].Name, figures})
				family = append(family, figures.inOrder(s.Encodings)...)
			}
		}
	}
	Correct(family)
	return found
}

// counterpart is the variant that differs from variants[i] in the fewest settings. So that each pair is
// compared only one way round, it must be plainer, or as plain and earlier. The plainest variant has none.
func counterpart(variants []*Variant, i int) *Variant {
	v := variants[i]
	var nearest *Variant
	for j, other := range variants {
		plainer := len(v.Settings()) - len(other.Settings())
		if plainer < 0 || plainer == 0 && j >= i {
			continue
		}
		if nearest == nil || len(v.DifferencesFrom(other.Variant)) < len(v.DifferencesFrom(nearest.Variant)) {
			nearest = other
		}
	}
	return nearest
}

// Against compares each encoding's scored figure with its own under another variant.
// It is empty if the two variants did not measure the same things.
func (v *Variant) Against(base *Variant, key Key) ByEncoding {
	if !v.Scored[key].SameMembers(base.Scored[key]) {
		return nil
	}
	compared := ByEncoding{}
	for encoding, f := range v.Scored[key].Figures[key] {
		before := base.Scored[key].Figures[key][encoding]
		if before == nil {
			continue
		}
		if key == RunTime && sameCode(base, v, encoding) {
			f = before
		}
		compared[encoding] = f.Against(before)
	}
	return compared
}

// sameCode reports whether two variants give an encoding the same code for every workload.
func sameCode(a, b *Variant, encoding string) bool {
	return !slices.ContainsFunc(a.Workloads, func(w *Workload) bool {
		x, y := w.Raw.Cell(a.Arm(encoding)), w.Raw.Cell(b.Arm(encoding))
		return x == nil || y == nil || x.CodeHash == "" || x.CodeHash != y.CodeHash
	})
}
