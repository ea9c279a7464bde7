package eh

import (
	"slices"

	"ehlab/pipeline/ir"
)

// Ends lists the blocks at which encodings differ for one region.
type Ends struct {
	Region *ir.Region
	// Leaves holds the blocks that leave the try through the region's finally.
	Leaves []*ir.Block
	// Resumes holds the blocks that end the region's finally, fault or filters. A handler that
	// never comes back has none.
	Resumes []*ir.Block
}

// FindEnds lists the ends of f's regions, in the order of f.Regions, in one walk of the blocks.
func FindEnds(f *ir.Func) []Ends {
	if len(f.Regions) == 0 {
		return nil
	}
	all, byID := make([]Ends, len(f.Regions)), make([]*Ends, f.NumRegions())
	for i, r := range f.Regions {
		all[i].Region, byID[r.ID] = r, &all[i]
	}
	for _, b := range f.Blocks {
		if b.LeavesThroughFinally() {
			ends := byID[b.Scope.Region.ID]
			ends.Leaves = append(ends.Leaves, b)
		} else if b.Term().Op == ir.OpResume {
			ends := byID[b.Scope.Region.ID]
			ends.Resumes = append(ends.Resumes, b)
		}
	}
	return all
}

// HasFilter reports whether some region of f has a filter.
func HasFilter(f *ir.Func) bool {
	isFilter := func(h *ir.Scope) bool { return h.Kind == ir.ScopeFilter }
	return slices.ContainsFunc(f.Regions, func(r *ir.Region) bool { return slices.ContainsFunc(r.Handlers, isFilter) })
}
