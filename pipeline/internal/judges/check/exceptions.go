package check

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// filter is a filter's scope, with what it writes to slots, in its own regions too.
type filter struct {
	scope  *ir.Scope
	writes []mir.Operand
}

func findFilters(f *mir.Func) (filters []filter) {
	for _, r := range f.Source.Regions {
		for _, h := range r.Handlers {
			if h.Kind == ir.ScopeFilter {
				filters = append(filters, filter{h, slotsWrittenIn(f, h)})
			}
		}
	}
	return filters
}

func slotsWrittenIn(f *mir.Func, scope *ir.Scope) (writes []mir.Operand) {
	for _, b := range f.Blocks {
		if !scope.Encloses(b.Scope) {
			continue
		}
		for i := range b.Insts {
			if dst := b.Insts[i].Dst; dst.Loc.IsSlot() {
				writes = append(writes, dst)
			}
		}
	}
	return writes
}

// sees reports whether an exception from scope can come to the filter in the first pass.
func (f filter) sees(scope *ir.Scope) bool {
	for try := scope.Try(); try != nil; try = try.Parent().Try() {
		if try.Region == f.scope.Region {
			return true
		}
		if try.Region.CatchesAll() {
			break
		}
	}
	return false
}

// afterFilters drops from s what the filters may overwrite for an exception from scope.
func (c *allocation) afterFilters(s facts, scope *ir.Scope) facts {
	for _, f := range c.filters {
		if !f.sees(scope) {
			continue
		}
		for _, written := range f.writes {
			s = slices.DeleteFunc(s, func(known fact) bool { return known.place() == written.Loc && known.value() != written.V })
		}
	}
	return s
}

// throw follows an exception from in. A finally further down may replace the exception, so any
// of the filters may have run before any handler, and even before a call returns normally.
func (c *allocation) throw(v *visit, in *mir.Inst) error {
	b := v.block
	if b.Scope == nil && !b.Unwinds {
		return nil
	}
	s := c.afterFilters(append(c.thrown[:0], c.now...), b.Scope)
	c.thrown = s
	for _, f := range c.filters {
		if in.Op != mir.Unwind && f.sees(b.Scope) {
			c.reach(c.f.Pads[f.scope.ID], v.running.around(f.scope), s.inSlots())
		}
	}
	if in.Op.IsCall() {
		c.now = c.now.intersect(s)
	}
	// A check makes its edge's copies before it raises the fault. A call's come after the unwinder.
	if in.Op.IsCall() || in.Op == mir.Unwind {
		s = s.destroy(c.f.LostAtLanding())
	}
	if b.Unwinds {
		return c.cross(b, b.Landing, v.running, s)
	}
	c.offer(b.Scope.Try(), v.running, s.destroy(c.f.LostAtLanding()))
	return nil
}

// offer records that an exception may come to the handlers of a try, which may be nil, with s true.
// All that reach one try are followed further together, so deep nesting costs no more than it must.
func (c *allocation) offer(try *ir.Scope, running *entry, s facts) {
	if try != nil {
		c.update(&c.offers[try.ID], visit{try: try, running: running.around(try)}, s)
	}
}

// secondPass goes to each catch of v's try and on outwards, or else to its finally or fault.
func (c *allocation) secondPass(v *visit) {
	region := v.try.Region
	for _, h := range region.Handlers {
		if h.Kind != ir.ScopeFilter && h.Entry != nil {
			c.reach(c.f.Pads[h.ID], c.land(h, v.running), v.facts)
		}
	}
	if !region.Handlers[0].IsCleanup() && !region.CatchesAll() {
		c.offer(region.Outer.Try(), v.running, v.facts)
	}
}

// land is the context in which a handler starts for an exception.
func (c *allocation) land(handler *ir.Scope, running *entry) *entry {
	running = running.around(handler)
	if handler.IsCleanup() {
		return c.enter(handler, nil, running)
	}
	return running
}

// around drops the finallys that an exception abandons on its way to a part of a region.
func (e *entry) around(part *ir.Scope) *entry {
	for e != nil && !e.handler.Encloses(part.Parent()) {
		e = e.outer
	}
	return e
}

// enter gives equal entries one address, so that contexts compare as pointers.
func (c *allocation) enter(handler *ir.Scope, leave *mir.Block, outer *entry) *entry {
	key := entry{handler, leave, outer}
	if c.entries == nil {
		c.entries = map[entry]*entry{}
	}
	if c.entries[key] == nil {
		c.entries[key] = &entry{handler, leave, outer}
	}
	return c.entries[key]
}
