package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// throwing holds what the sites of a function can share. A site whose unwind edge needs no code
// costs what a site under a guard does.
type throwing struct {
	faults []faultStub
	// The records and stubs of sites that have a landing or copies. The rest are found by their scope.
	records map[origin]int32
	stubs   map[faultKind]label
}

// origin is all that tells one site from another once it has thrown.
type origin struct {
	scope   *ir.Scope  // the innermost try or filter around it
	landing *mir.Block // nil if the unwinder can go straight to the pad
}

type faultKind struct {
	origin
	fault ir.Fault
	// copies is the block of an unwind edge's copies. The stub makes them before it raises the
	// fault, while every register is still intact.
	copies *mir.Block
}

type faultStub struct {
	faultKind
	entry label
}

func (t *throwing) forgetSites() {
	t.faults = t.faults[:0]
	t.records = emptied(t.records)
	t.stubs = emptied(t.stubs)
}

// siteOf describes an instruction of the current block.
func (e *Emitter) siteOf(in *mir.Inst) origin {
	from := origin{scope: searchedFrom(e.block.Scope)}
	if in.MayThrow() {
		from.landing = e.landingOf(e.block)
	}
	return from
}

// searchedFrom passes over the handlers around scope that do not affect the search for a catch.
func searchedFrom(scope *ir.Scope) *ir.Scope {
	for scope != nil && scope.Kind != ir.ScopeTry && scope.Kind != ir.ScopeFilter {
		scope = scope.Parent()
	}
	return scope
}

// faultStub is where a check in the current block goes if it fails.
func (e *Emitter) faultStub(fault ir.Fault) label {
	b := e.block
	kind := faultKind{origin: origin{searchedFrom(b.Scope), e.landingOf(b)}, fault: fault}
	if b.Unwinds && b.Landing.OnUnwindEdge && e.actual(b.Landing) != e.actual(b.Landing.Targets[0]) {
		kind.copies = e.actual(b.Landing)
	}
	return e.stubFor(kind)
}

func (e *Emitter) stubFor(kind faultKind) label {
	entry := e.existingStub(kind)
	if entry == 0 {
		entry = e.newLabel()
		e.noteStub(kind, entry)
		e.faults = append(e.faults, faultStub{kind, entry})
	}
	return entry
}

// existingStub is zero if there is none.
func (e *Emitter) existingStub(kind faultKind) label {
	if kind.landing == nil && kind.copies == nil {
		return e.scopes[kind.scope.Index()].stubs[kind.fault]
	}
	return e.stubs[kind]
}

func (e *Emitter) noteStub(kind faultKind, entry label) {
	if kind.landing == nil && kind.copies == nil {
		e.scopes[kind.scope.Index()].stubs[kind.fault] = entry
	} else {
		e.stubs[kind] = entry
	}
}

func (e *Emitter) emitFaultStubs() {
	for _, stub := range e.faults {
		e.bind(stub.entry)
		e.startCold()
		if stub.copies != nil && !e.emitCopies(stub) {
			continue
		}
		e.call(runtime.Faults[stub.fault], stub.origin)
	}
}

// emitCopies ends in a jump to the like stub without copies. If there is none yet, it reports that
// the code which follows must be it.
func (e *Emitter) emitCopies(stub faultStub) (fallsThrough bool) {
	for i := range len(stub.copies.Insts) - 1 {
		e.transport(&stub.copies.Insts[i])
	}
	plain := faultKind{origin: stub.origin, fault: stub.fault}
	if entry := e.existingStub(plain); entry != 0 {
		e.jump(always, entry)
		return false
	}
	entry := e.newLabel()
	e.noteStub(plain, entry)
	e.bind(entry)
	return true
}

// pick tests which clause the unwinder stopped at. It need not ask about a catch whose edge has no
// code, if the way on has none either.
func (e *Emitter) pick() {
	const clauseInFlight = 16
	region := e.block.Region
	targets := e.block.Targets
	e.clauses(region.Try)
	otherwise := targets[len(targets)-1]
	for _, h := range region.Handlers {
		if h.Kind != ir.ScopeCatch || len(targets) == 1 {
			continue
		}
		target := targets[0]
		targets = targets[1:]
		if e.leadsToPad(target) && e.leadsToPad(otherwise) {
			continue
		}
		e.encode(opcode{0, 0x81, reads}, 4, byte(aluCmp), global(runtime.InFlight, clauseInFlight))
		e.field(OwnData, nil, e.scopes[h.ID].clause-1)
		if e.leadsToPad(target) {
			e.transfer(runtime.EnterPad, 0x0F, 0x80|byte(mir.Equal))
		} else {
			e.jump(mir.Equal, e.labelOf(target))
		}
	}
	e.goTo(otherwise)
}
