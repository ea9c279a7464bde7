package unit

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// NeedScopes comes before any reading of Block.Scope or Region.Outer.
func (c *Context) NeedScopes() {
	if v := c.Func.GraphVersion(); c.RecomputeRegions && c.scopesVersion != v && len(c.Func.Regions) > 0 {
		c.Func.RecomputeScopes()
		c.scopesVersion = v
	}
}

// RegionsOutsideIn lists the regions, each before those inside it.
func (c *Context) RegionsOutsideIn() []*ir.Region {
	regions := slices.Clone(c.Func.Regions)
	if len(regions) < 2 {
		return regions // ranks would take the dominators
	}
	rank := c.regionRanks()
	slices.SortStableFunc(regions, func(a, b *ir.Region) int { return rank[a.ID] - rank[b.ID] })
	return regions
}

// EndsOutsideIn lists the ends of the regions in the same order.
func (c *Context) EndsOutsideIn() []eh.Ends {
	ends := eh.FindEnds(c.Func)
	if len(ends) < 2 {
		return ends
	}
	rank := c.regionRanks()
	slices.SortStableFunc(ends, func(a, b eh.Ends) int { return rank[a.Region.ID] - rank[b.Region.ID] })
	return ends
}

// regionRanks gives each region, by ID, a number above those of the regions around it: its guard's
// place among the dominators, or else its depth.
func (c *Context) regionRanks() []int {
	rank := container.Zeroed(&c.ranks, c.Func.NumRegions())
	var depth func(s *ir.Scope) int
	depth = func(s *ir.Scope) int {
		if s == nil {
			return 0
		}
		if rank[s.Region.ID] == 0 {
			rank[s.Region.ID] = 1 + depth(s.Parent())
		}
		return rank[s.Region.ID]
	}
	for _, r := range c.Func.Regions {
		if r.Guard != nil {
			rank[r.ID] = c.Dominators().Index(r.Guard)
		} else {
			depth(r.Try)
		}
	}
	return rank
}

// RemoveRegions takes out any number of regions to whose handlers no edge leads, with one walk of the function.
func (c *Context) RemoveRegions(regions []*ir.Region) {
	if len(regions) == 0 {
		return
	}
	c.Func.RemoveRegions(regions)
	c.Func.RemoveUnreachable()
	c.Func.Sweep()
	c.regions -= len(regions)
	c.Achieved("regions removed", len(regions), Tidying|Promote)
}
