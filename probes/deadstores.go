package probes

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// removeDeadStores removes a store that every path overwrites before anything may read it or throw.
//
//	store p, 1; branch c, a, b         branch c, a, b
//	a: store p, 2                =>    a: store p, 2
//	b: store p, 3                      b: store p, 3
func removeDeadStores(c *pass.Context, f *ir.Func) {
	for _, b := range f.Blocks {
		for i, store := range b.Values {
			if store.Op != ir.OpStore {
				continue
			}
			s := readSearch{c: c, place: pass.PlaceOf(store), seen: map[*ir.Block]bool{}}
			if !s.mayRead(b, i+1) && c.Permitted() {
				store.Delete()
				c.Count("stores removed", 1)
			}
		}
	}
	f.Sweep()
}

// readSearch walks forward from one store.
type readSearch struct {
	c     *pass.Context
	place pass.Place
	seen  map[*ir.Block]bool
}

// mayRead reports whether the store can be seen from b.Values[from] on.
func (s *readSearch) mayRead(b *ir.Block, from int) bool {
	for _, v := range b.Values[from:] {
		if v.Op == ir.OpStore && pass.PlaceOf(v) == s.place {
			return false
		}
		// Once its base is computed again, the same words name another place.
		if v == s.place.Base || observes(s.c.EffectsOn(v, s.place)) {
			return true
		}
	}
	for _, succ := range b.Succs {
		if s.seen[succ] {
			continue
		}
		s.seen[succ] = true
		if observes(s.c.EntryEffects(succ)) || s.mayRead(succ, 0) {
			return true
		}
	}
	return false
}

func observes(e eh.Effects) bool { return e.Reads || e.Throws }
