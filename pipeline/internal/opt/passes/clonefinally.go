package passes

import (
	"cmp"
	"math"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// The limits of cloning, in the units of facts.SizeOf.
const (
	// DefaultCloneLimit is the size of the largest finally that is cloned, unless Context.CloneLimit gives another.
	DefaultCloneLimit = 40
	// copiesAtLimit is how many copies a finally of the largest size may have. A smaller one may have more.
	copiesAtLimit = 3
	// CloneAll is the limit under which every finally is cloned, as long as its function has room.
	CloneAll = -1
	// MaxClonedValues is how many instructions cloning may add to one function, under any limit.
	// A finally inside a finally is copied with it, so nested ones grow exponentially.
	MaxClonedValues = 200_000
)

// The achievements that others read.
const (
	FinallysCloned = "finallys cloned"
	// CloneLimitReached counts the finallys that only MaxClonedValues kept from being cloned.
	CloneLimitReached = "finallys left at the limit on growth"
)

// Run gives each way out of a try its own copy of a small finally, outside the region.
// The original then runs only for exceptions, and becomes a fault.
//
//	try { A } finally { F }    =>    try { A } fault { F }  F
func (k *Cloner) Run(c *unit.Context, f *ir.Func) {
	if !slices.ContainsFunc(f.Regions, (*ir.Region).HasFinally) {
		return
	}
	c.NeedScopes()
	c.Marks = c.Marks[:0]
	*k = Cloner{copier: k.copier, c: c, limit: cmp.Or(c.CloneLimit, DefaultCloneLimit), room: MaxClonedValues}
	if k.limit == CloneAll {
		k.limit = math.MaxInt32
	}
	for _, ends := range slices.Backward(c.EndsOutsideIn()) {
		if ends.Region.HasFinally() {
			k.consider(ends)
		}
	}
	if k.cloned > 0 {
		f.RemoveUnreachable()
	}
	c.Achieved(FinallysCloned, k.cloned, unit.Nobody)
	c.Achieved(CloneLimitReached, k.refused, unit.Nobody)
}

// Cloner is the pass clone-finally.
type Cloner struct {
	copier          edit.Copier
	c               *unit.Context
	limit           int // on the size of one finally
	room            int // the instructions that may still be added
	cloned, refused int
}

// consider lets the leaves that go to one place share a copy.
func (k *Cloner) consider(ends eh.Ends) {
	size, values := k.measure(ends.Region.Handlers[0])
	if size > k.limit {
		return
	}
	var targets []*ir.Block
	for _, leave := range ends.Leaves {
		if slices.Contains(targets, leave.Succs[0]) {
			continue
		}
		targets = append(targets, leave.Succs[0])
		if len(targets)*size > copiesAtLimit*k.limit {
			return
		}
	}
	if len(targets)*values > k.room {
		k.refused++
		return
	}
	k.room -= len(targets) * values
	k.cloned++
	k.clone(ends, targets)
}

func (k *Cloner) clone(ends eh.Ends, targets []*ir.Block) {
	finally := ends.Region.Handlers[0]
	copies := make([]*ir.Block, len(targets))
	for i, target := range targets {
		var exits []edit.CopiedExit
		copies[i], exits = k.copier.Copy(finally.Entry, k.c.Func, ends.Region.Outer, nil)
		for _, exit := range exits {
			exit.Block.End(ir.OpJump, nil, target)
		}
	}
	for _, leave := range ends.Leaves {
		leave.Redirect(0, copies[slices.Index(targets, leave.Succs[0])])
	}
	finally.Kind = ir.ScopeFault
}

// measure stops counting once a finally is too large. In the neutral form no edge leaves one.
func (k *Cloner) measure(finally *ir.Scope) (size, values int) {
	c := k.c
	c.Marks = container.Extended(c.Marks, c.Func.NumBlocks())
	for work := []*ir.Block{finally.Entry}; len(work) > 0 && size <= k.limit && values <= k.room; {
		b := container.Pop(&work)
		if c.Marks[b.ID] == finally.ID {
			continue
		}
		c.Marks[b.ID] = finally.ID
		work = append(work, b.Succs...)
		values += len(b.Values)
		for _, v := range b.Values {
			size += facts.SizeOf(v)
		}
	}
	return size, values
}
