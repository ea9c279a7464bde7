package ir

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// maxCleanupStates bounds the different sets of live values with which one finally or fault is entered.
const maxCleanupStates = 1024

// live is the values whose obligations are still to be met, by ID. Its methods work in
// place, so a set that has been recorded is cloned first.
type live []*Value

func (l live) find(v *Value) (int, bool) {
	return slices.BinarySearchFunc(l, v, func(a, b *Value) int { return cmp.Compare(a.ID, b.ID) })
}

func (l live) has(v *Value) bool {
	_, found := l.find(v)
	return found
}

func (l live) with(v *Value) live {
	i, _ := l.find(v)
	return slices.Insert(l, i, v)
}

func (l live) without(v *Value) live {
	if i, found := l.find(v); found {
		return slices.Delete(l, i, i+1)
	}
	return l
}

func (l live) key() string {
	var key []byte
	for _, v := range l {
		key = binary.AppendUvarint(key, uint64(v.ID))
	}
	return string(key)
}

// departure is an instruction at which control goes somewhere, with what is live then.
type departure struct {
	at   *Value
	live live
}

// walk follows every path through the function's body, or through one cleanup or filter that is
// entered with one set of live values. All paths into a block must agree on what is live. A
// cleanup is walked anew for each set, since it goes back to wherever it came from.
type walk struct {
	*dialectVerifier
	root    *Scope
	entered map[*Block]live
	work    []*Block
	unwound map[unwinding]bool

	resumed *departure
	escapes []departure // the exceptions that leave root
}

type unwinding struct {
	scope *Scope
	live  string
}

func (d *dialectVerifier) lifetimes(order []*Block) {
	for d.findOwners(order) {
	}
	for _, e := range d.walk(d.f.Entry(), nil).escapes {
		d.nothingLeft(e, "an exception leaves the function from here")
	}
}

// findOwners reports whether it learnt anything. An owner that goes through a phi beside its borrow becomes that phi.
func (d *dialectVerifier) findOwners(order []*Block) (changed bool) {
	add := func(borrow, owner *Value) {
		if !slices.Contains(d.owners[borrow], owner) {
			d.owners[borrow], changed = append(d.owners[borrow], owner), true
			d.borrows[owner] = append(d.borrows[owner], borrow)
		}
	}
	for _, b := range order {
		phis := b.Phis()
		for _, phi := range phis {
			for i, arg := range phi.Args {
				for _, owner := range d.owners[arg] {
					if j := slices.IndexFunc(phis, func(other *Value) bool { return other.Args[i] == owner }); j >= 0 {
						owner = phis[j]
					}
					add(phi, owner)
				}
			}
		}
		for _, v := range b.Values {
			if v.Op == OpBeginBorrow {
				add(v, v.Args[0])
			}
		}
	}
	return changed
}

func (d *dialectVerifier) walk(entry *Block, l live) *walk {
	root, key := entry.Scope, l.key()
	if d.summaries[root] == nil {
		d.summaries[root] = map[string]*walk{}
	}
	if w := d.summaries[root][key]; w != nil {
		return w
	}
	w := &walk{dialectVerifier: d, root: root, entered: map[*Block]live{entry: l}, work: []*Block{entry}, unwound: map[unwinding]bool{}}
	if d.summaries[root][key] = w; len(d.summaries[root]) > maxCleanupStates {
		d.fail(entry.Term(), "the %s is entered with more than %d different sets of live values", root.Kind, maxCleanupStates)
	}
	for i := 0; i < len(w.work) && d.err == nil; i++ {
		w.block(w.work[i])
	}
	return w
}

var endings = [...]string{Owned: "destroy", Borrowed: "end_borrow", Token: "end_catch", Unthrown: "throw"}

func (d *dialectVerifier) nothingLeft(e departure, when string) {
	if len(e.live) > 0 {
		v := e.live[len(e.live)-1]
		d.fail(e.at, "%s lacks its %s when %s", d.name(v), endings[d.kinds[v.ID]], when)
	}
}

func (d *dialectVerifier) agree(e departure, other live) {
	for _, v := range slices.Concat(e.live, other) {
		if e.live.has(v) != other.has(v) {
			d.fail(e.at, "%s lacks its %s on only some of the paths that meet after this", d.name(v), endings[d.kinds[v.ID]])
		}
	}
}

func (w *walk) enter(b *Block, e departure) {
	if earlier, seen := w.entered[b]; seen {
		w.agree(e, earlier)
		return
	}
	w.entered[b], w.work = e.live, append(w.work, b)
}

