package report

import (
	"ehlab/internal/base/lists"
	"ehlab/internal/report/page"
)

// A cause is how an encoding's edges reach one of the shared passes.
type cause struct{ pass, how string }

// passCauses covers the passes at which encodings most often part ways, in the pipeline's order.
var passCauses = []cause{
	{"promote", "turns locals into SSA values. Where an edge can carry a local into a handler or out of a finally, " +
		"it gets a phi; where none can, each write is stored and the handler loads it."},
	{"fold", "simplifies instructions whose operands it knows. " +
		"A local that is a known value under one graph may be a phi or a load under another."},
	{"simplify", "removes what cannot run. With an edge from each throw it also drops a handler whose last edge has gone."},
	{"thread-jumps", "skips a branch whose outcome is known on the way in. " +
		"It does not look through the leave that ends a guarded try, which in an encoding without guards is a plain jump."},
	{"regalloc", "gives values registers. The edges decide what is live in a handler or across a finally, and so what is spilled. " +
		"With an edge from each throw, the stores for a handler's phis move out of the hot code, " +
		"but are repeated on every edge, in the cold code."},
}

// causes says why a pass can differ at all.
func causes() blocks {
	lines := page.List(lists.Map(passCauses, func(c cause) string { return c.pass + " " + c.how }))
	return blocks{
		page.Paragraph("All encodings share the same passes, so code differs only where a pass reads other edges. " +
			"That most often starts in one of these:"),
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
