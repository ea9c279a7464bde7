package check

import (
	"fmt"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// exit passes the facts at the end of a block to wherever control goes next.
func (c *allocation) exit(v *visit) error {
	b := v.block
	running := v.running
	targets := b.Targets
	switch b.Term().Op {
	case mir.Leave:
		running = c.enter(b.Scope.Region.Handlers[0], b, running)
	case mir.Dispatch:
		if running == nil {
			return fmt.Errorf("@%s: m%d: dispatches while no finally is running", c.f.Source.Name, b.ID)
		}
		leave := running.leave
		running = running.outer
		switch {
		case leave == nil:
			targets = targets[:1]
		case leave.Continuation == nil || !dispatchesTo(targets, leave):
			return fmt.Errorf("@%s: m%d: the leave's number does not dispatch to its continuation", c.f.Source.Name, leave.ID)
		default:
			targets = targets[leave.Term().Imm:][:1]
		}
	}
	for _, target := range targets {
		if err := c.cross(b, target, running, c.now); err != nil {
			return err
		}
	}
	return nil
}

// dispatchesTo reports whether a leave's number selects its continuation, or a block on the edge to it.
func dispatchesTo(targets []*mir.Block, leave *mir.Block) bool {
	number := leave.Term().Imm
	if number < 1 || number >= int64(len(targets)) {
		return false
	}
	target := targets[number]
	return target == leave.Continuation || target.Term().Op == mir.Jump && target.Targets[0] == leave.Continuation
}

// cross follows one edge, at whose start s holds. All the phis at its end take their arguments at once.
func (c *allocation) cross(from, to *mir.Block, running *entry, s facts) error {
	if len(to.Phis) > 0 {
		edge, listed := c.predIndex(from, to)
		if !listed {
			return fmt.Errorf("@%s: m%d: is entered from m%d, for which its phis have no argument", c.f.Source.Name, to.ID, from.ID)
		}
		s = c.throughPhis(s, to.Phis, edge)
	} else if to.IsLanding {
		s = append(c.spare[:0], s...)
		c.spare = s
	}
	if to.IsLanding {
		// The first pass may come between the copies of an unwind edge and its landing.
		s = c.afterFilters(s.destroy(c.f.LostAtLanding()), from.Scope)
	}
	if to.Insts[0].Op == mir.Pad {
		running = c.land(to.Scope, running)
	}
	c.reach(to, running, s)
	return nil
}

// predIndex finds from among the predecessors of to.
func (c *allocation) predIndex(from, to *mir.Block) (index int, listed bool) {
	if c.edges == nil {
		c.edges = map[[2]*mir.Block]int{}
		for _, b := range c.f.Blocks {
			for i := 0; len(b.Phis) > 0 && i < len(b.Preds); i++ {
				c.edges[[2]*mir.Block{b.Preds[i], b}] = i
			}
		}
	}
	index, listed = c.edges[[2]*mir.Block{from, to}]
	return index, listed
}

func (c *allocation) throughPhis(before facts, phis []mir.Phi, edge int) facts {
	s := c.spare[:0]
	for _, f := range before {
		renewed := false
		for i := range phis {
			phi := &phis[i]
			renewed = renewed || phi.Dst.V == f.value()
			if phi.Args[edge] == f.value() {
				s = append(s, holds(f.place(), phi.Dst.V))
			}
		}
		if !renewed {
			s = append(s, f)
		}
	}
	slices.Sort(s)
	c.spare = s
	return s
}
