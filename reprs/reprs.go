// Package reprs lists the encodings that come with the lab. Each is a package of its own, and
// package conformance holds the tests that any encoding must pass.
//
// Nothing under pipeline/ imports these packages.
package reprs

import (
	"ehlab/pipeline/eh"
	"ehlab/reprs/backedge"
	"ehlab/reprs/calledge"
	"ehlab/reprs/dualedge"
	"ehlab/reprs/explicitexit"
	"ehlab/reprs/factored"
	"ehlab/reprs/implicit"
	"ehlab/reprs/lateunwind"
	"ehlab/reprs/resumetargets"
	"ehlab/reprs/unwindedge"
)

// All lists every built-in encoding. The first is the usual baseline.
func All() []eh.Encoding {
	return []eh.Encoding{
		implicit.Encoding{}, explicitexit.Encoding{}, backedge.Encoding{}, resumetargets.Encoding{}, dualedge.Encoding{},
		factored.Encoding{}, unwindedge.Encoding{}, lateunwind.Encoding{}, calledge.Encoding{},
	}
}
