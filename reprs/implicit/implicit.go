package implicit

import "ehlab/reprs/parts"

// Encoding implements eh.Encoding.
type Encoding struct {
	parts.Of[parts.Guard, parts.NoEdge]
}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "implicit" }
