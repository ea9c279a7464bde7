// Package opt is the optimizer that all encodings share. It holds the pass table, and runs its turns.
//
//	passes     one file for each row of the table, or several that start with its name
//	dialects   the three passes for typed catches and ownership
//	unit       the function being optimized: its settings, cached analyses and literals, and who is awake
//	analysis   what passes find out
//	edit       the changes to a graph that several passes make
//	container  lists, heaps and tables that reuse their storage
//	adopt      the repair of what a pass from outside leaves behind
//	naive      passes that are wrong on purpose, to show what a safeguard prevents
//
// A pass reads the edges that the encoding built. Whatever else it needs to know about exception
// flow it asks of a safeguard, through the ledger. It must not know which encoding is in force,
// and it shares no analysis with the interpreter or the checkers.
package opt

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/adopt"
	"ehlab/pipeline/internal/opt/passes"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Pass is one turn in the pipeline.
type Pass struct {
	Name     string
	Required bool // it cannot be skipped
	turn     int
}

// Passes lists the pipeline in order. A name may repeat.
func Passes() []Pass {
	definitions := define()
	list := make([]Pass, len(order))
	for turn, name := range order {
		list[turn] = Pass{Name: name, Required: definitions[name].required, turn: turn}
	}
	return list
}

// Optimizer runs passes on the function that it was last given by Begin. Its zero value is ready.
type Optimizer struct {
	unit.Context
	turns []definition
	// tidying holds the turns that follow a rewrite at the end of the optimizer.
	tidying []definition
}

// Run gives p its turn, and reports whether it took it.
func (o *Optimizer) Run(p Pass) (ran bool) {
	o.define()
	turn := &o.turns[p.turn]
	return o.Turn(turn.wokenAs, turn.run)
}

func (o *Optimizer) define() {
	if o.turns == nil {
		definitions := define()
		for _, name := range order {
			o.turns = append(o.turns, definitions[name])
		}
		o.tidying = []definition{definitions["promote"], definitions["dce"], definitions["simplify"]}
	}
}

// RunStage lets the encoding act again, and reports whether that changed anything.
func (o *Optimizer) RunStage(stage eh.Stage) (changed bool) {
	o.Ledger.Switch(o.Encoding, stage.Then)
	o.Encoding = stage.Then
	return o.rewrite("a stage", stage.Rewrite, stage.After == "")
}

// Defend runs the encoding's last defence in a blind build, and reports whether that changed anything.
func (o *Optimizer) Defend() (changed bool) {
	defender, ok := o.Encoding.(eh.Defender)
	if !ok || !o.Blind || len(o.Func.Regions) == 0 {
		return false
	}
	promoted := o.Turn(unit.Promote, o.tidying[0].run) // some locals may have stopped escaping
	return o.rewrite(unit.DefendMethod, defender.Defend, true) || promoted
}

// rewrite tidies up itself if no pass is left to do so.
func (o *Optimizer) rewrite(method string, rewrite func(*ir.Func), isLast bool) (changed bool) {
	if isLast {
		o.FirstPromotable = o.Func.NumLocals()
	}
	o.Turn(unit.Nobody, func(c *unit.Context, _ *ir.Func) { changed = passes.Reencode(c, method, rewrite) })
	if changed && isLast {
		for _, turn := range o.tidying {
			o.Turn(turn.wokenAs, turn.run)
		}
	}
	return changed
}

// Adopt takes f back from a pass outside the optimizer that has changed it.
func (o *Optimizer) Adopt(f *ir.Func) { adopt.Adopt(&o.Context, f) }
