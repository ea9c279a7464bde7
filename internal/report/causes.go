package report

import (
	"ehlab/internal/report/page"
)

// A cause is how an encoding's edges reach one of the shared passes.
type cause struct{ pass, how string }

// passCauses covers the passes at which encodings most often part ways, in the pipeline's order.
var passCauses = []cause{
	{"simplify", "It merges and removes blocks. An encoding that ends a block where it may throw has more of them, and can drop a handler whose last edge has gone."},
	{"promote", "It turns locals into SSA values. Where an edge can carry a local into a handler or out of a finally, it gets a phi; where none can, it is stored and loaded again."},
	{"fold", "It simplifies instructions whose operands it knows. A local that is a known value under one graph may be a phi or a load under another."},
	{"regalloc", "It gives values registers. The edges decide what is live in a handler or across a finally, and so what is spilled and reloaded, and where."},
}

// causes says why the first pass that differs does so.
func causes() blocks {
	var lines page.List
	for _, c := range passCauses {
		lines = append(lines, c.pass+": "+c.how)
	}
	return blocks{
		page.Paragraph("All encodings share the same passes, so code differs only where a pass reads other edges. That nearly always starts in one of these:"),
		lines,
	}
}

func causesByPass() map[string]string {
	byPass := map[string]string{}
	for _, c := range passCauses {
		byPass[c.pass] = c.how
	}
	return byPass
}
