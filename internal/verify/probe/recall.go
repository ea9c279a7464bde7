package probe

import (
	"fmt"
	"slices"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/shell"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
)

// A knownMatrix is what the cache keeps of one.
type knownMatrix struct {
	Set      []results.ProbeProgram
	Cells    []results.ProbeCell
	Exhibits []*exhibit // beside Cells
}

func (o Options) key() cache.Key {
	passes, encodings := cache.KeyOf(catalog.PassNames(o.Passes)...), cache.KeyOf(catalog.Names(o.Encodings)...)
	return cache.KeyOf("probes", shell.Name, passes, encodings, fmt.Sprint(o.Blind, o.Count, o.Set))
}

// remember keeps no matrix that counts against an encoding's correctness, or in which a pass ran out of time.
// Those deserve a fresh look every time.
func (o Options) remember(cells []*cell, set []results.ProbeProgram) {
	isInDoubt := func(c *cell) bool {
		return c.Untried > 0 || o.Blind && c.Silent > 0 || c.example != nil && c.example.verdict.Overran()
	}
	if slices.ContainsFunc(cells, isInDoubt) {
		return
	}
	known := knownMatrix{Set: set}
	for _, c := range cells {
		known.Cells, known.Exhibits = append(known.Cells, c.ProbeCell), append(known.Exhibits, c.exhibit)
	}
	cache.Store(o.Cache, o.key(), known)
}

func (known knownMatrix) restore(cells []*cell) {
	for i, c := range cells {
		c.ProbeCell, c.exhibit = known.Cells[i], known.Exhibits[i]
	}
}
