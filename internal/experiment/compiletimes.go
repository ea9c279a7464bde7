package experiment

import (
	"context"
	"runtime"
	"slices"

	"ehlab/internal/measure/cost"
)

// timeCompiles samples all the workloads of a round together, so that a compiler's turn is long even if they are small.
func (e *Experiment) timeCompiles(ctx context.Context) error {
	if len(e.subjects) == 0 {
		return nil
	}
	e.display.Stage("timing the compiler on the workloads", 1+e.compileRounds())
	order, quiet := e.random(compileStream), cost.BeginQuiet()
	defer quiet.End()
	var profiled cost.Field
	for _, s := range e.subjects {
		profiled = append(profiled, compileField(s.trials...)...)
	}
	if err := profiled.Profile(ctx, order, quiet); err != nil {
		return err
	}
	e.display.Step()
	rounds := make([]cost.Field, e.compileRounds())
	for round := range rounds {
		for _, s := range e.takingPart(round, compileStanding) {
			rounds[round] = slices.Concat(rounds[round], compileField(s.trials...), compileField(s.twin))
		}
	}
	if err := cost.SampleRounds(ctx, rounds, order, quiet, e.display.Step); err != nil {
		return err
	}
	for _, s := range e.subjects {
		s.release()
	}
	runtime.GC() // the next stage sets its limit by what is live
	return nil
}

func compileField(trials ...*trial) (field cost.Field) {
	for _, t := range trials {
		if t != nil && t.sound() {
			field = append(field, &t.compile)
		}
	}
	return field
}
