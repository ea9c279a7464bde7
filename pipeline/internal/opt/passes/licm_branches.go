package passes

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/ir"
)

// Where a check is a branch to a failing arm, hoisting it is loop predication: the preheader gets a
// branch to the same arm, and the one in the loop is decided.
//
//	head: %c = cmp eq %a, 0          pre:  %d = cmp eq %a, 0;  branch %d, arm, head
//	      branch %c, arm, body  =>   head: branch 0, arm, body

// hoistBranch reports whether it has moved b's branch out of l.
func (h *hoister) hoistBranch(b *ir.Block, l *flow.Loop, round *firstRound) bool {
	if !round.certain || !round.quiet || eh.IsLanding(l.Header) || match.IsConst(b.Term().Args[0], 0) {
		return false
	}
	check := b.AsCheck()
	if check == nil || !h.isInvariant(check, l) || !h.canMoveEdge(b.Out(0), l, round) {
		return false
	}
	h.noteMovedSite(check, b, l, round)
	h.dom.Idom(l.Header).Append(check)
	b.Term().Args[0] = h.c.Literals.Boolean(false)
	h.hoisted++
	if next := b.NextInLine(); next != nil {
		round.next = next
		if check.Op == ir.OpNullCheck {
			h.learnFrom(check, flow.Point{Block: next})
		}
	}
	return true
}

// branchInstead replaces the check of site, which is alone in its block, by a branch.
func (h *hoister) branchInstead(site movedSite, inFirstRound func(*ir.Value) *ir.Value) {
	b := site.check.Block
	next := b.Succs[0]
	b.Reopen()
	b.Values = b.Values[:0]
	b.End(ir.OpBranch, b.Failure(site.check))
	b.CopyEdge(site.from.Out(0), inFirstRound)
	b.AddEdge(next)
}
