package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// Origins says what the last selection made of the IR: the block behind each machine block, and the
// value behind each virtual register. Split edges, literals and folded values have no entry.
func (s *Selector) Origins() (blocks map[*mir.Block]*ir.Block, values map[mir.VReg]*ir.Value) {
	blocks = map[*mir.Block]*ir.Block{}
	values = map[mir.VReg]*ir.Value{}
	for _, b := range s.f.Blocks {
		blocks[s.blocks[b.ID]] = b
		for _, v := range b.Values {
			if r := s.facts[v.ID].vreg; r != 0 {
				values[r] = v
			}
		}
	}
	return blocks, values
}
