// Package parts holds the two choices that make an encoding: where an exception's edge starts, and how a
// finally is left. Of combines them, and supplies all of an encoding but its name, defences included.
//
//	type Encoding struct {
//		parts.Of[parts.EachThrow, parts.ResumeTargets]
//	}
//
//	func (Encoding) Name() string { return "mine" }
//
// Guard goes with every exit. The starts without guards need an exit whose leaves enter the finally,
// since its phis could not otherwise tell them from an exception: ResumeTargets or ExitBlock.
//
// It uses only the API that a plug-in has.
package parts

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Start says where an exception's edge starts. Its zero value is used.
type Start interface {
	// KeepsGuards is false if the edges start at the code that throws.
	KeepsGuards() bool
	// Draw follows the exit's Connect.
	Draw(f *ir.Func)
	Verify(f *ir.Func) error
	Safeguards() []eh.Safeguard
	// EscapingLocals and Defend are defences; see eh.Escaper and eh.Defender.
	EscapingLocals(f *ir.Func) []*ir.Local
	Defend(f *ir.Func)
	// String ends the sentence "An exception's edge starts at".
	String() string
}

// Exit says how a finally is left, and what follows the resume of a fault or a filter. Its zero value is used.
type Exit interface {
	// Connect draws one region's edges. If unwinds is set, each finally and fault must lead first to an
	// unwind block, from which a throw edge can take the exception on.
	Connect(f *ir.Func, ends eh.Ends, unwinds bool)
	// Disconnect gives each leave of r its edge to its continuation back, and takes away the others.
	Disconnect(r *ir.Region)
	Verify(ends eh.Ends) error
	// Safeguards lists those that it needs beyond the start's.
	Safeguards() []eh.Safeguard
	// String ends the sentence "A finally is left by".
	String() string
}

// Of is the encoding that S and E make, but for its name.
type Of[S Start, E Exit] struct{}

// Encode implements eh.Encoding.
func (Of[S, E]) Encode(f *ir.Func) {
	var start S
	var exit E
	for _, ends := range eh.FindEnds(f) {
		exit.Connect(f, ends, !start.KeepsGuards())
	}
	start.Draw(f)
}

// RemoveRegion implements eh.Encoding.
func (Of[S, E]) RemoveRegion(_ *ir.Func, r *ir.Region) {
	var exit E
	if r.Guard == nil {
		eh.SkipCleanup(r)
	}
	exit.Disconnect(r)
}

// Verify implements eh.Encoding.
func (Of[S, E]) Verify(f *ir.Func) error {
	var start S
	var exit E
	if err := start.Verify(f); err != nil {
		return err
	}
	for _, ends := range eh.FindEnds(f) {
		if err := exit.Verify(ends); err != nil {
			return err
		}
	}
	return nil
}

// Safeguards implements eh.Encoding.
func (Of[S, E]) Safeguards() []eh.Safeguard {
	var start S
	var exit E
	needed := slices.Concat(start.Safeguards(), exit.Safeguards())
	return slices.DeleteFunc(eh.Safeguards(), func(s eh.Safeguard) bool { return !slices.Contains(needed, s) })
}

// Description is what eh.Description gives.
func (Of[S, E]) Description() string {
	var start S
	var exit E
	return "An exception's edge starts at " + start.String() + ", and a finally is left by " + exit.String() + "."
}

// EscapingLocals implements eh.Escaper.
func (Of[S, E]) EscapingLocals(f *ir.Func) []*ir.Local {
	var start S
	return start.EscapingLocals(f)
}

// Defend implements eh.Defender.
func (Of[S, E]) Defend(f *ir.Func) {
	var start S
	start.Defend(f)
}

// Stages implements eh.Stager. Only checks that have become branches need one.
func (Of[S, E]) Stages() []eh.Stage {
	var start S
	if _, branches := Start(start).(EachCall); !branches {
		return nil
	}
	return []eh.Stage{{Rewrite: restoreChecks, Then: restored[E]{}}}
}

// restored is what an encoding with EachCall has become for the backend.
type restored[E Exit] struct{ Of[EachThrow, E] }

func (restored[E]) Name() string { return "restored" }
