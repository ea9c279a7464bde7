package amd64

import (
	"slices"

	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// The unwind tables are made of 32-bit words; the runtime's unwind.ehir reads them.
//
//	record  the offset of the return address from the frame's base;
//	        the number of saved registers, 256 if the base is RBP, 512 if there is a landing,
//	        and 1024 if the unwinder must clobber the saved registers when it lands;
//	        the first clause, or zero;
//	        the landing, if the site has code of its own to run before the clause's pad
//	clause  its kind; the class's column or the filter's address; the pad; the next clause, or zero
const (
	catchAll = iota
	catchClass
	catchIf
	cleanup

	baseIsRBP  = 256
	hasLanding = 512
	clobbers   = 1024
)

// scopeTables holds offsets into the data, plus one; zero until they are written.
type scopeTables struct {
	// record serves the sites in the scope that have no landing, and clauses is their chain.
	record, clauses int32
	// clause is a catch's own.
	clause int32
	stubs  [ir.FaultMemory + 1]label
}

// record describes the frame at a call, and what becomes of an exception from it.
func (e *Emitter) record(from origin) int32 {
	if from.landing == nil {
		tables := &e.scopes[from.scope.Index()]
		if tables.record == 0 {
			tables.record = e.writeRecord(from) + 1
		}
		return tables.record - 1
	}
	record, written := e.records[from]
	if !written {
		record = e.writeRecord(from)
		e.records[from] = record
	}
	return record
}

func (e *Emitter) writeRecord(from origin) int32 {
	clauses := e.clauses(from.scope)
	flags := int32(len(e.saved))
	if e.f.FramePointer {
		flags |= baseIsRBP
	}
	if from.landing != nil {
		flags |= hasLanding
	}
	if e.f.UnwinderClobbers && clauses != 0 {
		flags |= clobbers
	}
	record := e.tableWord(noReloc, nil, e.returnAddressAt())
	e.tableWord(noReloc, nil, flags)
	e.link(clauses)
	if from.landing != nil {
		e.tableWord(OwnCode, nil, from.landing.ID)
	}
	return record
}

func (e *Emitter) tableWord(kind RelocKind, sym ir.Symbol, addend int32) int32 {
	e.tableBytes += 4
	return e.word(kind, sym, addend)
}

func (e *Emitter) link(clause int32) {
	if clause == 0 {
		e.tableWord(noReloc, nil, 0)
	} else {
		e.tableWord(OwnData, nil, clause-1)
	}
}

// clauses is the chain that an exception thrown in scope is offered to. A filter catches all that would escape it.
func (e *Emitter) clauses(scope *ir.Scope) int32 {
	if scope == nil {
		return 0
	}
	tables := &e.scopes[scope.ID]
	if tables.clauses != 0 {
		return tables.clauses
	}
	switch scope.Kind {
	case ir.ScopeFilter:
		tables.clauses = e.tableWord(noReloc, nil, catchAll) + 1
		e.tableWord(noReloc, nil, 0)
		e.tableWord(Address, runtime.AbortFilter, 0)
		e.link(0)
	case ir.ScopeTry:
		tables.clauses = e.handlerClauses(scope.Region.Handlers, e.clauses(scope.Parent()))
	default:
		tables.clauses = e.clauses(scope.Parent())
	}
	return tables.clauses
}

// handlerClauses writes a region's clauses from the last to the first, each linked to the one after it.
func (e *Emitter) handlerClauses(handlers []*ir.Scope, next int32) int32 {
	for i, h := range slices.Backward(handlers) {
		if h.Kind == ir.ScopeFilter || h.Entry == nil {
			continue
		}
		clause := int32(len(e.data)) + 1
		switch {
		case i > 0 && handlers[i-1].Kind == ir.ScopeFilter:
			e.tableWord(noReloc, nil, catchIf)
			e.tableWord(OwnCode, nil, e.f.Pads[handlers[i-1].ID].ID)
		case h.Class != nil:
			e.tableWord(noReloc, nil, catchClass)
			e.tableWord(Column, h.Class, 0)
		case h.Kind == ir.ScopeCatch:
			e.tableWord(noReloc, nil, catchAll)
			e.tableWord(noReloc, nil, 0)
		default:
			e.tableWord(noReloc, nil, cleanup)
			e.tableWord(noReloc, nil, 0)
		}
		e.tableWord(OwnCode, nil, e.f.Pads[h.ID].ID)
		e.link(next)
		e.scopes[h.ID].clause = clause
		next = clause
	}
	return next
}
