package factored

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/internal/exitblock"
	"ehlab/reprs/internal/throwedges"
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
func (Encoding) RemoveRegion(_ *ir.Func, r *ir.Region) { throwedges.RemoveRegion(r) }

// Verify implements eh.Encoding: no guard is left, and every throw edge is virtual.
func (Encoding) Verify(f *ir.Func) error { return throwedges.Verify(f, ir.EdgeVirtual) }
