// Package opt is the optimizer that all encodings share: the pass list, and one file for each pass.
//
// A pass reads the edges that the encoding built. Whatever else it needs to know about exception
// flow it asks of a safeguard, through the ledger. It must not know which encoding is in force,
// and it shares no analysis with the interpreter or the checkers.
package opt

import (
	"slices"

	"ehlab/pipeline/ir"
)

// Pass is one step of the pipeline.
type Pass struct {
	Name     string
	Required bool // it cannot be skipped
	Run      func(*Context, *ir.Func)
}

// order is the pipeline. A pass may have several turns, and sits out those at which nothing has
// given it new work.
var order = []string{
	// Typed catches and ownership, which no later pass meets.
	"forward-catch",
	"dce-ownership",
	"lower-dialects",

	// The neutral form, alike for every encoding.
	"devirtualize",
	"inline",
	"devirtualize", // inlining can reveal exact classes
	"inline",
	"devirtualize",
	"inline",
	"clone-finally", // after inlining, which decides a finally's size
	"prepare",
	"encode",

	// Into SSA.
	"promote",
	"fold",
	"simplify",
	"sroa", // addresses are values by now, so their uses can be seen
	"promote",
	"fold",
	"sroa", // splitting one aggregate can free the next, whose address it held
	"promote",
	"fold",
	"dce",
	"simplify",
	"tail-recursion",
	"empty-finally",
	"thread-jumps",
	"promote", // passes that copy blocks leave their values in locals
	"fold",
	"sroa",
	"promote",
	"simplify",

	// Redundancy, while each loop's test still dominates its body.
	"gvn",
	"fold",
	"null-checks",
	"bounds-checks",
	"dce",
	"simplify",
	"empty-finally",
	"safe-try", // after the checks, whose removal makes a try safe
	"thread-jumps",
	"promote",
	"fold",
	"simplify",

	// Loops.
	"invert-loops", // so that a loop's body is sure to run, and licm may hoist its checks
	"promote",
	"fold",
	"licm",
	"promote",
	"gvn",
	"fold",
	"peel-loops",
	"promote",
	"fold",
	"simplify",
	"gvn",
	"fold",
	"peel-loops", // unrolling one loop can make the loop around it an inner one
	"promote",
	"fold",
	"simplify",
	"gvn",
	"fold",
	"licm",
	"promote",

	// Tidying.
	"dse",
	"dce",
	"simplify",
	"if-convert", // last, since the passes above learn from branches
	"fold",
	"simplify",
}

type definition struct {
	name     string
	run      func(*Context, *ir.Func)
	required bool
	// wakes names the passes that may find new work once this one has changed something.
	wakes []string
}

var definitions = []definition{
	{name: "forward-catch", run: forwardCatches},
	{name: "dce-ownership", run: dceOwnership},
	{name: "lower-dialects", run: lowerDialects, required: true},
	{name: "devirtualize", run: devirtualize, wakes: []string{"inline"}},
	{name: "inline", run: inline, wakes: []string{"devirtualize"}},
	{name: "clone-finally", run: cloneFinallys},
	{name: "prepare", run: prepare, required: true},
	{name: "encode", run: encode, required: true},
	{name: "promote", run: promote, wakes: tidyingAnd("sroa")},
	{name: "fold", run: fold, wakes: []string{"dce", "simplify"}},
	{name: "simplify", run: simplify, wakes: []string{"dce", "empty-finally", "thread-jumps"}},
	{name: "sroa", run: sroa, wakes: tidyingAnd("promote")},
	{name: "dce", run: dce, wakes: []string{"simplify", "empty-finally", "thread-jumps"}},
	{name: "tail-recursion", run: loopTailCalls, wakes: tidyingAnd()},
	{name: "empty-finally", run: removeEmptyFinallys, wakes: tidyingAnd("promote")},
	{name: "safe-try", run: removeSafeTrys, wakes: tidyingAnd("promote")},
	{name: "thread-jumps", run: threadJumps, wakes: tidyingAnd("promote")},
	{name: "gvn", run: gvn, wakes: tidyingAnd()},
	{name: "null-checks", run: removeNullChecks, wakes: tidyingAnd()},
	{name: "bounds-checks", run: removeBoundsChecks, wakes: tidyingAnd()},
	{name: "invert-loops", run: invertLoops, wakes: tidyingAnd("promote", "gvn")},
	{name: "licm", run: licm, wakes: []string{"gvn", "simplify"}},
	{name: "peel-loops", run: peelLoops, wakes: tidyingAnd("promote", "gvn", "licm", "peel-loops")},
	{name: "dse", run: dse, wakes: []string{"dce"}},
	{name: "if-convert", run: ifConvert, wakes: tidyingAnd()},
}

func tidyingAnd(names ...string) []string { return append(names, "fold", "dce", "simplify") }

// Passes lists the pipeline in order. A name may repeat.
func Passes() []Pass {
	list := make([]Pass, len(order))
	for i, name := range order {
		t := turn{id: idOf(name)}
		for _, woken := range definitions[t.id].wakes {
			t.wakes = append(t.wakes, idOf(woken))
		}
		list[i] = Pass{Name: name, Required: definitions[t.id].required, Run: t.run}
	}
	return list
}

// idOf is a pass's place in definitions.
func idOf(name string) int {
	return slices.IndexFunc(definitions, func(d definition) bool { return d.name == name })
}

// turn is an entry of order, with its names looked up.
type turn struct {
	id    int
	wakes []int
}

// run runs the pass, unless nothing has given it new work since it last ran on f.
func (t turn) run(c *Context, f *ir.Func) {
	if c.f != f {
		c.begin(f)
	}
	c.settled = extended(c.settled, len(definitions))
	c.Idle = c.settled[t.id]
	if c.Idle {
		return
	}
	c.settled[t.id] = true
	c.changed = false
	c.applied = c.applied[:0]

	definitions[t.id].run(c, f)
	if c.changed {
		pruneThrowEdges(c, f)
		for _, id := range t.wakes {
			c.settled[id] = false
		}
	}
	c.literals.flush()
	for len(c.woken) > 0 {
		c.settled[idOf(pop(&c.woken))] = false
	}
}
