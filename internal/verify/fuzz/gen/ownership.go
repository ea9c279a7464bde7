package gen

import (
	"fmt"
	"slices"
	"strings"
)

// owned is a @Resource that a cleanup around the open block will destroy.
const owned kind = "owned"

// holding is an owned value and its borrow, either of which may be absent.
type holding struct{ owner, borrow string }

// newOwned cannot throw.
func (f *function) newOwned() string {
	if outer, ok := f.outerOwned(); ok && f.chance(40) {
		return f.value("copy_value %s", outer)
	}
	o := f.value("new_owned %s", pick(f, "@Resource", "@Resource", "@Careful"))
	f.emit("store i64 %s+16, %d", o, 1000+f.names)
	if f.chance(10) {
		return f.value("take %s", f.value("give %s", o))
	}
	return o
}

func (f *function) outerOwned() (string, bool) {
	v, ok := f.choose(f.values, owned)
	return v.name, ok && !f.inside(inFilter)
}

func (f *function) hold(borrowed bool) holding {
	h := holding{owner: f.newOwned()}
	if borrowed {
		h.borrow = f.value("begin_borrow %s", h.owner)
	}
	return h
}

func (f *function) release(h holding) {
	if h.borrow != "" {
		f.emit("end_borrow %s", h.borrow)
	}
	f.emit("destroy %s", h.owner)
}

// touch reads or changes the object, and cannot throw.
func (f *function) touch(h holding) {
	through := h.borrow
	if through == "" {
		through = h.owner
	}
	word := f.value("load i64 %s+16", through)
	if f.chance(40) {
		f.emit("store i64 %s+16, %s", through, f.value("add i64 %s, 100000", word))
	} else {
		f.assignFrom(word, i64)
	}
}

func (f *function) ownedScope() { f.keep(f.hold(f.chance(50))) }

// keep holds h across statements that may throw, and then lets it go.
func (f *function) keep(h holding) {
	f.protected(OwnedCleanup, func() {
		f.offer(h.owner, owned)
		pick(f, f.body, f.ownedJoin, f.ownedLoop)()
		f.touch(h)
		pick(f, f.hazard, f.body)()
	}, func() { f.release(h) })
}

// incoming is what one predecessor hands to the phis of a block.
type incoming struct {
	label string
	held  []holding
}

// ownedJoin merges objects through phis, many of which are then only ended.
func (f *function) ownedJoin() {
	borrowed := make([]bool, 1+f.IntN(3))
	for i := range borrowed {
		borrowed[i] = f.chance(60)
	}
	join := f.fresh("join")
	var edges []incoming
	end := func(terminator string) {
		edges = append(edges, f.holdAll(borrowed))
		f.emit("%s %s", terminator, join)
	}
	f.sealed(func() {
		switch f.IntN(4) {
		case 0:
			edges = f.crossOver(borrowed, join)
		case 1:
			f.joinFromRegion(end)
		default:
			labels := []string{f.fresh("then"), f.fresh("else")}
			f.emit("branch %s, %s, %s", f.condition(), labels[0], labels[1])
			for _, label := range labels {
				f.arm(label, func() { end("jump") })
			}
		}
	})
	f.open(join)
	f.releaseAll(f.phis(edges))
}

// holdAll may leave a destroy of its own as the last thing before the terminator.
func (f *function) holdAll(borrowed []bool) incoming {
	edge := incoming{label: f.label}
	for _, b := range borrowed {
		h := f.hold(b)
		if edge.held = append(edge.held, h); f.chance(60) {
			f.touch(h)
		}
	}
	if f.chance(30) {
		f.release(f.hold(false))
	}
	return edge
}

// crossOver reaches join by a critical edge, and by a block that only jumps.
func (f *function) crossOver(borrowed []bool, join string) []incoming {
	condition, side := f.condition(), f.fresh("side")
	direct := f.holdAll(borrowed)
	crossed := incoming{side, slices.Clone(direct.held)}
	if last := len(borrowed) - 1; borrowed[0] == borrowed[last] {
		crossed.held[0], crossed.held[last] = crossed.held[last], crossed.held[0]
	}
	f.emit("branch %s, %s, %s", condition, side, join)
	f.arm(side, func() { f.emit("jump %s", join) })
	return []incoming{direct, crossed}
}

// joinFromRegion passes objects out of a try and its catch, or out of a try through its finally.
func (f *function) joinFromRegion(end func(terminator string)) {
	handler, kind := f.fresh("handler"), pick(f, "catch", "catch", "finally")
	f.guard([]string{kind + " " + handler}, context{}, func() {
		f.hazard()
		end("leave")
	})
	f.arm(handler, func() {
		if kind == "catch" {
			end("leave")
			return
		}
		f.emit("call @print(%d)", f.names)
		f.emit("resume")
	})
}

// phis writes them in any order.
func (f *function) phis(edges []incoming) (merged []holding) {
	var lines []string
	phi := func(shape Shape, argument func(incoming) string) string {
		if argument(edges[0]) == "" {
			return ""
		}
		name, args := f.fresh("%v"), []string{}
		for _, e := range edges {
			args = append(args, e.label+": "+argument(e))
		}
		f.mark(shape)
		lines = append(lines, fmt.Sprintf("%s = phi ref %s", name, strings.Join(args, ", ")))
		return name
	}
	for i := range edges[0].held {
		merged = append(merged, holding{
			phi(OwnedPhi, func(e incoming) string { return e.held[i].owner }),
			phi(Reborrow, func(e incoming) string { return e.held[i].borrow }),
		})
	}
	for _, i := range f.Perm(len(lines)) {
		f.emit("%s", lines[i])
	}
	return merged
}

// releaseAll ends things in any order, now and then with something observable in between.
func (f *function) releaseAll(held []holding) {
	for _, i := range f.Perm(len(held)) {
		switch f.IntN(10) {
		case 0:
			f.touch(held[i])
		case 1:
			f.assignFrom(f.value("load i64 @h+8"), i64)
		case 2:
			f.emit("call @print(%d)", f.names)
		}
		f.release(held[i])
	}
}

// ownedLoop carries an object round a loop, which replaces it or hands it on as it is.
func (f *function) ownedLoop() {
	if f.trips > maxTrips {
		return
	}
	l, borrowed := f.newLoop("0"), f.chance(60)
	first, from := f.hold(borrowed), f.label
	carried := holding{owner: f.fresh("%v")}
	if borrowed {
		carried.borrow = f.fresh("%v")
	}
	f.emit("jump %s", l.head)
	next := carried
	f.arm(l.body, func() {
		if f.chance(50) {
			f.touch(carried)
		}
		if f.chance(60) {
			f.trips *= 3
			f.sealed(func() { pick(f, f.release, f.release, f.keep)(carried) })
			f.trips /= 3
			next = f.hold(borrowed)
		}
		f.emit("jump %s", l.head)
	})
	latch := f.label
	f.open(l.head)
	f.mark(OwnedLoop)
	f.emit("%s = phi ref %s: %s, %s: %s", carried.owner, from, first.owner, latch, next.owner)
	if borrowed {
		f.emit("%s = phi ref %s: %s, %s: %s", carried.borrow, from, first.borrow, latch, next.borrow)
	}
	f.emit("branch %s, %s, %s", f.value("cmp lt %s, 3", f.step(l, 1)), l.body, l.done)
	f.open(l.done)
	f.release(carried)
}
