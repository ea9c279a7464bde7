// Package eh is where an encoding plugs into the shared compiler: the Encoding interface, and the
// safeguards through which a pass learns what the edges do not say about exception flow.
//
// It knows no encoding by name.
package eh

import "ehlab/pipeline/ir"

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
