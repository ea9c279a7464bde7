package probes

import (
	"slices"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// forwardStores replaces a load by what was stored, if on every path to it the last write of its
// place is a store of just that place.
//
//	a: store p, 1; jump c
//	b: store p, 2; jump c        =>    c: x = phi 1, 2
//	c: x = load p
func forwardStores(c *pass.Context, f *ir.Func) {
	for _, b := range f.Blocks {
		for _, load := range slices.Clone(b.Values) {
			if load.Op != ir.OpLoad || load.Mem.IsNarrow() {
				continue
			}
			s := storeSearch{c: c, place: pass.PlaceOf(load), stored: c.NewVariable(load.Type), seen: map[*ir.Block]bool{}}
			if x := s.valueAt(load); x != nil {
				load.Forward(x)
				c.Count("loads removed", 1)
			}
		}
	}
	f.Sweep()
}

// storeSearch walks back from one load.
type storeSearch struct {
	c      *pass.Context
	place  pass.Place
	stored *pass.Variable
	seen   map[*ir.Block]bool
}

func (s *storeSearch) valueAt(load *ir.Value) *ir.Value {
	b := load.Block
	x, ended := s.lastWrite(b.Values[:slices.Index(b.Values, load)])
	known := x != nil || !ended && s.knownOnEntry(b)
	switch {
	case !known || !s.c.Permitted():
		return nil
	case x == nil:
		return s.stored.AtEntry(b)
	}
	return x
}

// lastWrite reports whether the search ends among values, and gives the stored value if it ends well.
func (s *storeSearch) lastWrite(values []*ir.Value) (stored *ir.Value, ended bool) {
	for _, v := range slices.Backward(values) {
		if v.Op == ir.OpStore && pass.PlaceOf(v) == s.place {
			return v.Args[1], true
		}
		if v == s.place.Base || s.c.EffectsOn(v, s.place).Writes {
			return nil, true
		}
	}
	return nil, false
}

func (s *storeSearch) knownOnEntry(b *ir.Block) bool {
	if len(b.Preds) == 0 || s.c.EntryEffects(b).Writes {
		return false
	}
	for _, pred := range b.Preds {
		if s.seen[pred] {
			continue
		}
		s.seen[pred] = true
		x, ended := s.lastWrite(pred.Values)
		if x != nil {
			s.stored.Define(pred, x)
		} else if ended || !s.knownOnEntry(pred) {
			return false
		}
	}
	return true
}
