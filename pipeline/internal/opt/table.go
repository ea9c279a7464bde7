package opt

import (
	"ehlab/pipeline/internal/opt/dialects"
	"ehlab/pipeline/internal/opt/passes"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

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
	run      func(*unit.Context, *ir.Func)
	required bool
	// wokenAs is set for a pass with several turns.
	wokenAs unit.Passes
}

// define makes the passes. Some keep their storage from one function to the next, so each Optimizer has its own.
func define() map[string]definition {
	return map[string]definition{
		"forward-catch":  {run: dialects.ForwardCatches},
		"dce-ownership":  {run: dialects.RemoveDeadOwnership},
		"lower-dialects": {run: dialects.Lower, required: true},
		"devirtualize":   {run: passes.Devirtualize, wokenAs: unit.Devirtualize},
		"inline":         {run: new(passes.Inliner).Run, wokenAs: unit.Inline},
		"clone-finally":  {run: new(passes.Cloner).Run},
		"prepare":        {run: passes.Prepare, required: true},
		"encode":         {run: passes.Encode, required: true},
		"promote":        {run: new(passes.Promoter).Run, wokenAs: unit.Promote},
		"fold":           {run: passes.Fold, wokenAs: unit.Fold},
		"simplify":       {run: passes.Simplify, wokenAs: unit.Simplify},
		"sroa":           {run: new(passes.Splitter).Run, wokenAs: unit.SROA},
		"dce":            {run: new(passes.DeadCode).Run, wokenAs: unit.DCE},
		"tail-recursion": {run: passes.LoopTailCalls},
		"empty-finally":  {run: passes.RemoveEmptyFinallys, wokenAs: unit.EmptyFinally},
		"safe-try":       {run: passes.RemoveSafeTrys},
		"thread-jumps":   {run: passes.ThreadJumps, wokenAs: unit.ThreadJumps},
		"gvn":            {run: new(passes.Numberer).Run, wokenAs: unit.GVN},
		"null-checks":    {run: new(passes.NullChecks).Run},
		"bounds-checks":  {run: new(passes.BoundsChecks).Run},
		"invert-loops":   {run: passes.InvertLoops},
		"licm":           {run: new(passes.LoopMotion).Run, wokenAs: unit.LICM},
		"peel-loops":     {run: passes.PeelLoops, wokenAs: unit.PeelLoops},
		"dse":            {run: new(passes.DeadStores).Run},
		"if-convert":     {run: passes.IfConvert},
	}
}
