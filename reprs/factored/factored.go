package factored

import (
	"fmt"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/internal/exitblock"
)

// Encoding implements eh.Encoding.
type Encoding struct{}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "factored" }

// Safeguards implements eh.Encoding.
func (Encoding) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerMemory}
}

// Encode implements eh.Encoding.
func (Encoding) Encode(f *ir.Func) {
	exitblock.AddWithUnwinds(f)
	landings := eh.ReplaceGuards(f, ir.EdgeVirtual)
	for _, b := range f.Blocks {
		if landing := landings.Of(b); landing != nil {
			b.AddThrowEdge(landing, ir.EdgeVirtual)
		}
	}
}

// RemoveRegion implements eh.Encoding.
func (Encoding) RemoveRegion(_ *ir.Func, r *ir.Region) {
	eh.SkipCleanup(r)
	exitblock.Remove(r)
}

// Verify implements eh.Encoding. The IR's own verifier sees to it that each edge is where it must be.
func (Encoding) Verify(f *ir.Func) error {
	if len(f.Regions) > 0 && !f.HasThrowEdges() {
		return fmt.Errorf("region %d has a guard", f.Regions[0].ID)
	}
	for _, b := range f.Blocks {
		if b.Landing() != nil && b.ThrowEdge().Kind() != ir.EdgeVirtual {
			return fmt.Errorf("the throw edge of block %d is real", b.ID)
		}
	}
	return exitblock.VerifyWithUnwinds(f)
}
