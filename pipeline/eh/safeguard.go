package eh

// Safeguard names a query that makes up for something the graph does not show.
type Safeguard string

// The safeguards that an encoding may declare. docs/hazards.md explains each.
const (
	HandlerLocals   Safeguard = "handler-locals"
	FinallyWrites   Safeguard = "finally-writes"
	HandlerLiveness Safeguard = "handler-liveness"
	FinallyLiveness Safeguard = "finally-liveness"
	HandlerMemory   Safeguard = "handler-memory"
	HandlerLoops    Safeguard = "handler-loops"
	FalseLoops      Safeguard = "false-loops"

	// No graph with throw edges can do without these three, so they are on whether declared or not.
	EdgeResults  Safeguard = "edge-results"
	ThrowSites   Safeguard = "throw-sites"
	FilterValues Safeguard = "filter-values"
)

// The pipeline's own safeguards. They choose the sound version of a pass, alike under every encoding.
const (
	LateExposure     Safeguard = "late-exposure"
	FirstPassFilters Safeguard = "first-pass-filters"
	TypedCatch       Safeguard = "typed-catch"
	BorrowOrder      Safeguard = "borrow-order"
)

// Safeguards lists what an encoding may declare.
func Safeguards() []Safeguard {
	return []Safeguard{
		HandlerLocals, FinallyWrites, HandlerLiveness, FinallyLiveness, HandlerMemory, HandlerLoops, FalseLoops,
		EdgeResults, ThrowSites, FilterValues,
	}
}

// PipelineHazards lists the pipeline's own safeguards.
func PipelineHazards() []Safeguard {
	return []Safeguard{LateExposure, FirstPassFilters, TypedCatch, BorrowOrder}
}
