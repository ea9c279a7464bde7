package corpus

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"ehlab/internal/base/cache"
	"ehlab/internal/measure/turns"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// ListMovers keeps the assembly, and what each pass achieved, of the methods whose size differs most
// from the baseline's, under all encodings of the variant in which they do. If the room runs out, it
// is the assembly of the smallest movers that is lost.
func (c *Corpus) ListMovers(ctx context.Context, listings *results.Listings) error {
	texts := map[int][]results.Texts{}
	variants := map[int][]string{}
	ranked := make([][]int, results.MaxMovers) // the methods that are some arm's largest mover, its second, and so on
	for i, arm := range c.arms {
		for _, sign := range []int{1, -1} {
			for rank, index := range c.movers(i, sign) {
				texts[index] = make([]results.Texts, len(c.arms))
				variants[index] = append(variants[index], arm.Variant)
				ranked[rank] = append(ranked[rank], index)
			}
		}
	}
	indexes := slices.Sorted(maps.Keys(texts))
	list := func(index int, f *ir.Func, _ error) {
		for i, arm := range c.arms {
			if c.Methods[index].Rows[i] != nil && slices.Contains(variants[index], arm.Variant) {
				texts[index][i] = turns.Texts(f, arm.Options, pipeline.CompileFunc)
			}
		}
	}
	texts, err := cache.Keep(c.Cache, c.key("movers", c.armsKey()),
		func() (map[int][]results.Texts, error) { return texts, c.each(ctx, indexes, list) })
	for _, index := range indexes {
		for i, row := range c.Methods[index].Rows {
			if row != nil {
				row.Turns = listings.Add(texts[index][i].Turns)
			}
		}
	}
	for _, index := range slices.Concat(ranked...) {
		for i, row := range c.Methods[index].Rows {
			if row != nil && row.Listing == 0 {
				row.Listing = listings.Add(texts[index][i].Listing)
			}
		}
	}
	return err
}

// movers lists the methods on which an arm loses most, or with a sign of -1 gains most, largest first.
func (c *Corpus) movers(arm, sign int) []int {
	baseline := slices.IndexFunc(c.arms, func(a catalog.Arm) bool { return a.Variant == c.arms[arm].Variant })
	change := func(m results.Method) int {
		return sign * (m.Rows[arm].Size() - m.Rows[baseline].Size())
	}
	changed := c.where(func(m results.Method) bool { return m.Rows[arm] != nil && m.Rows[baseline] != nil && change(m) > 0 })
	slices.SortStableFunc(changed, func(a, b int) int { return cmp.Compare(change(c.Methods[b]), change(c.Methods[a])) })
	return changed[:min(len(changed), results.MaxMovers)]
}
