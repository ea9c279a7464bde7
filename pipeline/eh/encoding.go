// Package eh is where an encoding plugs into the shared compiler: the Encoding interface, and the
// safeguards through which a pass learns what the edges do not say about exception flow.
//
// It knows no encoding by name.
package eh

import (
	"slices"

	"ehlab/pipeline/ir"
)

// Encoding decides which edges exception handling puts in the graph.
type Encoding interface {
	// Name is what users call the encoding.
	Name() string
	// Encode rewires f, before SSA construction. f comes with these guarantees: each guard is
	// alone in its block, with one predecessor; each finally and fault has a pad that jumps to
	// its body; each finally, fault and filter has at most one resume, without edges; and each
	// leave through a finally has an edge to its Continuation. It is called only if f has a region.
	// It may do away with the guards: see ReplaceGuards.
	Encode(f *ir.Func)
	// RemoveRegion takes back the edges that Encode put between r and the rest of f, which may be
	// in SSA form. Afterwards each leave of r has one edge, to its Continuation, and no edge leads
	// from r's handlers to a block that outlives them. The caller has seen to the phis of r's
	// finally, and removes the rest of the region, with every block that only the pads reach.
	//
	// A region without a guard is removed only if its finally or fault is empty, or has no pad. The
	// throw edges that lead to the pad must then be sent on: see SkipCleanup.
	RemoveRegion(f *ir.Func, r *ir.Region)
	// Verify checks the encoding's own invariants.
	Verify(f *ir.Func) error
	// Safeguards lists what the encoding needs in order to be correct.
	Safeguards() []Safeguard
}

// Description says in a sentence what e's graph is like, for the reports. An encoding supplies it by a
// method Description() string; without one it is empty.
func Description(e Encoding) string {
	if d, ok := e.(interface{ Description() string }); ok {
		return d.Description()
	}
	return ""
}

// Stager is an Encoding that acts again after Encode.
type Stager interface {
	// Stages lists those acts, in the order of the pipeline.
	Stages() []Stage
}

// Stage is one later act of an encoding, on a function that held a region when it was encoded.
type Stage struct {
	// After names the pass whose last turn it follows. Empty is the end of the optimizer.
	After string
	// Rewrite gets the function in SSA form. Blocks that become unreachable are removed, and new locals promoted.
	Rewrite func(f *ir.Func)
	// Then is in force from then on, with its own Verify, RemoveRegion, safeguards and defences.
	Then Encoding
}

// Stages lists e's later acts, if it has any.
func Stages(e Encoding) []Stage {
	if s, ok := e.(Stager); ok {
		return s.Stages()
	}
	return nil
}

// Declared lists the safeguards that e needs at any stage.
func Declared(e Encoding) []Safeguard {
	declared := slices.Clone(e.Safeguards())
	for _, stage := range Stages(e) {
		for _, s := range stage.Then.Safeguards() {
			if !slices.Contains(declared, s) {
				declared = append(declared, s)
			}
		}
	}
	return declared
}
