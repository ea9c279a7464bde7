// A user's own module: the lab with two more encodings, and some passes. The test adds dse.go from the docs.
package main

import (
	"slices"

	"ehlab/lab"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
	"ehlab/reprs/implicit"
)

// hasty has the implicit graph, but forgets that a finally may write locals.
type hasty struct{ implicit.Encoding }

func (hasty) Name() string { return "hasty" }

func (h hasty) Safeguards() []eh.Safeguard {
	return slices.DeleteFunc(h.Encoding.Safeguards(), func(s eh.Safeguard) bool { return s == eh.FinallyWrites })
}

// defenceless hides all of an encoding but the interface eh.Encoding.
type defenceless struct{ eh.Encoding }

func (defenceless) Name() string { return "defenceless" }

// passes is joined by my-dse.
var passes = append([]pass.Pass{safeDSE}, faulty...)

func main() {
	lab.MainWith(lab.Extensions{
		Encodings: []eh.Encoding{hasty{}, defenceless{implicit.Encoding{}}},
		Passes:    passes,
	})
}
