package dialects

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// RemoveDeadOwnership is dead code elimination for ownership SSA. It removes the owned and reborrow phis,
// the borrows and the copies that are only ever ended.
//
//	left:   jump join                                left:   destroy %l; jump join
//	right:  jump join                          =>    right:  destroy %r; jump join
//	join:   %x = phi ref left: %l, right: %r         join:
//	        destroy %x
//
// A destroy can run a deinit, so it never changes places with an effect, a read of memory or
// another destroy; and no borrow is ended before a destroy that stays in its scope.
func RemoveDeadOwnership(c *unit.Context, f *ir.Func) {
	if !f.Dialects {
		return
	}
	// Each step can make work for the others.
	steps := []func(*unit.Context, *ir.Func) (removed int){forwardIdlePhis, removeDeadPhis, removeDeadScopes}
	for changed := true; changed; {
		changed = false
		for _, step := range steps {
			removed := step(c, f)
			if removed > 0 {
				f.Sweep()
				changed = true
			}
		}
	}
}

// usersOf lists, by ID, an instruction for each use.
func usersOf(f *ir.Func) [][]*ir.Value {
	users := make([][]*ir.Value, f.NumValues())
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			for _, arg := range v.Args {
				users[arg.ID] = append(users[arg.ID], v)
			}
		}
	}
	return users
}

// forwardIdlePhis removes the phis that hand on one value, as round a loop that does not replace
// it. A reborrow stays while an owned phi beside it does, since that may be its owner.
func forwardIdlePhis(c *unit.Context, f *ir.Func) (removed int) {
	kinds := f.Ownerships()
	for _, b := range f.Blocks {
		phis := b.Phis()
		hasOwner := slices.ContainsFunc(phis, func(phi *ir.Value) bool { return kinds[phi.ID] == ir.Owned })
		for _, phi := range phis {
			match.ResolveArgs(phi)
			only := edit.SoleArgument(phi)
			removable := kinds[phi.ID] == ir.Owned || kinds[phi.ID] == ir.Borrowed && !hasOwner
			if removable && only != nil && only.Block.Scope.Encloses(b.Scope) {
				phi.Forward(only)
				removed++
			}
		}
	}
	c.Achieved("phis removed", removed, unit.Nobody)
	return removed
}

// removeDeadPhis ends a dead phi's arguments on the edges into its block. On each edge the borrows
// end first, and the destroys follow in their old order; both come after all that was there.
func removeDeadPhis(c *unit.Context, f *ir.Func) (removed int) {
	users := usersOf(f)
	for _, b := range slices.Clone(f.Blocks) {
		// The edge of a leave is taken after its finally, where the values of the try have no name.
		if len(b.Phis()) == 0 || slices.ContainsFunc(b.Preds, (*ir.Block).LeavesThroughFinally) {
			continue
		}
		ends := movableEnds(b, users)
		if !c.Ledger.On(eh.BorrowOrder) {
			orderEndsByPhi(b, ends)
		}
		if len(ends) == 0 {
			continue
		}
		for i := 0; i < len(b.Preds); i++ {
			edge := blockOnEdge(b.Preds[i], b)
			for _, end := range ends {
				phi := end.Args[0]
				edge.Add(end.Op, ir.Void, phi.Args[i])
			}
		}
		for _, end := range ends {
			phi := end.Args[0]
			phi.Delete()
			end.Delete()
		}
		b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.OpDeleted })
		removed += len(ends)
	}
	c.Achieved("phis removed", removed, unit.Nobody)
	return removed
}

// movableEnds lists the end_borrows and then the destroys that are the only users of phis of b,
// and that can move to its top.
func movableEnds(b *ir.Block, users [][]*ir.Value) []*ir.Value {
	var borrows, destroys []*ir.Value
	observed := false // something has been passed that a destroy must stay behind
	for _, v := range b.Values[len(b.Phis()):] {
		dead := endsDeadPhi(v, b, users)
		switch {
		case dead && v.Op == ir.OpEndBorrow:
			borrows = append(borrows, v)
		case dead && !observed:
			destroys = append(destroys, v)
		case v.Op == ir.OpDestroy:
			// This destroy stays, so no later end may move above it.
			return append(borrows, destroys...)
		case !isUnobservable(v):
			observed = true
		}
	}
	return append(borrows, destroys...)
}

// endsDeadPhi reports whether v is an end_borrow or a destroy, and the only user of a phi of b.
func endsDeadPhi(v *ir.Value, b *ir.Block, users [][]*ir.Value) bool {
	if v.Op != ir.OpEndBorrow && v.Op != ir.OpDestroy {
		return false
	}
	ended := v.Args[0]
	return ended.Op == ir.OpPhi && ended.Block == b && slices.Equal(users[ended.ID], []*ir.Value{v})
}

// isUnobservable reports whether v neither does nor sees anything that a deinit could.
func isUnobservable(v *ir.Value) bool { return v.Op.IsPure() && !v.MayThrow() }

// blockOnEdge is a block whose end is reached only on the way from pred to b.
func blockOnEdge(pred, b *ir.Block) *ir.Block {
	if len(pred.Succs) == 1 {
		return pred
	}
	return pred.SplitEdge(slices.Index(pred.Succs, b))
}

// removeDeadScopes removes each borrow that nothing looks through, and each copy that is destroyed
// at once. What it was copied from is still live then, so that destroy runs no deinit.
func removeDeadScopes(c *unit.Context, f *ir.Func) int {
	users := usersOf(f)
	borrows, copies := 0, 0
	for _, b := range f.Blocks {
		for i, v := range b.Values {
			uses := users[v.ID]
			switch {
			case v.Op == ir.OpBeginBorrow && areAllEndBorrows(uses):
				borrows++
			case v.Op == ir.OpCopyValue && isDestroyedAtOnce(uses, b.Values[i+1:]):
				copies++
			default:
				continue
			}
			for _, end := range uses {
				end.Delete()
			}
			v.Delete()
		}
	}
	c.Achieved("borrows removed", borrows, unit.Nobody)
	c.Achieved("copies removed", copies, unit.Nobody)
	return borrows + copies
}

func areAllEndBorrows(uses []*ir.Value) bool {
	return !slices.ContainsFunc(uses, func(user *ir.Value) bool { return user.Op != ir.OpEndBorrow })
}

// isDestroyedAtOnce reports whether uses is one destroy, with nothing observable before it in rest,
// the remainder of a block.
func isDestroyedAtOnce(uses, rest []*ir.Value) bool {
	if len(uses) != 1 || uses[0].Op != ir.OpDestroy {
		return false
	}
	// There is always one: the terminator is observable.
	next := slices.IndexFunc(rest, func(v *ir.Value) bool { return !isUnobservable(v) })
	return rest[next] == uses[0]
}
