package unwindedge

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/internal/exitblock"
	"ehlab/reprs/internal/throwedges"
)

// Encoding implements eh.Encoding.
type Encoding struct{}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "unwindedge" }

// Safeguards implements eh.Encoding.
func (Encoding) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerMemory}
}

// Encode implements eh.Encoding.
func (Encoding) Encode(f *ir.Func) {
	exitblock.AddWithUnwinds(f)
	landings := eh.ReplaceGuards(f, ir.EdgeUnwind)
	for _, b := range f.Blocks {
		if landing := landings.Of(b); landing != nil {
			endAtEachThrow(b, landing)
		}
	}
}

// endAtEachThrow cuts b up from its end, so that each instruction moves once.
func endAtEachThrow(b, landing *ir.Block) {
	var sites []*ir.Block
	terminator := b.Term()
	throwsAtEnd := terminator.MayThrow() || b.Region != nil
	for i, v := range slices.Backward(b.Values[:len(b.Values)-1]) {
		if !v.MayThrow() {
			continue
		}
		rest := b.Split(i + 1)
		b.End(ir.OpJump, nil, rest)
		if throwsAtEnd {
			sites = append(sites, rest)
		}
		throwsAtEnd = true
	}
	for _, site := range slices.Backward(append(sites, b)) {
		site.AddThrowEdge(landing, ir.EdgeUnwind)
	}
}

// RemoveRegion implements eh.Encoding.
func (Encoding) RemoveRegion(_ *ir.Func, r *ir.Region) { throwedges.RemoveRegion(r) }

// Verify implements eh.Encoding: no guard is left, and every throw edge is real.
func (Encoding) Verify(f *ir.Func) error { return throwedges.Verify(f, ir.EdgeUnwind) }
