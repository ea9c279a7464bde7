package unwindedge

import "ehlab/reprs/parts"

// Encoding implements eh.Encoding.
type Encoding struct {
	parts.Of[parts.EachThrow, parts.ExitBlock]
}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "unwindedge" }
