package cil

import "ehlab/pipeline/ir"

// callNotes is what translators learn about calls, for the steps that need the whole program.
type callNotes struct {
	pointers  []pointerUse
	tailCalls []tailCall
}

// pointerUse is an ldftn of a function, or an ldvirtftn of a selector.
type pointerUse struct {
	target ir.Symbol
	params int
	// bound says that only a delegate calls it, with a target that is not null.
	bound bool
}

// finish runs those steps, once every function has its body.
func (p *program) finish() {
	p.dropNullChecks()
	p.boundTailCalls()
	p.letAllocationsThrow()
}

// keep adds the notes of a translation that has succeeded.
func (l *linker) keep(notes callNotes) {
	if p := l.program; p != nil {
		p.pointers = append(p.pointers, notes.pointers...)
		p.tailCalls = append(p.tailCalls, notes.tailCalls...)
	}
}
