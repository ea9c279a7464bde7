package ir

// IsGuard reports whether b opens a region.
func (b *Block) IsGuard() bool { return b.Region != nil && b.Region.Guard == b }

// LeavesThroughFinally reports whether b ends in a leave that runs a finally.
func (b *Block) LeavesThroughFinally() bool {
	return b.Scope != nil && b.Scope.Kind == ScopeTry && b.Scope.Region.HasFinally() && b.Term().Op == OpLeave
}

// PassesFinallyUnseen reports whether b leaves through a finally that its edge steps over.
func (b *Block) PassesFinallyUnseen() bool {
	return b.Continuation != nil && len(b.Succs) > 0 && b.Succs[0] == b.Continuation
}

// IsCleanup reports whether s is a finally or a fault. s may be nil.
func (s *Scope) IsCleanup() bool { return s != nil && (s.Kind == ScopeFinally || s.Kind == ScopeFault) }

// IsCleanupBody reports whether, in the encoded form, the pad of a finally or fault jumps to b.
func (b *Block) IsCleanupBody() bool {
	if !b.Scope.IsCleanup() {
		return false
	}
	if body := b.Scope.Region.body; body != nil {
		return body == b
	}
	return len(b.Scope.Entry.Succs) > 0 && b.Scope.Entry.Succs[0] == b
}
