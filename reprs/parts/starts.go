package parts

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Guard keeps the one virtual edge from the start of the try to each handler.
type Guard struct{}

func (Guard) String() string { return "the start of the try" }

// KeepsGuards implements Start.
func (Guard) KeepsGuards() bool { return true }

// Draw implements Start. The prepared graph has its edges.
func (Guard) Draw(*ir.Func) {}

// Verify implements Start. The IR's own verifier sees to the edges of a guard.
func (Guard) Verify(f *ir.Func) error {
	if f.HasThrowEdges() {
		return fmt.Errorf("region %d has no guard", f.Regions[0].ID)
	}
	return nil
}

// Safeguards implements Start.
func (Guard) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerLiveness, eh.HandlerMemory, eh.HandlerLoops}
}

// guardless is what the starts at the code that throws have in common.
type guardless struct{}

// KeepsGuards implements Start.
func (guardless) KeepsGuards() bool { return false }

// Safeguards implements Start.
func (guardless) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerMemory, eh.EdgeResults, eh.ThrowSites, eh.FilterValues}
}

// verifyThrowEdges checks that f has no guard, and that its throw edges are all of one kind. The IR's own
// verifier sees to it that each edge is where it must be.
func verifyThrowEdges(f *ir.Func, kind ir.EdgeKind) error {
	if len(f.Regions) > 0 && !f.HasThrowEdges() {
		return fmt.Errorf("region %d has a guard", f.Regions[0].ID)
	}
	for _, b := range f.Blocks {
		if b.Landing() != nil && b.ThrowEdge().Kind() != kind {
			return fmt.Errorf("the throw edge of block %d is of the wrong kind", b.ID)
		}
	}
	return nil
}

// EachBlock gives each block of a try that may throw one virtual edge, which stands for all its instructions that may.
type EachBlock struct{ guardless }

func (EachBlock) String() string { return "each block that may throw" }

// Draw implements Start.
func (EachBlock) Draw(f *ir.Func) {
	landings := eh.ReplaceGuards(f, ir.EdgeVirtual)
	for _, b := range f.Blocks {
		if landing := landings.Of(b); landing != nil {
			b.AddThrowEdge(landing, ir.EdgeVirtual)
		}
	}
}

// Verify implements Start.
func (EachBlock) Verify(f *ir.Func) error { return verifyThrowEdges(f, ir.EdgeVirtual) }

// EachThrow ends a block at each instruction of a try that may throw, with an unwind edge.
type EachThrow struct{ guardless }

func (EachThrow) String() string { return "each instruction that may throw" }

// Draw implements Start.
func (EachThrow) Draw(f *ir.Func) {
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

// Verify implements Start.
func (EachThrow) Verify(f *ir.Func) error { return verifyThrowEdges(f, ir.EdgeUnwind) }
