package amd64

import (
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// The unwind tables are made of 32-bit words; the runtime's unwind.ehir reads them.
//
//	record  the offset of the return address from the frame's base;
//	        the number of saved registers, and 256 if the base is RBP;
//	        the first clause, or zero
//	clause  its kind; the class's column or the filter's address; the pad; the next clause, or zero
const (
	catchAll = iota
	catchClass
	catchIf
	cleanup

	recordBytes, clauseBytes = 12, 16
	baseIsRBP                = 256
)

// scopeTables holds offsets into the data, plus one; zero until they are written.
type scopeTables struct {
	record, clauses int32
	stubs           [ir.FaultMemory + 1]label
}

// record describes the frame at every call in scope.
func (e *Emitter) record(scope *ir.Scope) int32 {
	tables := &e.scopes[scope.Index()]
	if tables.record == 0 {
		clauses, saved := e.clauses(scope), int32(len(e.saved))
		if e.f.FramePointer {
			saved |= baseIsRBP
		}
		tables.record = e.word(noReloc, nil, e.returnAddressAt()) + 1
		e.word(noReloc, nil, saved)
		e.link(clauses)
		e.tableBytes += recordBytes
	}
	return tables.record - 1
}

func (e *Emitter) link(clause int32) {
	if clause == 0 {
		e.word(noReloc, nil, 0)
	} else {
		e.word(OwnData, nil, clause-1)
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
		tables.clauses = e.word(noReloc, nil, catchAll) + 1
		e.word(noReloc, nil, 0)
		e.word(Address, runtime.AbortFilter, 0)
		e.link(0)
		e.tableBytes += clauseBytes
	case ir.ScopeTry:
		tables.clauses = e.handlerClauses(scope.Region.Handlers, e.clauses(scope.Parent()))
	default:
		tables.clauses = e.clauses(scope.Parent())
	}
	return tables.clauses
}

func (e *Emitter) handlerClauses(handlers []*ir.Scope, next int32) int32 {
	pad := func(h *ir.Scope) int32 { return e.f.Pads[h.ID].ID }
	for i := len(handlers) - 1; i >= 0; i-- {
		h, clause := handlers[i], int32(len(e.data))+1
		switch {
		case i > 0 && handlers[i-1].Kind == ir.ScopeFilter:
			i--
			e.word(noReloc, nil, catchIf)
			e.word(OwnCode, nil, pad(handlers[i]))
		case h.Class != nil:
			e.word(noReloc, nil, catchClass)
			e.word(Column, h.Class, 0)
		case h.Kind == ir.ScopeCatch:
			e.word(noReloc, nil, catchAll)
			e.word(noReloc, nil, 0)
		default:
			e.word(noReloc, nil, cleanup)
			e.word(noReloc, nil, 0)
		}
		e.word(OwnCode, nil, pad(h))
		e.link(next)
		next, e.tableBytes = clause, e.tableBytes+clauseBytes
	}
	return next
}
