package check

import (
	"iter"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// findFilterWrites lists, by scope, what each filter writes to slots, in its own regions too.
func findFilterWrites(f *mir.Func) [][]mir.Operand {
	writes := make([][]mir.Operand, f.Source.NumScopes())
	for _, b := range f.Blocks {
		for s := b.Scope; s != nil; s = s.Parent() {
			if s.Kind != ir.ScopeFilter {
				continue
			}
			for i := range b.Insts {
				if dst := b.Insts[i].Dst; dst.Loc.IsSlot() {
					writes[s.ID] = append(writes[s.ID], dst)
				}
			}
		}
	}
	return writes
}

// handlersAround yields the handlers that an exception from scope meets, in order, up to a catch
// that takes everything or the edge of a filter.
func handlersAround(scope *ir.Scope) iter.Seq[*ir.Scope] {
	return func(yield func(*ir.Scope) bool) {
		for s := scope; s != nil && s.Kind != ir.ScopeFilter; s = s.Parent() {
			if s.Kind != ir.ScopeTry {
				continue
			}
			filtered := false
			for _, h := range s.Region.Handlers {
				if !yield(h) || h.Kind == ir.ScopeCatch && h.Class == nil && !filtered {
					return
				}
				filtered = h.Kind == ir.ScopeFilter
			}
		}
	}
}

// throw follows an exception from in. A finally further down may replace the exception, so any
// of the filters may have run before any handler, and even before a call returns normally.
// It reports whether the filters destroyed facts that the normal path keeps.
func (c *allocation) throw(v *visit, in *mir.Inst) (diverged bool) {
	s := append(c.spare[:0], c.now...)
	for h := range handlersAround(v.block.Scope) {
		for _, written := range c.filterWrites[h.ID] {
			s = slices.DeleteFunc(s, func(f fact) bool { return f.place() == written.Loc && f.value() != written.V })
		}
	}
	for h := range handlersAround(v.block.Scope) {
		if h.Kind == ir.ScopeFilter {
			c.reach(c.f.Pads[h.ID], v.running.around(h), s.inSlots())
		}
	}
	c.secondPass(v.block.Scope, v.running, s.inSlots())
	if c.spare = s; in.Op.IsCall() {
		c.now = c.now.intersect(s)
	}
	return len(s) != len(c.now)
}

// secondPass goes to each catch that may take an exception from scope, up to the first finally or fault.
func (c *allocation) secondPass(scope *ir.Scope, running *entry, slots facts) {
	for h := range handlersAround(scope) {
		switch h.Kind {
		case ir.ScopeCatch:
			c.reach(c.f.Pads[h.ID], running.around(h), slots)
		case ir.ScopeFinally, ir.ScopeFault:
			c.reach(c.f.Pads[h.ID], c.enter(h, nil, running.around(h)), slots)
			return
		}
	}
}

// around drops the finallys that an exception abandons on its way to handler.
func (e *entry) around(handler *ir.Scope) *entry {
	for e != nil && !e.handler.Encloses(handler.Parent()) {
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
