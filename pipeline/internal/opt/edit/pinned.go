package edit

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// IsPinned reports whether b has a role in a region, so that it may be neither bypassed nor copied.
func IsPinned(c *unit.Context, b *ir.Block) bool {
	if len(b.Preds) == 0 || b.IsPad() || b.IsCleanupBody() {
		return true
	}
	pred := b.Preds[0]
	op := pred.Term().Op
	switch {
	case b.IsGuard():
		c.Apply(eh.PinnedGuards)
	case b.Region != nil || pred.Continuation == b || op == ir.OpDispatch || op == ir.OpResume && pred.Landing() != b:
		c.Apply(eh.PinnedExits)
	default:
		return false
	}
	return true
}
