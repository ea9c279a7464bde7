package unwindedge

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/internal/exitblock"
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
		if b.Landing() != nil && b.ThrowEdge().Kind() != ir.EdgeUnwind {
			return fmt.Errorf("the throw edge of block %d is virtual", b.ID)
		}
	}
	return exitblock.VerifyWithUnwinds(f)
}
