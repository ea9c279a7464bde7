package backedge

import "ehlab/reprs/parts"

// Encoding implements eh.Encoding.
type Encoding struct {
	parts.Of[parts.Guard, parts.BackEdge]
}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "backedge" }
