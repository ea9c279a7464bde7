package eh

// The rules keep the IR well formed, and a verifier reports their breach. Unlike a safeguard, a rule
// is not declared and cannot be switched off. It is charged to whichever encoding's graph brings it
// into play. docs/hazards.md gives each.
const (
	PinnedGuards     Safeguard = "pinned-guards"
	PinnedExits      Safeguard = "pinned-exits"
	GuardPhis        Safeguard = "guard-phis"
	FinallyPhis      Safeguard = "finally-phis"
	ContinuationPhis Safeguard = "continuation-phis"
	ExactPaths       Safeguard = "exact-paths"
	ThrowEdges       Safeguard = "throw-edges"
)

// Rules lists those that are charged without being declared.
func Rules() []Safeguard {
	return []Safeguard{PinnedGuards, PinnedExits, GuardPhis, FinallyPhis, ContinuationPhis, ExactPaths, ThrowEdges}
}

// Apply records that the running pass has had to follow a rule.
func (l *Ledger) Apply(rule Safeguard) { l.charge(rule).Queries++ }
