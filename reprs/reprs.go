// Package reprs lists the encodings that come with the lab. Each is a package of its own, and
// package conformance holds the tests that any encoding must pass.
//
// Nothing under pipeline/ imports these packages.
package reprs

import (
	"ehlab/pipeline/eh"
	"ehlab/reprs/backedge"
	"ehlab/reprs/dualedge"
	"ehlab/reprs/explicitexit"
	"ehlab/reprs/factored"
	"ehlab/reprs/implicit"
	"ehlab/reprs/resumetargets"
	"ehlab/reprs/unwindedge"
)

// Default lists the three encodings that DistIL weighed. The first is the usual baseline.
func Default() []eh.Encoding {
	return []eh.Encoding{implicit.Encoding{}, explicitexit.Encoding{}, backedge.Encoding{}}
}

// All lists every built-in encoding: those of Default, then the designs of production compilers.
func All() []eh.Encoding {
	return append(Default(), resumetargets.Encoding{}, dualedge.Encoding{}, factored.Encoding{}, unwindedge.Encoding{})
}
