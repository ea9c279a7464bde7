package interp

import "ehlab/pipeline/ir"

// exception is an object in flight, with the verdict of the first pass.
type exception struct {
	object int64
	// frame and catch say where it lands. They are nil if it is unhandled or escapes a filter.
	frame *frame
	catch *ir.Scope
}

// regionState is what a region's running handler was entered with.
type regionState struct {
	object   int64      // for a catch or filter
	inFlight *exception // for a finally or fault; nil on the normal path
	next     int32      // where a finally goes on the normal path
}

// noPlace is the position of no instruction: control leaves the function, or the filter.
const noPlace = -1

// throw is the first pass. It asks each catch in turn, innermost first, and runs their filters on
// top of the frames that threw. The search ends at the edge of a running filter.
func (m *machine) throw(thrower *frame, site *ir.Value, object int64) *exception {
	thrower.site = site
	class := m.classOf(object)
	for fr := thrower; fr != nil; fr = fr.caller {
		if m.trace != nil {
			m.invoke(nil, m.function(m.trace), object, m.addressOf(fr.fn.Func), truth(fr == thrower))
		}
		for s := fr.site.Block.Scope; s != nil; s = s.Parent() {
			switch s.Kind {
			case ir.ScopeFilter:
				return &exception{object: object}
			case ir.ScopeTry:
				if catch := m.chooseCatch(fr, s.Region, object, class); catch != nil {
					return &exception{object, fr, catch}
				}
			}
		}
	}
	return &exception{object: object}
}

func (m *machine) chooseCatch(fr *frame, r *ir.Region, object int64, class *ir.Class) *ir.Scope {
	for i, h := range r.Handlers {
		switch {
		case h.Kind != ir.ScopeCatch:
		case i > 0 && r.Handlers[i-1].Kind == ir.ScopeFilter:
			if m.filterAccepts(fr, r.Handlers[i-1], object) {
				return h
			}
		case h.Class == nil || class.IsA(h.Class):
			return h
		}
	}
	return nil
}

func (m *machine) filterAccepts(fr *frame, filter *ir.Scope, object int64) bool {
	site := fr.site
	fr.regions[filter.Region.ID].object = object
	m.filters++
	verdict, escaped := m.execute(fr, fr.fn.starts[filter.Entry.ID])
	m.filters--
	fr.site = site
	return escaped == nil && verdict != 0
}

// raise throws the exception of a fault, by calling the program's FaultFunc in the place of site.
func (m *machine) raise(fr *frame, site *ir.Value, fault ir.Fault) *exception {
	if site.NoFault {
		trap("%v faults (%v) although it is marked as safe", site.Op, fault)
	}
	if m.fault == nil {
		trap("%v faults (%v) and the program has no @%s", site.Op, fault, ir.FaultFunc)
	}
	fr.site = site
	_, thrown := m.invoke(fr, m.function(m.fault), int64(fault))
	if thrown == nil {
		trap("@%s returned", ir.FaultFunc)
	}
	return thrown
}

// unwind is one step of the second pass: it finds the next handler that e enters on its way out of scope.
func (fr *frame) unwind(scope *ir.Scope, e *exception) int32 {
	for s := scope; s != nil && s.Kind != ir.ScopeFilter; s = s.Parent() {
		if s.Kind != ir.ScopeTry {
			continue
		}
		r := s.Region
		if e.frame == fr && e.catch.Region == r {
			fr.regions[r.ID].object = e.object
			return fr.fn.starts[e.catch.Entry.ID]
		}
		if len(r.Handlers) > 0 && (r.HasFinally() || r.Handlers[0].Kind == ir.ScopeFault) {
			fr.regions[r.ID].inFlight = e
			return fr.fn.starts[r.Handlers[0].Entry.ID]
		}
	}
	return noPlace
}

// leave is where a leave to target goes first.
func (fr *frame) leave(scope *ir.Scope, target int32) int32 {
	r := scope.Region
	if !r.HasFinally() {
		return target
	}
	fr.regions[r.ID] = regionState{next: target}
	return fr.fn.starts[r.Handlers[0].Entry.ID]
}
