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
	"ehlab/pipeline/internal/opt/adopt"
	"ehlab/pipeline/internal/opt/analysis/numbers"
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
}

// Run gives p its turn, and reports whether it took it.
func (o *Optimizer) Run(p Pass) (ran bool) {
	if o.turns == nil {
		definitions := define()
		for _, name := range order {
			o.turns = append(o.turns, definitions[name])
		}
	}
	turn := &o.turns[p.turn]
	return o.Turn(turn.wokenAs, turn.run)
}

// Adopt takes f back from a pass outside the optimizer that has changed it.
func (o *Optimizer) Adopt(f *ir.Func) { adopt.Adopt(&o.Context, f) }

// Evaluate is numbers.Evaluate.
func Evaluate(v *ir.Value, operands []int64) (int64, bool) { return numbers.Evaluate(v, operands) }