func (w *walk) block(b *Block) {
	l := slices.Clone(w.entered[b])
	for _, v := range b.Values[len(b.Phis()):] {
		for _, arg := range v.Args {
			w.use(v, w.anchors[arg.ID], l)
		}
		switch v.Op {
		case OpDestroy, OpGive, OpEndBorrow, OpEndCatch, OpThrow:
			l = w.end(v, v.Args[0], l)
		}
		if canThrow(v) {
			w.unwind(b.Scope, departure{v, slices.Clone(l)})
		}
		if w.kinds[v.ID] != Unowned {
			l = l.with(v)
		}
	}
	w.terminator(b, departure{b.Term(), l})
}

// canThrow knows that, of the runtime's functions, only FaultFunc throws.
func canThrow(v *Value) bool {
	callee, _ := v.Sym.(*Func)
	return v.MayThrow() && (v.Op != OpCall || !callee.Runtime || callee.Name == FaultFunc)
}

func (w *walk) use(user, v *Value, l live) {
	if v == nil || l.has(v) {
		return
	}
	for s := user.Block.Scope; s != nil && !s.Encloses(v.Block.Scope); s = s.Parent() {
		if s.Kind == ScopeFilter {
			w.fail(user, "a filter cannot use %s: it runs before the cleanups that decide whether that is live", w.name(v))
		}
	}
	w.fail(user, "%s is used after its %s, or after it was passed on", w.name(v), endings[w.kinds[v.ID]])
}

func (w *walk) end(at, v *Value, l live) live {
	for _, borrow := range w.borrows[v] {
		if l.has(borrow) {
			w.fail(at, "the borrow %s outlives its owner %s", w.name(borrow), w.name(v))
		}
	}
	return l.without(v)
}

func (w *walk) terminator(b *Block, e departure) {
	switch {
	case e.at.Op == OpReturn:
		w.nothingLeft(e, "the function returns")
	case e.at.Op == OpResume && w.resumed != nil:
		w.agree(e, w.resumed.live)
	case e.at.Op == OpResume:
		w.resumed = &e
	case e.at.Op == OpGuard:
		w.filters(b.Region)
	case b.LeavesThroughFinally():
		var resumes bool
		if e.live, resumes = w.cleanUp(b.Scope.Region, e.live); !resumes {
			return
		}
	}
	for _, succ := range b.RealSuccs() {
		w.enter(succ, departure{e.at, w.pass(b, succ, e.live)})
	}
}

// filters checks that each filter of r meets its own obligations.
func (w *walk) filters(r *Region) {
	for _, h := range r.Handlers {
		if h.Kind != ScopeFilter {
			continue
		}
		filter := w.walk(h.Entry, nil)
		if filter.resumed != nil {
			w.nothingLeft(*filter.resumed, "the filter ends")
		}
		for _, e := range filter.escapes {
			w.nothingLeft(e, "an exception leaves the filter from here")
		}
	}
}

// pass hands values to the phis of succ. Borrows go first, so that an owner can go with them.
func (w *walk) pass(b, succ *Block, l live) live {
	phis := succ.Phis()
	if len(phis) == 0 {
		return l
	}
	edge, l := slices.Index(succ.Preds, b), slices.Clone(l)
	for _, kind := range []Ownership{Unowned, Borrowed, Owned} {
		for _, phi := range phis {
			if arg := phi.Args[edge]; w.kinds[phi.ID] == kind {
				w.use(phi, w.anchors[arg.ID], l)
				l = w.end(phi, arg, l)
			}
		}
	}
	for _, phi := range phis {
		if w.kinds[phi.ID] != Unowned {
			l = l.with(phi)
		}
	}
	return l
}

// cleanUp runs the finally or fault of r, and tells what is live if it resumes.
func (w *walk) cleanUp(r *Region, l live) (after live, resumes bool) {
	cleanup := w.walk(r.Handlers[0].Entry, l)
	for _, e := range cleanup.escapes {
		w.unwind(r.Outer, e)
	}
	if cleanup.resumed == nil {
		return nil, false
	}
	return cleanup.resumed.live, true
}

// unwind follows an exception of any class outwards from s.
func (w *walk) unwind(s *Scope, e departure) {
	for goesOn := true; goesOn && w.err == nil; s = s.Parent() {
		key := unwinding{s, e.live.key()}
		if w.unwound[key] {
			return
		}
		w.unwound[key] = true
		switch {
		case s == w.root:
			w.escapes = append(w.escapes, e)
			return
		case s.Kind != ScopeTry:
		case s.Region.Handlers[0].IsCleanup():
			e.live, goesOn = w.cleanUp(s.Region, e.live)
		default:
			goesOn = w.catches(s.Region, e)
		}
	}
}

// catches enters each catch of r, and reports whether an exception can pass them all.
func (w *walk) catches(r *Region, e departure) bool {
	for i, h := range r.Handlers {
		if h.Kind != ScopeCatch {
			continue
		}
		if w.enter(h.Entry, e); h.Class == nil && (i == 0 || r.Handlers[i-1].Kind != ScopeFilter) {
			return false
		}
	}
	return true
}
